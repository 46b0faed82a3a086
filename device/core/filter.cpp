#include "core/filter.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>

namespace espbench {
namespace {

constexpr std::size_t kNone = std::string_view::npos;
constexpr std::size_t kLongestCompared = 63;

bool is_separator(char character) {
    return character == '.' || character == '/';
}

bool is_boundary(std::string_view id, std::size_t position) {
    return position == id.size() || is_separator(id[position]);
}

// Backtracks to the last star only, so no pattern takes more than quadratic time.
bool glob_matches(std::string_view pattern, std::string_view text) {
    std::size_t in_pattern = 0;
    std::size_t star = kNone;
    std::size_t star_end = 0;
    for (std::size_t in_text = 0; in_text < text.size();) {
        const char wanted = in_pattern < pattern.size() ? to_lower(pattern[in_pattern]) : '\0';
        if (wanted == '*') {
            star = in_pattern++;
            star_end = in_text;
        } else if (wanted == '?' || wanted == to_lower(text[in_text])) {
            ++in_pattern;
            ++in_text;
        } else if (star != kNone) {
            in_pattern = star + 1;
            in_text = ++star_end;
        } else {
            return false;
        }
    }
    return pattern.find_first_not_of('*', in_pattern) == kNone;
}

}  // namespace

bool matches(std::string_view filter, std::string_view id) {
    if (filter.size() > 1 && is_separator(filter.back())) filter.remove_suffix(1);
    for (std::size_t end = 1; end <= id.size(); ++end) {
        if (is_boundary(id, end) && glob_matches(filter, id.substr(0, end))) return true;
    }
    return false;
}

bool is_selected(std::string_view filter, std::string_view id, Effort effort) {
    return matches(filter, id) &&
           (effort != Effort::lengthy || starts_ignoring_case(filter, family_of(id)));
}

void FilterCheck::consider(std::string_view id, Effort effort) {
    selects_any_ = selects_any_ || is_selected(filter_, id, effort);
    if (!selects_any_) consider_as_suggestion(id);
}

Text<200> FilterCheck::complaint() const {
    return Text<200>("no case matches '", CaseId(filter_), "'. Did you mean '", nearest_,
                     "'? 'list' names them all.");
}

// Levenshtein distance to each prefix of the id. Leaving out whole leading parts costs one edit,
// so that "sha256" finds "crypto.hash.sha256".
void FilterCheck::consider_as_suggestion(std::string_view id) {
    const std::string_view mistake = filter_.substr(0, kLongestCompared);
    std::array<std::size_t, kLongestCompared + 1> distances{};
    std::iota(distances.begin(), distances.end(), 0);
    for (std::size_t end = 1; end <= id.size(); ++end) {
        std::size_t diagonal = distances[0];
        distances[0] = is_separator(id[end - 1]) ? 1 : distances[0] + 1;
        for (std::size_t i = 1; i <= mistake.size(); ++i) {
            const std::size_t replace =
                diagonal + (to_lower(mistake[i - 1]) == id[end - 1] ? 0 : 1);
            diagonal = distances[i];
            distances[i] = std::min({replace, distances[i] + 1, distances[i - 1] + 1});
        }
        if (is_boundary(id, end) && distances[mistake.size()] < nearest_distance_) {
            nearest_distance_ = distances[mistake.size()];
            nearest_ = CaseId(id.substr(0, end));
        }
    }
}

}  // namespace espbench
