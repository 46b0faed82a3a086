#include "results/terminal_text.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "results/json.hpp"
#include "results/pattern.hpp"
#include "support/plain_text.hpp"

namespace espbench::results {
namespace {

constexpr char kEscape = '\x1b';

// ECMA-48's control sequences, and the titles that shells set. Zero: `text` starts with neither.
std::size_t escape_length(std::string_view text) {
    if (text.starts_with("\x1b]")) return std::min(text.find_first_of("\a\\"), text.size() - 1) + 1;
    if (!text.starts_with("\x1b[")) return 0;
    return std::min(text.find_first_not_of("0123456789;:?", 2), text.size() - 1) + 1;
}

std::string without_controls(std::string_view line) {
    std::string shown;
    while (!line.empty()) {
        if (line.starts_with(kNoBreakSpace)) {
            shown += ' ';
            line.remove_prefix(kNoBreakSpace.size());
            continue;
        }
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
    const auto text = plain_text(captured);
    if (!text) throw FormatError(kNotUtf16);
    std::string printed;
    for (std::string_view rest = *text; !rest.empty();) {
        const std::string line = without_controls(take_until(rest, '\n'));
        printed.append(line, timestamp_length(line));
        if (!rest.empty() || text->ends_with('\n')) printed += '\n';
    }
    return printed;
}

}  // namespace espbench::results
