#include "console/line_editor.hpp"

#include <bit>
#include <utility>

#include "console/input.hpp"
#include "console/secrets.hpp"
#include "core/frame.hpp"

namespace espbench::console {
namespace {

constexpr std::uint8_t kCtrlU = 0x15;
constexpr std::uint8_t kEscape = 0x1b;
constexpr std::uint8_t kDelete = 0x7f;
constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";

bool is_continuation(std::uint8_t byte) {
    return (byte & 0xc0U) == 0x80U;
}

// UTF-8 sorts as its code points do, so its gaps (RFC 3629 §4) and the C1 controls are ranges.
bool is_printable(std::string_view character) {
    const auto within = [&](std::string_view first, std::string_view limit) {
        return character >= first && character < limit;
    };
    return within("\xc2\xa0", "\xe0") || within("\xe0\xa0", "\xed\xa0") || within("\xee", "\xf0") ||
           within("\xf0\x90", "\xf4\x90");
}

}  // namespace

LineEditor::Event LineEditor::feed(std::uint8_t byte) {
    if (std::exchange(line_ended_, false)) line_.truncate(0);
    // Terminals follow CR with LF, and telnet with NUL.
    const bool after_carriage_return = std::exchange(after_carriage_return_, byte == '\r');
    if (after_carriage_return && (byte == '\n' || byte == '\0')) return Event::none;
    if (is_part_of_escape(byte)) return Event::none;
    if (!partial_character_.empty() && !is_continuation(byte)) {
        partial_character_.truncate(0);
        verdict_ = Event::not_text;
    }

    if (byte == '\r' || byte == '\n') return end_line(verdict_);
    if (byte == kCtrlC) return end_line(Event::cancelled);
    if (byte == '\b' || byte == kDelete) {
        erase_character();
    } else if (byte == kCtrlU) {
        while (!line_.empty()) erase_character();
        verdict_ = Event::line;
    } else if (byte > kDelete) {
        add_utf8(byte);
    } else if (byte >= ' ' || byte == '\t') {
        append(Text<1>(byte == '\t' ? ' ' : static_cast<char>(byte)));
    } else {
        verdict_ = Event::not_text;
    }
    return Event::none;
}

LineEditor::Event LineEditor::finish() {
    const bool is_empty = line_ended_ || (line_.empty() && verdict_ == Event::line);
    return is_empty ? Event::none : feed('\r');
}

// Arrow and function keys are swallowed. A control character always acts as itself.
bool LineEditor::is_part_of_escape(std::uint8_t byte) {
    const Escape state = std::exchange(escape_, byte == kEscape ? Escape::started : Escape::none);
    if (byte < ' ') return byte == kEscape;
    const bool continues = state == Escape::started ? byte == '[' || byte == 'O'
                                                    : state == Escape::parameters && byte < '@';
    if (continues) escape_ = Escape::parameters;
    return continues || state == Escape::parameters;
}

void LineEditor::add_utf8(std::uint8_t byte) {
    partial_character_.print(static_cast<char>(byte));
    const auto lead = static_cast<std::uint8_t>(partial_character_.view().front());
    const auto length = static_cast<std::size_t>(std::countl_one(lead));
    if (partial_character_.size() < length && !partial_character_.full()) return;
    if (!is_printable(partial_character_)) {
        verdict_ = Event::not_text;
    } else if (partial_character_.view() != kByteOrderMark) {
        append(partial_character_);
    }
    partial_character_.truncate(0);
}

void LineEditor::append(std::string_view character) {
    if (line_.size() + character.size() > kMaxLineLength) {
        verdict_ = Event::too_long;
        return;
    }
    // A secret goes on to the end of its line.
    const bool is_secret = secret_start_ || expects_a_secret(line_);
    if (is_secret && !secret_start_) secret_start_ = line_.size();
    line_.write(character);
    echo(is_secret ? "*" : character);
}

void LineEditor::erase_character() {
    if (line_.empty()) return;
    echo("\b \b");
    std::size_t size = line_.size() - 1;
    while (is_continuation(static_cast<std::uint8_t>(line_.view()[size]))) --size;
    line_.truncate(size);
    if (secret_start_ == size) secret_start_.reset();
}

LineEditor::Event LineEditor::end_line(Event event) {
    echo(event == Event::cancelled ? "^C\n" : "\n");
    line_ended_ = true;
    secret_start_.reset();
    verdict_ = Event::line;
    return event;
}

// The tool's frames are not echoed: that would double the traffic.
void LineEditor::echo(std::string_view text) {
    if (echo_ && !line_.view().starts_with(Frame::kMarker)) terminal_.write(text);
}

}  // namespace espbench::console
