// Figures as people read them, for the device and the tool alike: three significant digits, ASCII.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "core/text.hpp"

namespace espbench {

// What a cost is measured in.
enum class Unit : std::uint8_t { ns, instructions };

inline constexpr auto kUnitNames = std::to_array<std::string_view>({"ns", "instructions"});

constexpr std::string_view name_of(Unit unit) {
    return kUnitNames[static_cast<std::size_t>(unit)];
}

using Quantity = Text<23>;

// "1.23", "12.3", "123", "1234".
Quantity format_number(double value);

// A cost in `unit`: "1.23 ms" for ns, and "9.78 M" for a count.
Quantity format_cost(double value, Unit unit);

// "12.3 MB/s", in powers of ten, or "81.2 op/s" where `bytes` is 0. A count has no rate: it gives
// its cost per byte, or nothing.
Quantity format_rate(double cost, Unit unit, std::uint64_t bytes);

// The p95, with a * where the samples are so few that it is merely the maximum.
Quantity format_p95(double p95, std::size_t samples, Unit unit);

// The number of samples, with x where each is a batch, and ~ in front where the row is noisy.
Quantity format_sample_count(std::size_t samples, std::uint64_t batch, bool noisy);

// A counter's value. Those named "computing", "longest_step", "p99", "worst" or "..._time" are
// costs in `unit`.
Quantity format_counter(std::string_view name, double value, Unit unit);

inline constexpr std::string_view kTableLegend =
    "Figures are per operation; heap (peak) and stack are bytes; 1 MB is 1,000,000 bytes.\n"
    "* under 20 samples, p95 is the maximum   ~ noisy: median not within 1 %   x timed in "
    "batches\n";

}  // namespace espbench
