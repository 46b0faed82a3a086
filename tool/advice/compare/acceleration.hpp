// What the accelerators gain, from a run with them and a run without.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "advice/compare/comparison.hpp"

namespace espbench::advice::compare {

struct GainAtSize {
    std::uint64_t size = 0;  // 0 for an operation that has none.
    Ratio gain;              // Software's cost over hardware's: below 1, the hardware is slower.
};

struct Gain {
    std::string operation;
    std::string provider;
    std::string variant;
    std::string_view size_unit;     // "B", or "bits" for big numbers.
    std::vector<GainAtSize> sizes;  // Ascending.

    // The smallest size measured from which the hardware always wins.
    std::optional<std::uint64_t> wins_from{};
    // Where straight lines through the costs at that size and the one before it cross.
    std::optional<double> break_even{};
};

// Empty unless one run uses all the other's accelerators, and more, and the runs are alike in chip,
// clock and build. Either may be OLD.
std::vector<Gain> acceleration(const Comparison& comparison);

// Neither does where the gain is within noise.
bool hardware_wins(const Ratio& gain);
bool software_wins(const Ratio& gain);

}  // namespace espbench::advice::compare
