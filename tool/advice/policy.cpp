#include "advice/policy.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "results/json.hpp"
#include "results/modmult.hpp"
#include "results/storage.hpp"

namespace espbench::advice {
namespace {

using results::find_named;
using results::Row;

constexpr double kNetworkNoise = 0.03;  // A peer's randomness moves a count.

// A few in a hundred decide nothing. Nor do one case's samples show what moves between cases: the
// code's place in a chip's flash cache, or a PC's clock and load.
constexpr double kLeastInCounts = 0.005;
constexpr double kLeastInSteadyFigures = 0.025;
constexpr double kLeastInOtherTimes = 0.05;

// The part of each range, on a scale of ratios, that must be clear of the other's. The difference
// of two independent errors spreads by the root of 2 times one, and not by 2. One chip's rows share
// its prices: with half of their variance in common, the difference spreads as one error does.
constexpr double kOwnErrorOnOtherChips = std::numbers::sqrt2 / 2;
constexpr double kOwnErrorOnOneChip = 0.5;

Bounded spanning(const Bounded& figure, const Bounded& floor) {
    return {figure.value, std::min(figure.low, floor.low), std::max(figure.high, floor.high)};
}

// Half the width of the mean's 95 % interval, by Student's t.
double doubt_of_mean(std::span<const double> samples, double mean) {
    if (samples.size() < 2) return 0;
    const auto count = static_cast<double>(samples.size());
    double squares = 0;
    for (const double sample : samples) squares += (sample - mean) * (sample - mean);
    constexpr std::array kFewSamples{12.71, 4.30, 3.18, 2.78};
    // From six samples on, this is within 1 % of the table.
    const double t = count <= 5 ? kFewSamples.at(samples.size() - 2) : 1.96 + 2.4 / (count - 2);
    return t * std::sqrt(squares / (count - 1) / count);
}

}  // namespace

Worth worth_of(const results::Run& run, Unit unit) {
    if (unit != Unit::ns) return Worth::count;
    switch (run.evidence) {
        case Evidence::silicon: return Worth::chip_time;
        case Evidence::published:
            return run.target == "unknown" ? Worth::unplaced_time : Worth::chip_time;
        case Evidence::estimated: return Worth::estimated_time;
        case Evidence::host: return Worth::pc_time;
        default: return Worth::nothing;
    }
}

double noise_of(const Row& row) {
    if (row.unit == Unit::ns) return kTimeNoise;
    const auto exact = find_named(row.conditions, "exact");
    return exact && results::plain_value(*exact) == "false" ? kNetworkNoise : 0;
}

Bounded stated_cost(const Row& row) {
    const double median = row.median.value_or(0);
    // A soak's extremes are those of thousands of samples, and say nothing of its median.
    const std::array extremes =
        find_named(row.counters, "rounds")
            ? std::array{median, median}
            : std::array{row.min.value_or(median), row.max.value_or(median)};
    const auto [low, high] = row.range.value_or(row.ci95.value_or(extremes));
    return {median, std::min(low, median), std::max(high, median)};
}

Bounded part_of(const Row& row, double cost) {
    if (!row.range || !(row.median > 0.0)) return {cost, cost, cost};
    return {cost, cost * row.range->front() / *row.median, cost * row.range->back() / *row.median};
}

Bounded bounded_cost(const Row& row, const results::Run& run) {
    const bool is_steady = run.evidence == Evidence::silicon && (row.ci95 || row.n > 1U);
    const double least = row.unit != Unit::ns ? kLeastInCounts
                         : is_steady          ? kLeastInSteadyFigures
                                              : kLeastInOtherTimes;
    const Bounded stated = stated_cost(row);
    // Each of the two that are compared has half of the noise between them.
    return spanning(stated, results::within(stated.value, std::max(least, noise_of(row) / 2)));
}

Bounded rivalling_estimate(const Bounded& whole, Rivals rivals) {
    if (whole.value <= 0) return whole;
    const double own = rivals == Rivals::same_chip ? kOwnErrorOnOneChip : kOwnErrorOnOtherChips;
    const auto narrowed = [&](double end) {
        return whole.value * std::pow(end / whole.value, own);
    };
    return spanning({whole.value, narrowed(whole.low), narrowed(whole.high)},
                    results::within(whole.value, kLeastInOtherTimes));
}

Bounded rivalling_cost(const Row& row, const results::Run& run, Rivals rivals) {
    const Bounded whole = bounded_cost(row, run);
    // What nobody has measured may be wrong by itself, and by the whole of its range.
    if (run.evidence != Evidence::estimated || find_named(row.conditions, "unmeasured"))
        return whole;
    return rivalling_estimate(whole, rivals);
}

bool is_likely_less(const Bounded& left, const Bounded& right) {
    return is_clearly_less(results::within(left.value, kLeastInOtherTimes),
                           results::within(right.value, kLeastInOtherTimes));
}

Bounded bounded_size(double bytes) {
    return results::within(bytes, kLeastInSteadyFigures);
}

Bounded bounded_sustained_cost(const Row& row, const results::Run& run) {
    const Bounded median = bounded_cost(row, run);
    const double mean = results::sustained_cost(row);
    if (!(median.value > 0 && mean > 0)) return {};
    const double doubt = doubt_of_mean(row.samples, mean);
    const double quickest = row.samples.empty() ? mean : std::ranges::min(row.samples);
    return spanning({mean, median.low * mean / median.value, median.high * mean / median.value},
                    {mean, std::max(mean - doubt, quickest), mean + doubt});
}

const Row* winner_of(std::span<const Entrant> entrants) {
    std::vector<Entrant> field;
    std::ranges::copy_if(entrants, std::back_inserter(field), [](const Entrant& each) {
        return each.row->status == Outcome::ok &&
               worth_of(*each.run, each.row->unit) != Worth::nothing &&
               !results::modmult::is_stand_in(*each.row, *each.run);
    });
    if (field.size() < 2) return nullptr;
    const auto kind_of = [](const Entrant& each) {
        return std::tuple(each.run->evidence, each.row->unit,
                          find_named(each.row->conditions, "differs"));
    };
    const Entrant best =
        std::ranges::min(field, {}, [](const Entrant& each) { return each.row->median; });
    const auto cost_of = [](const Entrant& each) {
        return rivalling_cost(*each.row, *each.run, Rivals::other_chips);
    };
    const bool beats_all = std::ranges::all_of(field, [&](const Entrant& other) {
        return other.row == best.row ||
               (kind_of(other) == kind_of(best) && is_clearly_less(cost_of(best), cost_of(other)));
    });
    return beats_all ? best.row : nullptr;
}

// A flight waits in lwIP while the chip computes, as far as the window lets it.
std::uint64_t packet_bytes(const Row& row, const Windows& windows) {
    static const std::uint64_t segment = sdk::default_number("LWIP_TCP_MSS");
    const auto buffers = [&](const char* counter, std::uint64_t window) {
        const auto most = static_cast<double>(window);
        const auto bytes = static_cast<std::uint64_t>(
            std::clamp(find_named(row.counters, counter).value_or(most), 0.0, most));
        return (bytes + segment - 1) / segment * kPacketBufferBytes;
    };
    return buffers("bytes_received", windows.receive) + buffers("bytes_sent", windows.send);
}

WatchdogRisk watchdog_risk(const Bounded& step, const Bounded& computing, double timeout) {
    if (step.value > timeout) return WatchdogRisk::outlasts;
    if (computing.high > timeout) return WatchdogRisk::steps_add_up;
    return step.high >= timeout / 2 ? WatchdogRisk::long_step : WatchdogRisk::none;
}

}  // namespace espbench::advice
