#pragma once

#include <string_view>

#include "console/session.hpp"

namespace espbench::console {

// Carries out one typed line. A mistake is reported on the console, and changes nothing.
void execute(std::string_view line, Session& session);

}  // namespace espbench::console
