// Arithmetic on figures.
#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include <fmt/core.h>

#include "core/statistics.hpp"

namespace espbench {

inline double median_of(std::vector<double> values) {
    std::ranges::sort(values);
    return median(values);
}

// So that a figure shows no more digits than it has.
inline double to_significant_digits(double value, int digits) {
    return std::stod(fmt::format("{:.{}g}", value, digits));
}

inline double to_thousandths(double value) {
    return std::round(value * 1000) / 1000;
}

}  // namespace espbench
