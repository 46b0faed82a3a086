// Showing only some of a run's rows.
#pragma once

#include <functional>

#include "results/model.hpp"

namespace espbench::results {

// Keeps the chosen rows, and every failure on a clocked bus that one of them used. Without those, a
// finding could advise a clock at which another case broke.
void narrow(ResultFile& file, const std::function<bool(const Row&)>& is_chosen);

}  // namespace espbench::results
