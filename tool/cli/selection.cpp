#include "cli/selection.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "core/filter.hpp"
#include "support/errors.hpp"

namespace espbench::cli {
namespace {

void keep_providers(const std::vector<std::string>& wanted, std::vector<link::CaseEntry>& cases) {
    if (wanted.empty()) return;
    std::set<std::string> known;
    for (const link::CaseEntry& entry : cases) known.insert(entry.provider);
    // What belongs to no library goes with every library.
    std::set<std::string> kept{std::string(kPlatformProvider)};
    for (const std::string& name : wanted) {
        const bool is_all = equals_ignoring_case(name, "all");
        bool is_known = false;
        for (const std::string& provider : known) {
            if (!is_all && !equals_ignoring_case(name, provider)) continue;
            kept.insert(provider);
            is_known = true;
        }
        if (!is_known) {
            throw BadInput(fmt::format("the target has no provider '{}'. Try one of: all, {}", name,
                                       fmt::join(known, ", ")));
        }
    }
    std::erase_if(cases,
                  [&](const link::CaseEntry& entry) { return !kept.contains(entry.provider); });
}

}  // namespace

void check_filters(const std::vector<std::string>& filters,
                   const std::vector<link::CaseEntry>& cases) {
    for (const std::string& filter : filters) {
        FilterCheck check(filter);
        for (const link::CaseEntry& entry : cases) check.consider(entry.id, entry.effort);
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
        return std::ranges::none_of(filters, [&](const std::string& filter) {
            return is_selected(filter, entry.id, entry.effort);
        });
    });
    return cases;
}

}  // namespace espbench::cli
