// Figures that share a banner and a set-up still belong to several runs if operations repeat.
#pragma once

#include <vector>

#include "results/import/logged_run.hpp"

namespace espbench::results {

// Runs in which no operation repeats. They may follow each other in `stretch`, or take turns, as
// when each operation is timed in software and then on a device.
std::vector<LoggedRun> split_at_repeats(LoggedRun stretch);

}  // namespace espbench::results
