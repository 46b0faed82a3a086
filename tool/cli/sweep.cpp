#include <algorithm>

#include <fmt/core.h>

#include "cli/commands.hpp"
#include "report/comparison/views.hpp"
#include "report/formats.hpp"
#include "support/errors.hpp"

namespace espbench::cli {

int sweep(const SweepOptions& options) {
    const auto [folder, runs] = runner::sweep(options.plan, options.board, options.builds);
    if (const runner::Measured& last = runs.back(); !last.problem.empty()) {
        fmt::print("{}", report::text({.runs = {{last.name, last.file}}, .published = {}},
                                      report::Detail::compact));
        throw RunAborted(last.problem);
    }
    for (const runner::Measured& other : std::span(runs).subspan(1)) {
        const runner::Measured& baseline = runs[other.baseline];
        const report::ComparedPair pair{baseline.name, other.name,
                                        advice::compare::compare(baseline.file, other.file)};
        fmt::print("{}\n", report::comparison_table({&pair, 1}, {}));
    }
    fmt::print(stderr, "Saved in {}\n", folder.string());
    return std::ranges::any_of(runs, &runner::Measured::has_failure) ? kExitFailed : kExitOk;
}

}  // namespace espbench::cli
