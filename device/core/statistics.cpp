#include "core/statistics.hpp"

#include <cmath>
#include <numeric>

namespace espbench {

double median(std::span<const double> sorted) {
    return (sorted[(sorted.size() - 1) / 2] + sorted[sorted.size() / 2]) / 2;
}

double percentile(std::span<const double> sorted, unsigned percent) {
    return sorted[(sorted.size() * percent + 99) / 100 - 1];
}

// The number of samples below the true median is binomial with p = 1/2. The k-th smallest sample
// lies above the median only if fewer than k are below it, so take the largest k for which that
// has a chance of at most 2.5 %, and the same from the other end.
std::optional<Interval> median_interval(std::span<const double> sorted) {
    const std::size_t count = sorted.size();
    double exactly_k = std::ldexp(1.0, -static_cast<int>(count));
    double at_most_k = exactly_k;
    std::size_t k = 0;
    while (at_most_k <= 0.025) {
        exactly_k *= static_cast<double>(count - k) / static_cast<double>(k + 1);
        at_most_k += exactly_k;
        ++k;
    }
    if (k == 0) return std::nullopt;
    return Interval{sorted[k - 1], sorted[count - k]};
}

Summary summarize(std::span<const double> sorted) {
    const double sum = std::accumulate(sorted.begin(), sorted.end(), 0.0);
    return {.count = static_cast<std::uint32_t>(sorted.size()),
            .min = sorted.front(),
            .median = median(sorted),
            .mean = sum / static_cast<double>(sorted.size()),
            .p95 = percentile(sorted, 95),
            .max = sorted.back(),
            .ci95 = median_interval(sorted)};
}

bool is_precise(const Summary& summary) {
    const Interval interval = summary.ci95.value_or(Interval{summary.min, summary.max});
    const double tolerance = summary.median / 100;
    return summary.median - interval.low <= tolerance &&
           interval.high - summary.median <= tolerance;
}

}  // namespace espbench
