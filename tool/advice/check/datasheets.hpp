// The currents and times of data/budget.txt.
#pragma once

#include <string_view>

#include "advice/check/verdict.hpp"

namespace espbench::advice {

// Throws std::logic_error if the file has no such figure for the chip. Only those with Wi-Fi have
// currents.
Premise datasheet_figure(std::string_view name, const results::Chip& chip);

inline Premise given_figure(double figure) {
    return {{figure, figure, figure}, "given"};
}

constexpr Bounded scaled_by(const Bounded& figure, const Bounded& factor) {
    return {figure.value * factor.value, figure.low * factor.low, figure.high * factor.high};
}

constexpr Bounded scaled_by(const Bounded& figure, double factor) {
    return scaled_by(figure, {factor, factor, factor});
}

}  // namespace espbench::advice
