// Whether one case's operation does the same under every value that its secrets are given.
#pragma once

#include <functional>

#include "advice/constant_time/verdict.hpp"
#include "runner/tracing.hpp"

namespace espbench::advice::constant_time {

using TraceCase = std::function<runner::TracedRow(const emulator::TraceRequest&)>;

// It stops at the first leak. `image` gives the functions' names.
Verdict examine(const TraceCase& trace, const emulator::Image& image);

}  // namespace espbench::advice::constant_time
