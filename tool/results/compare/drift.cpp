#include "results/compare/drift.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <map>
#include <ranges>

namespace espbench::results {
namespace {

constexpr std::size_t kFewestOperations = 5;
constexpr std::size_t kNeighboursEachSide = 16;

// Everything here is a logarithm, so that twice as slow and twice as fast are as far from 1.
struct Point {
    std::string_view operation;
    double ratio = 0;
    double drift = 0;
    Interval drift_bounds{0, 0};
    double deviation = 0;
};

std::vector<double> nearest_ratios(auto&& side, std::string_view excluded) {
    std::vector<double> ratios;
    for (const Point& point : side) {
        if (point.operation != excluded) ratios.push_back(point.ratio);
        if (ratios.size() == kNeighboursEachSide) break;
    }
    std::ranges::sort(ratios);
    return ratios;
}

void find_drift(std::span<Point> points, std::size_t index) {
    Point& point = points[index];
    const std::array sides{
        nearest_ratios(points.first(index) | std::views::reverse, point.operation),
        nearest_ratios(points.subspan(index), point.operation)};
    std::vector<double> both;
    std::ranges::merge(sides[0], sides[1], std::back_inserter(both));
    point.drift = median(both);
    point.deviation = std::abs(point.ratio - point.drift);

    // The speed may have jumped right here, and then the row belongs to either side.
    Interval& bounds = point.drift_bounds = {point.drift, point.drift};
    for (const std::vector<double>& side : sides) {
        if (side.size() == kNeighboursEachSide)
            bounds = {std::min(bounds.low, median(side)), std::max(bounds.high, median(side))};
    }
}

// How far a row may stray by chance, judged by how far the rows of other operations did.
double allowance(std::span<const Point> by_deviation, std::string_view excluded) {
    std::vector<double> deviations;
    for (const Point& point : by_deviation) {
        if (point.operation != excluded) deviations.push_back(point.deviation);
    }
    // Where most rows repeat closely the PC was steady, and the others have really changed.
    constexpr double kMostTailOverMedian = 50;
    const double tail = std::min(deviations[(deviations.size() - 1) * 9 / 10],
                                 kMostTailOverMedian * median(deviations));
    // The worst of hundreds of rows lies far beyond nine in ten, and relatively further the calmer
    // the PC is. Fitted to repeated runs on a shared VM, which benchmarks/compare.cpp checks.
    return 0.6 * std::sqrt(tail) + 2.5 * tail;
}

Ratio net_of(const Observation& observation, const Point& point, double scatter) {
    const Ratio& medians = observation.of_medians;
    // Slower code moves all of a row's samples alike. A burst of other work spreads them too, and
    // even its fastest sample has been seen to suffer several times that spread.
    constexpr double kBurstOverSpread = 8;
    const double spread = medians.value / observation.of_fastest;
    const double burst = std::pow(spread, kBurstOverSpread);
    const double low = observation.of_fastest * std::min(spread, 1 / burst);
    const double high = observation.of_fastest * std::max(spread, 1 / burst);
    return {observation.of_fastest / std::exp(point.drift),
            {std::min(medians.interval.low, low / scatter) / std::exp(point.drift_bounds.high),
             std::max(medians.interval.high, high * scatter) / std::exp(point.drift_bounds.low)},
            medians.basis};
}

DriftSummary summary_of(std::span<const Point> by_deviation) {
    std::vector<double> ratios;
    for (const Point& point : by_deviation) ratios.push_back(point.ratio);
    std::ranges::sort(ratios);
    const auto [least, most] = std::ranges::minmax(by_deviation, {}, &Point::drift);
    return {std::exp(median(ratios)),
            {std::exp(least.drift), std::exp(most.drift)},
            std::exp(allowance(by_deviation, ""))};
}

}  // namespace

std::optional<Drift> estimate_drift(std::span<const Observation> observations) {
    std::vector<Point> points;
    std::map<std::string_view, double> allowances;
    for (const Observation& observation : observations) {
        points.push_back({observation.operation, std::log(observation.of_fastest)});
        allowances.emplace(observation.operation, 0);
    }
    if (allowances.size() < kFewestOperations) return std::nullopt;
    for (std::size_t i = 0; i < points.size(); ++i) find_drift(points, i);

    std::vector<Point> by_deviation = points;
    std::ranges::sort(by_deviation, {}, &Point::deviation);
    for (auto& [operation, allowed] : allowances) allowed = allowance(by_deviation, operation);

    Drift drift{summary_of(by_deviation), {}};
    for (std::size_t i = 0; i < points.size(); ++i) {
        drift.net.push_back(
            net_of(observations[i], points[i], std::exp(allowances.at(points[i].operation))));
    }
    return drift;
}

}  // namespace espbench::results
