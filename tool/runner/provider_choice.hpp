// What --provider means.
#pragma once

#include <string>
#include <vector>

#include "link/device.hpp"

namespace espbench::cli {

// Leaves the cases of the wanted providers, and those that belong to no library. With none wanted,
// it leaves out only what an optional library repeats of the default one's cases.
// Throws BadInput for a provider that the target lacks, and says how to get it.
void keep_providers(const std::vector<std::string>& wanted, std::vector<link::CaseEntry>& cases);

}  // namespace espbench::cli
