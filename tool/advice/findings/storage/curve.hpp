// A rate against something that costs more as it grows: a block's size, the data at risk, a clock.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "advice/findings/figures.hpp"

namespace espbench::advice::findings::storage {

using results::Row;

struct Point {
    double x;
    const Row* row;
    Bounded rate;  // In bytes a second.
};

// By rising x.
using Curve = std::vector<Point>;

// Of those rows that have a rate, and for which `x_of` gives something.
Curve curve_of(std::span<const Row* const> rows, const results::Run& run,
               const std::function<std::optional<double>(const Row&)>& x_of);

struct Knee {
    Point at;          // The first that reaches 95 % of the best rate.
    Point least;       // The first that does, or that is within noise of the best.
    double share;      // Of the best rate, at the knee.
    bool is_flat;      // The very first is within noise of the best.
    bool still_rises;  // It is the last, so the real knee may be further on.
};

// Nothing for fewer than two points.
std::optional<Knee> knee_of(const Curve& curve);

// "1.55 MB/s".
Amount rate_amount(double bytes_per_s);
// "10 kB/s", as a user would give it.
std::string data_rate_in_words(double bytes_per_s);

// A bar for each point.
Ground ground_of(std::string subject, const Curve& curve,
                 const std::function<std::string(const Point&)>& label_of);

}  // namespace espbench::advice::findings::storage
