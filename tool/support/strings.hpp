#pragma once

#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "core/text.hpp"

namespace espbench {

// Lets the text functions that the tool shares with the device write into a string.
class StringWriter final : public Writer {
public:
    void write(std::string_view text) override { text_ += text; }
    [[nodiscard]] const std::string& text() const { return text_; }

private:
    std::string text_;
};

// Text from a file or a device, made harmless to a terminal: control characters become '?'.
std::string printable(std::string_view text);

// The parts between separators, less the empty ones.
std::vector<std::string_view> split(std::string_view text, char separator);
// A table of ours: the words of each line that has any and does not start with '#'.
std::vector<std::vector<std::string_view>> rows_of(std::string_view table);

// A paragraph whose first line starts with `lead`, in place of its indent.
std::string wrap(std::string_view lead, std::string_view text);

// The system's words for an error, without the full stop that Windows ends them with.
std::string system_words(std::error_code error);

// "A", "A or B", "A, B or C".
std::string listed(const std::vector<std::string>& items, std::string_view conjunction);

// Those that are not empty.
std::string joined(const std::vector<std::string>& texts, std::string_view separator);

}  // namespace espbench
