#include "advice/noise.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "advice/compare/ratio.hpp"

namespace espbench::report {
namespace {

using results::Row;

// One case's samples are taken back to back, so they miss what moves between cases: the code's
// place in a chip's flash cache, or a PC's clock and load. These are the least bounds either way.
constexpr double kExactCount = 0.005;  // Nothing moves, but less than this decides nothing.
constexpr double kInexactCount = 0.02;
constexpr double kSteadyTime = 0.025;
constexpr double kUnsteadyTime = 0.05;

std::optional<std::array<double, 2>> stated_spread(const Row& row) {
    if (row.ci95) return row.ci95;
    if (row.n > 1U && row.min && row.max) return std::array{*row.min, *row.max};
    return std::nullopt;
}

double least_share(const Row& row, const results::Run& run) {
    if (row.unit == "ns")
        return run.evidence == "silicon" && stated_spread(row) ? kSteadyTime : kUnsteadyTime;
    return results::is_exact(row) ? kExactCount : kInexactCount;
}

}  // namespace

Bounded bounded_cost(const Row& row, const results::Run& run) {
    Bounded cost = within(row.median.value_or(0), least_share(row, run));
    for (const auto& spread : {stated_spread(row), row.range}) {
        if (!spread) continue;
        cost.low = std::min(cost.low, spread->front());
        cost.high = std::max(cost.high, spread->back());
    }
    return cost;
}

bool has_meaningful_cost(const Row& row, const results::Run& run) {
    return row.status == Outcome::ok && !(run.evidence == "emulated" && row.unit == "ns");
}

}  // namespace espbench::report
