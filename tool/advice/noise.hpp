// How far a figure can be trusted, and when two of them differ.
#pragma once

#include "results/model.hpp"

namespace espbench::report {

// A figure, and the bounds within which another measurement might have fallen.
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

// The median of a row that is ok.
Bounded bounded_cost(const results::Row& row, const results::Run& run);

// False for an emulator's times, which are those of the PC beneath it.
bool has_meaningful_cost(const results::Row& row, const results::Run& run);

}  // namespace espbench::report
