// Several runs of one build as one. A PC's noise only adds time, so the fastest run is the truest.
#pragma once

#include <span>

#include "results/model.hpp"

namespace espbench::results {

// Each row from the run in which it was fastest, or from one in which it failed. `repeats` is not
// empty. Throws BadInput if they are not of one build.
ResultFile fastest_rows_of(std::span<const ResultFile> repeats);

}  // namespace espbench::results
