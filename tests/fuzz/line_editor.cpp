// Any keys. A line that the editor accepts is printable UTF-8 and is what its echo has left on the
// screen, but for stars in place of a secret. The line's words survive being quoted and split
// again.
#include "console/line_editor.hpp"

#include <algorithm>
#include <clocale>
#include <cwchar>

#include "console/secrets.hpp"
#include "console/words.hpp"
#include "core/frame.hpp"
#include "fuzz/support/fuzz.hpp"

namespace espbench::fuzz {
namespace {

// The current line of a terminal that knows backspace and nothing else.
class Screen final : public Writer {
public:
    void write(std::string_view text) override {
        if (text == "\b \b") {
            while (!line.empty() && (line.back() & 0xc0) == 0x80) line.pop_back();
            expect(!line.empty());  // It would erase the prompt.
            line.pop_back();
        } else if (!text.ends_with('\n')) {
            expect(std::ranges::none_of(text, is_control));
            line += text;
        }
    }

    std::string line;
};

// The C library is the judge.
void check_text(std::string_view line) {
    // NOLINTBEGIN(concurrency-mt-unsafe): there is one thread.
    static const bool has_locale = std::setlocale(LC_CTYPE, "C.UTF-8") != nullptr;
    expect(has_locale && line.size() <= console::kMaxLineLength);
    for (std::mbstate_t state{}; !line.empty();) {
        wchar_t point = 0;
        const std::size_t size = std::mbrtowc(&point, line.data(), line.size(), &state);
        expect(size <= 4 && point >= ' ' && (point < 0x7f || point >= 0xa0) && point <= 0x10ffff);
        line.remove_prefix(size);
    }
    // NOLINTEND(concurrency-mt-unsafe)
}

void check_words(std::string_view line) {
    const auto words = console::split_words(line);
    if (!words) return;
    std::string quoted;
    for (const std::string_view word : *words) {
        const auto has = [&](char quote) { return word.find(quote) != std::string_view::npos; };
        const std::string quote = !has('"') ? "\"" : has('\'') ? "" : "'";
        quoted += quote + std::string(word) + quote + ' ';
    }
    const auto again = console::split_words(quoted);
    expect(again && std::ranges::equal(*again, *words));
}

std::string echo_of(std::string_view line) {
    if (line.starts_with(Frame::kMarker)) return "";
    std::string echo;
    while (echo.size() < line.size() && !console::expects_a_secret(echo)) echo += line[echo.size()];
    for (const char byte : line.substr(echo.size())) {
        if ((byte & 0xc0) != 0x80) echo += '*';
    }
    return echo;
}

}  // namespace

void check(std::string_view input) {
    using Event = console::LineEditor::Event;
    Screen screen;
    console::LineEditor editor(screen);
    const auto handle = [&](Event event) {
        if (event == Event::line) {
            check_text(editor.line());
            check_words(editor.line());
            expect(screen.line == echo_of(editor.line()));
        }
        if (event != Event::none) screen.line.clear();
    };
    for (const std::uint8_t key : bytes_of(input)) handle(editor.feed(key));
    handle(editor.finish());
}

}  // namespace espbench::fuzz
