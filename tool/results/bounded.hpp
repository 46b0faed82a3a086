#pragma once

namespace espbench::results {

// A figure, and the bounds within which the truth, or another measurement, may fall.
struct Bounded {
    double value = 0;
    double low = 0;
    double high = 0;
};

constexpr Bounded within(double value, double share) {
    return {value, value * (1 - share), value * (1 + share)};
}

constexpr Bounded operator+(const Bounded& left, const Bounded& right) {
    return {left.value + right.value, left.low + right.low, left.high + right.high};
}

constexpr bool is_clearly_less(const Bounded& left, const Bounded& right) {
    return left.high < right.low;
}

}  // namespace espbench::results
