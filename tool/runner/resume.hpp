// Going on with a run that ended early.
#pragma once

#include "runner/run.hpp"

namespace espbench::runner {

// A file keeps what its run was asked for, as the run's member "request".
void record(const Plan& plan, results::Run& run);

// Loads the file, and fills in from it what `plan` leaves open. Throws BadInput unless its rows
// and the new ones would be of one build, at one clock, against one server.
results::ResultFile take_up(const std::filesystem::path& path, const results::Run& device,
                            Plan& plan);

}  // namespace espbench::runner
