#include <map>

#include <fmt/core.h>

#include "advice/tune/tuning.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "report/advice.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

namespace espbench::cli {

int tune(const TuneOptions& options) {
    const std::map<std::string, advice::Goal> goals{
        {"time", advice::Goal::time}, {"heap", advice::Goal::heap}, {"flash", advice::Goal::flash}};
    const std::string output =
        options.output.empty() ? "sdkconfig." + options.goal : options.output;
    check_holds_only_a_fragment(output, "-o");

    const results::Chip& chip = results::find_chip(options.chip);
    advice::Tuning tuning =
        advice::tune(goals.at(options.goal), advice::changes_named(options.only),
                     advice::estimate_on(chip), options.allowed);
    tuning.chip = chip.name;
    fmt::print("{}", report::describe(tuning));
    flush_output();
    if (!tuning.combined.failure.empty())
        throw RunAborted("the combination failed, so no fragment was written.");
    write_file(output, report::fragment(tuning));
    fmt::print(stderr, "The fragment is in {}.\n", output);
    return tuning.failed.empty() ? kExitOk : kExitFailed;
}

}  // namespace espbench::cli
