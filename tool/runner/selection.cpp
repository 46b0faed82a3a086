#include "runner/selection.hpp"

#include <algorithm>

#include "core/filter.hpp"
#include "results/cases.hpp"
#include "support/errors.hpp"

namespace espbench::runner {
namespace {

using results::cases::is_a_loggers;
using results::cases::kLoggerFilter;

bool is_logger(std::string_view filter) {
    return equals_ignoring_case(filter, kLoggerFilter);
}

}  // namespace

bool is_chosen(const std::vector<std::string>& filters, std::string_view id,
               const results::Traits& traits, Effort effort) {
    return std::ranges::any_of(filters, [&](const std::string& filter) {
        return is_logger(filter) ? is_a_loggers(traits) : is_selected(filter, id, effort);
    });
}

void check_filters(const std::vector<std::string>& filters,
                   const std::vector<link::CaseEntry>& cases) {
    for (const std::string& filter : filters) {
        FilterCheck check(filter);
        // A glob does not reach the logger's cases through its name.
        const bool may_mean_logger = is_logger(filter) || !matches(filter, kLoggerFilter);
        for (const link::CaseEntry& entry : cases) {
            check.consider(entry.id, entry.effort);
            if (may_mean_logger && is_a_loggers(entry.traits))
                check.consider(kLoggerFilter, entry.effort);
        }
        if (!check.selects_any()) throw BadInput(check.complaint().c_str());
    }
}

std::vector<link::CaseEntry> select(const Selection& selection,
                                    std::vector<link::CaseEntry> cases) {
    keep_providers(selection.providers, cases);
    const auto filters =
        selection.filters.empty() ? std::vector<std::string>{"*"} : selection.filters;
    check_filters(filters, cases);
    std::erase_if(cases, [&](const link::CaseEntry& entry) {
        return !is_chosen(filters, entry.id, entry.traits, entry.effort);
    });
    return cases;
}

}  // namespace espbench::runner
