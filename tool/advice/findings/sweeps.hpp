#pragma once

#include <vector>

#include "advice/findings/figures.hpp"

namespace espbench::report {

// Parts each size sweep's cost into what every call pays and what each byte adds.
std::vector<Finding> fixed_and_per_byte_costs(const Figures& figures);

}  // namespace espbench::report
