#pragma once

#include <string>

#include "advice/tuning.hpp"

namespace espbench::advice {

// The ranked list, for a terminal.
std::string describe(const Tuning& tuning);

// The combination as a fragment of an sdkconfig, with the price of each line beside it.
std::string fragment(const Tuning& tuning);

}  // namespace espbench::advice
