// What a busy PC adds to a case depends on the case, but it repeats when the PC is as busy again.
// So two runs are compared in those of their rounds in which the reference load took alike.
#pragma once

#include <span>

#include "advice/compare/ratio.hpp"
#include "results/rounds.hpp"

namespace espbench::advice::compare {

// Neither span is empty.
Ratio matched_ratio(std::span<const results::RoundCost> numerators,
                    std::span<const results::RoundCost> denominators);

}  // namespace espbench::advice::compare
