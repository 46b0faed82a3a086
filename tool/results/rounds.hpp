// A case that has been measured more than once. A PC's speed drifts, so samples taken back to back
// agree with one another whatever the speed is. Rounds that are spread over a run do not.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "results/model.hpp"

namespace espbench::results {

// Rows of one case that are ok and have samples, as one. The first gives the memory and `first`,
// and may itself be of several rounds.
Row joined_rounds(std::span<const Row> parts);

// A failed row has no figures, so those of `passed` go into its member "passed_rounds".
Row failed_after(const Row& passed, const std::string& reason);
// A retry that has no figures of its own inherits that member.
void keep_passed_rounds(const Row& earlier, Row& retried);

// The time in which the program had the processor, which other programs do not lengthen; or all.
enum class Clock : std::uint8_t { running, wall };

struct RoundCost {
    double cost = 0;       // In runs of the reference load.
    double reference = 0;  // The load's time in that round.
};

// Empty unless the row is of three rounds or more, on a PC. A soak gives its median and the two
// ends of its interval.
std::vector<RoundCost> costs_by_round(const Row& row, Clock clock);

}  // namespace espbench::results
