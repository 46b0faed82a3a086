// One row's cost over another's, and how well their samples pin that down.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "advice/policy.hpp"
#include "core/statistics.hpp"
#include "results/rounds.hpp"

namespace espbench::advice::compare {

using results::Clock;
using results::Named;
using results::ResultFile;
using results::Row;
using results::Run;

// Where a ratio's interval comes from.
enum class Basis : std::uint8_t {
    exact,      // Counts that repeat, each over the count for the same seed.
    tolerance,  // Counts that repeat only roughly.
    ranks,      // Samples, by the Mann-Whitney test.
    bounds,     // Each side's interval or range, where there are no samples.
    none,       // Two bare figures.
    model,      // Two estimates, which share their error.
    rounds,     // A PC's rounds, each over its reference load.
    drifting,   // A PC's times, of which nothing says how fast the PC was.
};

std::string_view name_of(Basis basis);

struct Ratio {
    double value = 1;  // Of the medians.
    Interval interval{1, 1};
    Basis basis = Basis::none;
};

// Both rows are ok, in one unit, with medians above zero.
Ratio ratio_of(const Row& numerator, const Row& denominator);

// The same for times from PCs, less what the PC's speed accounts for. `is_one_pc` says that the
// reference load means the same in both.
Ratio net_ratio_of(const Row& numerator, const Row& denominator, bool is_one_pc, Clock clock);

// The ratios that a Mann-Whitney test does not reject at 95 %. Samples too few for that level, such
// as three and three, give the ratios of their extremes. Neither span is empty, and all are above
// 0.
Interval rank_interval(std::span<const double> numerators, std::span<const double> denominators);

// What a busy PC adds to a case depends on the case, but it repeats when the PC is as busy again.
// So two runs are compared in those of their rounds in which the reference load took alike.
// Neither span is empty.
Ratio matched_ratio(std::span<const results::RoundCost> numerators,
                    std::span<const results::RoundCost> denominators);

}  // namespace espbench::advice::compare
