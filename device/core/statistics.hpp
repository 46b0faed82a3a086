// Statistics of samples, for the device and the tool alike. Every span is sorted and not empty.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

namespace espbench {

// Below this, the 95th percentile is merely the maximum.
inline constexpr std::size_t kSamplesForP95 = 20;

struct Interval {
    double low;
    double high;

    bool operator==(const Interval&) const = default;
};

struct Summary {
    std::uint32_t count = 0;
    double min = 0;
    double median = 0;
    double mean = 0;
    double p95 = 0;
    double max = 0;
    std::optional<Interval> ci95;

    bool operator==(const Summary&) const = default;
};

double median(std::span<const double> sorted);

// The nearest-rank percentile: always one of the samples.
double percentile(std::span<const double> sorted, unsigned percent);

// An interval that holds the true median 95 times in 100, whatever the distribution.
// Fewer than six samples give none. At most 1,000 samples.
std::optional<Interval> median_interval(std::span<const double> sorted);

Summary summarize(std::span<const double> sorted);

// Whether the median is known to within 1 %. With no interval, the extremes must be that close.
bool is_precise(const Summary& summary);

}  // namespace espbench
