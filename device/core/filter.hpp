// Choosing cases by name, for the device and the tool alike. Letter case never matters.
#pragma once

#include <cstddef>
#include <limits>
#include <string_view>

#include "core/catalog.hpp"

namespace espbench {

// A filter is a whole id, a prefix that ends at a dot or slash, or a glob with * and ?.
// A glob too may stop at a dot or slash: "*.sha256" matches "crypto.hash.sha256/16".
bool matches(std::string_view filter, std::string_view id);

// The first two parts of an id: "crypto.keygen".
constexpr std::string_view family_of(std::string_view id) {
    return id.substr(0, id.find_first_of("./", id.find('.') + 1));
}

// Whether `filter` asks to run the case. A lengthy one runs only for a filter that starts with
// its family, and one on request for a filter that starts with its section.
bool is_selected(std::string_view filter, std::string_view id, Effort effort);

// Shown every case in turn, it tells whether a filter selects any, and if not, what to try.
class FilterCheck {
public:
    explicit FilterCheck(std::string_view filter) : filter_(filter) {}

    void consider(std::string_view id, Effort effort);
    [[nodiscard]] bool selects_any() const { return selects_any_; }
    [[nodiscard]] Text<200> complaint() const;

private:
    void consider_as_suggestion(std::string_view id);

    std::string_view filter_;
    bool selects_any_ = false;
    CaseId nearest_;
    std::size_t nearest_distance_ = std::numeric_limits<std::size_t>::max();
};

}  // namespace espbench
