// Whether an update over the air fits the heap, how long it takes, and what would shorten it.
#pragma once

#include "advice/check/budget.hpp"

namespace espbench::advice {

// Sets `costs.download`, less its charge, or empties it if it is not asked for. `board` may be
// null.
Reasons add_download(Costs& costs, const Usage& usage, const sdk::Project& project,
                     const HeapLeft& left, const results::ResultFile* board);

}  // namespace espbench::advice
