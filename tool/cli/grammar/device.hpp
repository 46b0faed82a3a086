// Options that several commands share.
#pragma once

#include "cli/commands.hpp"
#include "cli/grammar/grammar.hpp"

namespace espbench::cli {

// Which cases, how many samples, and the lab or the user's server.
void add_measuring_options(CLI::App& command, RunOptions& options);

void add_firmware_commands(CLI::App& app, Action& action);

}  // namespace espbench::cli
