#pragma once

#include <string>

#include "report/report.hpp"

namespace espbench::report {

// The run as text for a terminal of 100 columns.
std::string table(const results::ResultFile& file, Detail detail);

}  // namespace espbench::report
