#pragma once

#include "console/session.hpp"
#include "console/words.hpp"

namespace espbench::console {

// Alone it measures. Its subcommands manage the agent that runs beside the console.
void snmp_command(Session& session, Words words);

}  // namespace espbench::console
