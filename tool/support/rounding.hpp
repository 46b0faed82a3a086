// Rounding, so that a figure shows no more digits than it has.
#pragma once

#include <cmath>
#include <string>

#include <fmt/core.h>

namespace espbench {

inline double to_significant_digits(double value, int digits) {
    return std::stod(fmt::format("{:.{}g}", value, digits));
}

inline double to_thousandths(double value) {
    return std::round(value * 1000) / 1000;
}

}  // namespace espbench
