// From a file of rv32's counts to a file of estimated times.
#pragma once

#include "results/model.hpp"
#include "sdk/project.hpp"

namespace espbench::model {

// With the counts that ship with the tool.
results::ResultFile estimate_run(const sdk::Project& project);

// With the user's own, whose optimisation level and tables then stand in for the project's.
// Throws BadInput unless they are counts of instructions that the chip could have.
results::ResultFile estimate_run(const sdk::Project& project,
                                 const results::ResultFile& own_counts);

}  // namespace espbench::model
