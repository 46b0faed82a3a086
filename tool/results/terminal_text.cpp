#include "results/terminal_text.hpp"

#include <algorithm>
#include <filesystem>

#include "core/text.hpp"
#include "results/json.hpp"
#include "results/pattern.hpp"

namespace espbench::results {
namespace {

constexpr std::string_view kUtf8Mark = "\xef\xbb\xbf";
constexpr std::string_view kUtf16Mark = "\xff\xfe";
constexpr char kEscape = '\x1b';

std::string from_utf16(std::string_view bytes) {
    std::u16string units;
    for (; bytes.size() >= 2; bytes.remove_prefix(2)) {
        units += static_cast<char16_t>(static_cast<std::uint8_t>(bytes[0]) |
                                       static_cast<std::uint8_t>(bytes[1]) << 8U);
    }
    try {
        // The standard library's only conversion that is not deprecated.
        const std::u8string text = std::filesystem::path(units).u8string();
        return {text.begin(), text.end()};
    } catch (const std::filesystem::filesystem_error&) {
        throw FormatError("it starts as UTF-16 does, and is not");
    }
}

// ECMA-48's control sequences, and the titles that shells set. Zero: `text` starts with neither.
std::size_t escape_length(std::string_view text) {
    if (text.starts_with("\x1b]")) return std::min(text.find_first_of("\a\\"), text.size() - 1) + 1;
    if (!text.starts_with("\x1b[")) return 0;
    return std::min(text.find_first_not_of("0123456789;:?", 2), text.size() - 1) + 1;
}

std::string without_controls(std::string_view line) {
    std::string shown;
    while (!line.empty()) {
        const char character = line.front();
        if (character == '\b' && !shown.empty()) shown.pop_back();
        if (static_cast<std::uint8_t>(character) >= ' ' || character == '\t') shown += character;
        line.remove_prefix(character == kEscape ? std::max<std::size_t>(escape_length(line), 1)
                                                : 1);
    }
    return shown;
}

std::size_t timestamp_length(std::string_view line) {
    static const Pattern time_of_day(
        ":",
        // "[Fri Jan 02 03:04:05.678 2026] ", as most terminals have it
        R"(^(?:\[[\w ./:,+-]{0,20}\d:\d\d:\d\d[\w .:,+-]{0,20}\]:? ?)"
        // "2026-01-02T03:04:05Z ", "Jan 02 03:04:05 ", and Arduino's "03:04:05.678 -> "
        R"(|(?:\d{4}[-/]\d\d[-/]\d\d[ T]|[A-Z][a-z]{2} [ \d]\d )?)"
        R"(\d\d:\d\d:\d\d(?:[.,:]\d+)?(?:Z|[+-]\d\d:?\d\d)?(?: ?-?>|:)?(?:[ \t]|$)))");
    static const Pattern uptime("]", R"(^\[ *\d+\.\d{3,6}(?: \d+\.\d+)?\](?: |$))");
    line = line.substr(0, 64);
    for (const Pattern* stamp : {&time_of_day, &uptime}) {
        if (const auto match = stamp->find(line)) return match->front().size();
    }
    return 0;
}

}  // namespace

std::string as_printed(std::string_view captured) {
    if (captured.starts_with(kUtf16Mark)) return as_printed(from_utf16(captured));
    const char line_end = captured.find('\n') == std::string_view::npos ? '\r' : '\n';
    const bool ends_a_line = captured.ends_with(line_end);
    std::string printed;
    while (!captured.empty()) {
        std::string_view raw = take_until(captured, line_end);
        // Files that were joined have a mark in the middle.
        if (raw.starts_with(kUtf8Mark)) raw.remove_prefix(kUtf8Mark.size());
        const std::string line = without_controls(raw);
        printed.append(line, timestamp_length(line));
        if (!captured.empty() || ends_a_line) printed += '\n';
    }
    return printed;
}

}  // namespace espbench::results
