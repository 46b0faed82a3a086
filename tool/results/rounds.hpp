// A case that has been measured more than once. A PC's speed drifts, so samples taken back to back
// agree with one another whatever the speed is. Rounds that are spread over a run do not.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "core/statistics.hpp"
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

// What a row costs, in runs of the reference load.
struct NetCost {
    double value = 0;
    Interval interval{0, 0};
    double reference = 0;  // The load's time then.
};

// Nothing unless the row is of three rounds or more, or of a soak, on a PC.
std::optional<NetCost> net_cost_of(const Row& row, Clock clock);

}  // namespace espbench::results
