#pragma once

#include <span>
#include <string>

#include "results/soak.hpp"

namespace espbench::report {

// For a terminal. A case with failures shows the figures of its other rounds.
std::string soak_table(const results::Run& run, std::span<const results::Soak> soaks);

}  // namespace espbench::report
