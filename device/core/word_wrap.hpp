#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>

#include "core/text.hpp"

namespace espbench {

inline constexpr std::size_t kTerminalWidth = 100;

// Writes a list of items, separated by commas, on indented lines that fit the terminal.
class WordWrap {
public:
    WordWrap(Writer& out, std::size_t indent) : out_(out), indent_(indent) {}

    // The parts make one item, which is never split.
    template <class... Parts>
    void add(const Parts&... parts) {
        const Text<kTerminalWidth> item(parts...);
        if (column_ != 0) {
            out_.print(',');
            column_ += 2;
            if (column_ + item.size() < kTerminalWidth) {
                out_.print(' ');
            } else {
                end_line();
            }
        }
        if (column_ == 0) out_.print(Column{"", static_cast<int>(column_ = indent_)});
        out_.print(item);
        column_ += item.size();
    }

    void end_line() {
        if (column_ != 0) out_.print('\n');
        column_ = 0;
    }

private:
    Writer& out_;
    std::size_t indent_;
    std::size_t column_ = 0;
};

// Writes text on indented lines that fit the terminal, broken at spaces.
inline void print_paragraph(Writer& out, std::string_view text, std::size_t indent) {
    const std::size_t room = kTerminalWidth - indent;
    while (!text.empty()) {
        const std::size_t length =
            text.size() <= room ? text.size() : std::min(text.rfind(' ', room), room);
        out.print(Column{"", static_cast<int>(indent)}, text.substr(0, length), '\n');
        text.remove_prefix(length);
        if (text.starts_with(' ')) text.remove_prefix(1);
    }
}

}  // namespace espbench
