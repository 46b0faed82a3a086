// Ratios are logarithms here. `make benchmark NAME=compare` tells what a change of a constant does.
#include <algorithm>
#include <cmath>
#include <vector>

#include "advice/compare/ratio.hpp"
#include "support/figures.hpp"

namespace espbench::advice::compare {
namespace {

using Rounds = std::span<const results::RoundCost>;

constexpr double kAlike = 0.02;
constexpr std::size_t kFewestMatched = 5;
// A neighbour that slows the reference load by a tenth has been seen to slow a case by a third.
constexpr double kDoubtForEachMismatch = 2;
constexpr double kMostMismatchDoubt = 0.35;
// Some neighbours do not slow the load at all. They show as rounds that disagree.
constexpr double kMostHiddenDoubt = 0.14;

double mismatch(const results::RoundCost& one, const results::RoundCost& other) {
    return std::abs(std::log(one.reference / other.reference));
}

// The mismatch within which enough of `own` have a partner.
double tolerance_for(Rounds own, Rounds others) {
    std::vector<double> nearest;
    for (const results::RoundCost& round : own) {
        const auto distance = [&](const results::RoundCost& other) {
            return mismatch(round, other);
        };
        nearest.push_back(distance(std::ranges::min(others, {}, distance)));
    }
    std::ranges::sort(nearest);
    return nearest[std::min(kFewestMatched, nearest.size()) - 1];
}

double disagreement_of(Rounds rounds) {
    const auto [least, most] = std::ranges::minmax(rounds, {}, &results::RoundCost::cost);
    return std::log(most.cost / least.cost);
}

// Other programs only add time, so this round has the least of theirs in it.
double cost_of_fastest(Rounds rounds) {
    const auto time = [](const results::RoundCost& round) { return round.cost * round.reference; };
    return std::ranges::min(rounds, {}, time).cost;
}

}  // namespace

Ratio matched_ratio(Rounds numerators, Rounds denominators) {
    const double tolerance = std::max(
        {kAlike, tolerance_for(numerators, denominators), tolerance_for(denominators, numerators)});
    std::vector<double> ratios;
    std::vector<double> mismatches;
    for (const results::RoundCost& above : numerators) {
        for (const results::RoundCost& below : denominators) {
            // Whichever way round it was worked out for the tolerance.
            const double apart = std::min(mismatch(above, below), mismatch(below, above));
            if (apart > tolerance) continue;
            ratios.push_back(std::log(above.cost / below.cost));
            mismatches.push_back(apart);
        }
    }
    std::ranges::sort(ratios);
    const double middle = median(ratios);
    const double doubt =
        std::hypot(std::min(kDoubtForEachMismatch * median_of(mismatches), kMostMismatchDoubt),
                   std::min(std::max(disagreement_of(numerators), disagreement_of(denominators)),
                            kMostHiddenDoubt));
    const std::size_t third = (ratios.size() - 1) / 3;
    const double low = middle - std::hypot(middle - ratios[third], doubt);
    const double high = middle + std::hypot(ratios[ratios.size() - 1 - third] - middle, doubt);
    const double fastest = std::log(cost_of_fastest(numerators) / cost_of_fastest(denominators));
    return {std::exp(middle),
            {std::exp(std::min(low, fastest)), std::exp(std::max(high, fastest))},
            Basis::rounds};
}

}  // namespace espbench::advice::compare
