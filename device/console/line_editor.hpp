#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "core/text.hpp"

namespace espbench::console {

inline constexpr std::size_t kMaxLineLength = 512;

// Makes lines of what a terminal sends. It never sends an escape sequence, so any terminal will do.
class LineEditor {
public:
    enum class Event : std::uint8_t {
        none,
        line,       // Ended by CR, LF or CRLF.
        too_long,   // A line that passed the limit has ended.
        not_text,   // A line with control characters or broken UTF-8 has ended.
        cancelled,  // Ctrl-C.
    };

    explicit LineEditor(Writer& terminal) : terminal_(terminal) {}

    Event feed(std::uint8_t byte);
    // Ends a last line that has no line end.
    Event finish();
    // After an event, until the next feed().
    [[nodiscard]] std::string_view line() const { return line_; }

    void set_echo(bool echo) { echo_ = echo; }
    [[nodiscard]] bool echoes() const { return echo_; }

private:
    enum class Escape : std::uint8_t { none, started, parameters };

    bool is_part_of_escape(std::uint8_t byte);
    void add_utf8(std::uint8_t byte);
    void append(std::string_view character);
    void erase_character();
    Event end_line(Event event);
    void echo(std::string_view text);

    Writer& terminal_;
    Text<kMaxLineLength> line_;
    std::optional<std::size_t> secret_start_;  // From there on, stars are echoed.
    Text<4> partial_character_;
    Event verdict_ = Event::line;
    Escape escape_ = Escape::none;
    bool line_ended_ = false;
    bool after_carriage_return_ = false;
    bool echo_ = true;
};

}  // namespace espbench::console
