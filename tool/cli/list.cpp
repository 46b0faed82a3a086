#include <set>

#include <fmt/core.h>

#include "cli/commands.hpp"
#include "support/errors.hpp"
#include "support/strings.hpp"

namespace espbench::cli {

int list(const runner::Plan& plan) {
    link::Device device(open_target(plan.target));
    std::vector<link::CaseEntry> cases = device.cases();
    // With a filter it names what `run` would measure. With none it names everything.
    if (plan.selection.filters.empty()) {
        for (link::CaseEntry& entry : cases) entry.effort = Effort::light;
    }
    std::set<std::string> shown;
    for (const link::CaseEntry& entry : select(plan.selection, cases)) {
        if (shown.insert(entry.id).second) fmt::print("{}\n", printable(entry.id));
    }
    return kExitOk;
}

}  // namespace espbench::cli
