// A figure as another program printed it, and what it means in nanoseconds.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "results/bounded.hpp"

namespace espbench::results {

struct Quoted {
    std::string number;  // Its digits tell how exact it is.
    std::string unit;    // s, ms, op/s, B/s, kB/s, MB/s, KiB/s, MiB/s or GiB/s.
};

// Digits with at most one point, and nothing else.
std::optional<double> decimal(std::string_view text);

// Nothing for a unit that is not a rate of bytes.
std::optional<double> bytes_per_second(const Quoted& figure);

// Nanoseconds for one operation, and the extremes that would have been printed alike. Nothing for a
// figure that is zero or no number, or in an unknown unit.
std::optional<Bounded> cost_of(const Quoted& figure, std::uint64_t bytes = 0);

// Of a time and a rate for one operation, the one with more digits. Nothing if they contradict each
// other, which is how a line that lost a character shows.
std::optional<Quoted> finer_of(const Quoted& time, const Quoted& rate);

}  // namespace espbench::results
