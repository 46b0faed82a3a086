#include "core/filter.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <utility>

namespace espbench {
namespace {

// It stands for the sections link and ota.
constexpr std::string_view kLinksFilter = "links";

constexpr std::size_t kNone = std::string_view::npos;
constexpr std::size_t kLongestCompared = 63;
// So that every distance fits in a byte, which spares the device's stack.
constexpr std::size_t kLongestSuggested = 127;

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
    const std::string_view to_name = effort == Effort::lengthy      ? family_of(id)
                                     : effort == Effort::on_request ? id.substr(0, id.find('.'))
                                                                    : "";
    const bool is_in_group =
        equals_ignoring_case(filter, kLinksFilter) && (matches("link", id) || matches("ota", id));
    return (is_in_group || matches(filter, id)) && starts_ignoring_case(filter, to_name);
}

void FilterCheck::consider(std::string_view id, Effort effort) {
    selects_any_ = selects_any_ || is_selected(filter_, id, effort);
    if (!selects_any_) consider_as_suggestion(id);
}

Text<200> FilterCheck::complaint() const {
    return Text<200>("no case matches '", CaseId(filter_), "'. Did you mean '", nearest_,
                     "'? 'list' names them all.");
}

// The edit distance to each prefix of the id, in which swapping two neighbours is one edit. So is
// leaving out whole leading parts, so that "sha256" finds "crypto.hash.sha256".
void FilterCheck::consider_as_suggestion(std::string_view id) {
    using Distances = std::array<std::uint8_t, kLongestCompared + 1>;
    const std::string_view mistake = filter_.substr(0, kLongestCompared);
    const auto is_same = [&](std::size_t in_mistake, std::size_t in_id) {
        return to_lower(mistake[in_mistake - 1]) == id[in_id - 1];
    };
    Distances previous{};
    Distances current{};
    std::iota(current.begin(), current.end(), std::uint8_t{0});
    for (std::size_t end = 1; end <= std::min(id.size(), kLongestSuggested); ++end) {
        const Distances before_previous = std::exchange(previous, current);
        current[0] = static_cast<std::uint8_t>(is_separator(id[end - 1]) ? 1 : previous[0] + 1);
        for (std::size_t i = 1; i <= mistake.size(); ++i) {
            int least = std::min(
                {previous[i - 1] + (is_same(i, end) ? 0 : 1), previous[i] + 1, current[i - 1] + 1});
            if (i > 1 && end > 1 && is_same(i, end - 1) && is_same(i - 1, end))
                least = std::min(least, before_previous[i - 2] + 1);
            current[i] = static_cast<std::uint8_t>(least);
        }
        if (is_boundary(id, end) && current[mistake.size()] < nearest_distance_) {
            nearest_distance_ = current[mistake.size()];
            nearest_ = CaseId(id.substr(0, end));
        }
    }
}

}  // namespace espbench
