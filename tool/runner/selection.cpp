#include "runner/selection.hpp"

#include <algorithm>

#include "advice/findings/logger.hpp"
#include "core/filter.hpp"
#include "runner/provider_choice.hpp"
#include "support/errors.hpp"

namespace espbench::cli {
namespace {

bool is_logger(std::string_view filter) {
    return equals_ignoring_case(filter, report::kLoggerFilter);
}

}  // namespace

bool is_chosen(const std::vector<std::string>& filters, std::string_view id, Effort effort) {
    return std::ranges::any_of(filters, [&](const std::string& filter) {
        return is_logger(filter) ? report::is_logger_case(id) : is_selected(filter, id, effort);
    });
}

void check_filters(const std::vector<std::string>& filters,
                   const std::vector<link::CaseEntry>& cases) {
    for (const std::string& filter : filters) {
        FilterCheck check(filter);
        // A glob does not reach the logger's cases through its name.
        const bool may_mean_logger = is_logger(filter) || !matches(filter, report::kLoggerFilter);
        for (const link::CaseEntry& entry : cases) {
            check.consider(entry.id, entry.effort);
            if (may_mean_logger && report::is_logger_case(entry.id))
                check.consider(report::kLoggerFilter, entry.effort);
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
        return !is_chosen(filters, entry.id, entry.effort);
    });
    return cases;
}

}  // namespace espbench::cli
