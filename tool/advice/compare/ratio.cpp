#include "advice/compare/ratio.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <vector>

namespace espbench::advice::compare {
namespace {

constexpr double kOneTail = 0.025;
constexpr double kNormalQuantile = 1.959964;
// The exact distribution is needed only for few samples.
constexpr std::size_t kMostPairsCountedExactly = 400;
// As many as `run` takes. Every pair of samples is formed, so a file with more gives its interval.
constexpr std::size_t kMostSamples = 1000;
// The same code has been seen to take 2.1 times as long on one shared PC.
constexpr double kMostDrift = 2.5;

// The largest k for which the chance of U < k is at most one tail.
std::size_t critical_rank(std::size_t m, std::size_t n) {
    if (m * n > kMostPairsCountedExactly) {
        const auto pairs = static_cast<double>(m * n);
        const double deviation = std::sqrt(pairs * static_cast<double>(m + n + 1) / 12);
        return static_cast<std::size_t>(
            std::max(pairs / 2 - kNormalQuantile * deviation + 0.5, 0.0));
    }
    // The orderings with U = u are the coefficients of the Gaussian binomial (m + n choose m),
    // which is the product over i of (1 - q^(n + i)) / (1 - q^i).
    std::vector<double> orderings(m * n + 1);
    orderings[0] = 1;
    for (std::size_t i = 1; i <= m; ++i) {
        for (std::size_t u = m * n; u >= n + i; --u) orderings[u] -= orderings[u - n - i];
        for (std::size_t u = i; u <= m * n; ++u) orderings[u] += orderings[u - i];
    }
    double room = kOneTail * std::reduce(orderings.begin(), orderings.end());
    std::size_t k = 0;
    while (orderings[k] <= room) room -= orderings[k++];
    return k;
}

bool has_usable_samples(const Row& row) {
    return row.samples.size() > 1 && row.samples.size() <= kMostSamples &&
           std::ranges::min(row.samples) > 0;
}

Interval bounds_of(const Row& row) {
    const auto [median, low, high] = stated_cost(row);
    // A bound of 0 would divide to infinity.
    constexpr double kLeastShare = 1e-3;
    return {low > 0 ? low : kLeastShare * median, high};
}

// A count that depends on randomness has a sample for each of a few fixed seeds.
Interval paired_interval(const Row& numerator, const Row& denominator) {
    std::vector<double> ratios(numerator.samples.size());
    std::ranges::transform(numerator.samples, denominator.samples, ratios.begin(), std::divides());
    const auto [low, high] = std::ranges::minmax(ratios);
    return {low, high};
}

Ratio from_spread(double value, const Row& numerator, const Row& denominator) {
    const bool has_samples = has_usable_samples(numerator) && has_usable_samples(denominator);
    if (noise_of(numerator) == 0 && noise_of(denominator) == 0) {
        const bool is_paired =
            has_samples && numerator.samples.size() == denominator.samples.size();
        return {value, is_paired ? paired_interval(numerator, denominator) : Interval{value, value},
                Basis::exact};
    }
    if (has_samples)
        return {value, rank_interval(numerator.samples, denominator.samples), Basis::ranks};
    const Interval above = bounds_of(numerator);
    const Interval below = bounds_of(denominator);
    const Interval interval{above.low / below.high, above.high / below.low};
    return {value, interval, interval.low == interval.high ? Basis::none : Basis::bounds};
}

}  // namespace

std::string_view name_of(Basis basis) {
    constexpr std::array kNames{"exact", "tolerance", "ranks",  "bounds",
                                "none",  "model",     "rounds", "drifting"};
    return kNames.at(static_cast<std::size_t>(basis));
}

Interval rank_interval(std::span<const double> numerators, std::span<const double> denominators) {
    std::vector<double> ratios;
    ratios.reserve(numerators.size() * denominators.size());
    for (const double numerator : numerators) {
        for (const double denominator : denominators) ratios.push_back(numerator / denominator);
    }
    const auto select = [&](std::size_t index) {
        std::ranges::nth_element(ratios, ratios.begin() + static_cast<std::ptrdiff_t>(index));
        return ratios[index];
    };
    const std::size_t k =
        std::max<std::size_t>(critical_rank(numerators.size(), denominators.size()), 1);
    return {select(k - 1), select(ratios.size() - k)};
}

Ratio ratio_of(const Row& numerator, const Row& denominator) {
    const double value = numerator.median.value_or(0) / denominator.median.value_or(0);
    Ratio ratio = from_spread(value, numerator, denominator);
    double margin = 1;
    if (numerator.unit != Unit::ns && ratio.basis != Basis::exact) {
        margin += std::max(noise_of(numerator), noise_of(denominator));
        ratio.basis = Basis::tolerance;
    }
    // The ranks bound a shift of all the samples, which the ratio of the medians can fall outside.
    ratio.interval = {std::min(ratio.interval.low, value / margin),
                      std::max(ratio.interval.high, value * margin)};
    return ratio;
}

Ratio net_ratio_of(const Row& numerator, const Row& denominator, bool is_one_pc, Clock clock) {
    const Ratio raw = ratio_of(numerator, denominator);
    const bool is_one_measurement = raw.value == 1 && numerator.samples == denominator.samples &&
                                    numerator.reference == denominator.reference &&
                                    numerator.running == denominator.running;
    if (is_one_measurement) return {1, {1, 1}, Basis::exact};
    const auto above = costs_by_round(numerator, clock);
    const auto below = costs_by_round(denominator, clock);
    if (is_one_pc && !above.empty() && !below.empty()) {
        const auto calmest = [](const auto& rounds) {
            return std::ranges::min(rounds, {}, &results::RoundCost::reference).reference;
        };
        if (std::abs(std::log(calmest(above) / calmest(below))) <= std::log(kMostDrift))
            return matched_ratio(above, below);
    }
    return {raw.value,
            {raw.interval.low / kMostDrift, raw.interval.high * kMostDrift},
            Basis::drifting};
}

}  // namespace espbench::advice::compare
