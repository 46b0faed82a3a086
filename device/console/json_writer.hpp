#pragma once

#include <concepts>
#include <string_view>

#include "core/text.hpp"

namespace espbench::console {

// Streams JSON with no buffer. It places commas and escapes text; the caller nests the calls.
class JsonWriter {
public:
    explicit JsonWriter(Writer& out) : out_(out) {}

    void object(const auto& write_members) { nest('{', write_members, '}'); }
    void array(const auto& write_items) { nest('[', write_items, ']'); }
    // The next call writes this member's value.
    JsonWriter& key(std::string_view name);

    void value(std::string_view text);
    // To a thousandth, which is all that a row holds.
    void value(double number);
    void value(std::integral auto number) {
        separate();
        if constexpr (std::same_as<decltype(number), bool>) {
            out_.print(number ? "true" : "false");
        } else {
            out_.print(number);
        }
    }

    void member(std::string_view name, const auto& content) { key(name).value(content); }
    // Puts the next item on a line of its own.
    void break_line();

private:
    void nest(char open, const auto& write_content, char close) {
        separate();
        out_.print(open);
        needs_comma_ = false;
        write_content();
        out_.print(close);
        needs_comma_ = true;
    }
    void separate();

    Writer& out_;
    bool needs_comma_ = false;
};

}  // namespace espbench::console
