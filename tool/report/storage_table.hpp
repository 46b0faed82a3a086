// A run's storage grids, for a terminal.
#pragma once

#include "core/text.hpp"
#include "report/report.hpp"

namespace espbench::report {

// It prints nothing for a run that has none.
void print_storage(Writer& out, const results::ResultFile& file, Detail detail);

}  // namespace espbench::report
