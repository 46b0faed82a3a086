#include <algorithm>
#include <span>
#include <vector>

#include "results/import/readers.hpp"
#include "results/pattern.hpp"

namespace espbench::results {
namespace {

bool has_any(std::span<const Pattern> forms, std::string_view text) {
    text = text.substr(0, Pattern::kLongestText);
    return std::ranges::any_of(forms,
                               [&](const Pattern& form) { return form.find(text).has_value(); });
}

}  // namespace

bool has_rate(std::string_view message) {
    static const std::vector<Pattern> rates{
        {"/s", R"(\d\s*(?:[kKmMG]i?[Bb]|B|bytes|public|private|sign|verify)/s)"},
        {"handshake/s", R"(\d[ a-z]*handshake/s)"},
        {"op", R"(\d\s*ops?/)"},
        {"ms/", R"(\d\s*ms/)"},
        {"ycles", R"(\d\s*[Cc]ycles/|ycles per byte\s*=\s*\d)"},
    };
    return has_any(rates, message);
}

bool has_figure(std::string_view line) {
    static const std::vector<Pattern> others{
        {"s", R"(\d ?(?:ms|us|µs|ns|cycles)\b)"},
        // The cells of `openssl speed`, and the lines of its -mr.
        {"", R"(\d[.,](?:\d\dk|\d{4,6}s)\b)"},
        {"+F", R"(^\s*\+F\d*:)"},
        // A cell of a CSV, and two neighbouring cells of any table.
        {"", R"([,;\t]"?\d+[.,]\d+(?:E[+-]\d+)?"?(?:[,;\t]|\s*$))"},
        {".", R"([\s|]\d+\.\d+[\s|]+\d+\.\d+(?:[\s|]|$))"},
    };
    if (line.find_first_of("0123456789") == std::string_view::npos) return false;
    return has_rate(line) || has_any(others, line);
}

}  // namespace espbench::results
