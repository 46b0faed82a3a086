// How long the flash takes to erase and to program.
#pragma once

#include "advice/check/verdict.hpp"

namespace espbench::advice {

// Each is the board's own if it was measured there, and else the datasheet's. `board` may be null.
Download::Flash flash_times(const results::Chip& chip, const results::ResultFile* board);

}  // namespace espbench::advice
