#include "console/json_writer.hpp"

#include <utility>

namespace espbench::console {

JsonWriter& JsonWriter::key(std::string_view name) {
    value(name);
    out_.print(':');
    needs_comma_ = false;
    return *this;
}

void JsonWriter::value(std::string_view text) {
    separate();
    out_.print('"');
    for (const char character : text) {
        if (is_control(character)) {
            out_.print("\\u", Hex{static_cast<std::uint8_t>(character), 4});
        } else {
            out_.print(character == '"' || character == '\\' ? "\\" : "", character);
        }
    }
    out_.print('"');
}

void JsonWriter::value(double number) {
    separate();
    const Text<39> text(Decimal{number, 3});
    std::string_view digits = text;
    digits = digits.substr(0, digits.find_last_not_of('0') + 1);
    if (digits.ends_with('.')) digits.remove_suffix(1);
    out_.print(digits);
}

void JsonWriter::break_line() {
    separate();
    out_.print('\n');
    needs_comma_ = false;
}

void JsonWriter::separate() {
    if (std::exchange(needs_comma_, true)) out_.print(',');
}

}  // namespace espbench::console
