// The time that a design must leave room for. Each function gives the findings that it can support.
#pragma once

#include <vector>

#include "advice/findings/figures.hpp"

namespace espbench::report {

std::vector<Finding> watchdog_risks(const Figures& figures);
std::vector<Finding> disturbed_cases(const Figures& figures);

}  // namespace espbench::report
