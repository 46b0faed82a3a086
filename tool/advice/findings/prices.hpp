// Costs that are not a choice between equals. Each function gives the findings that it can support.
#pragma once

#include <vector>

#include "advice/findings/figures.hpp"

namespace espbench::report {

std::vector<Finding> price_of_validation(const Figures& figures);
std::vector<Finding> price_of_https(const Figures& figures);
std::vector<Finding> price_of_wpa2_key(const Figures& figures);
std::vector<Finding> price_of_snmp_key(const Figures& figures);
std::vector<Finding> software_hashes(const Figures& figures);

}  // namespace espbench::report
