// What the tool knows of the provider modmult, which has curves on the RSA unit (docs/rsa-unit.md).
#pragma once

#include <string_view>

#include "results/model.hpp"

namespace espbench::results::modmult {

inline constexpr std::string_view kProvider = "modmult";
// Its version says what does its products (device/crypto/modmult/unit).
inline constexpr std::string_view kOnTheUnit = "(RSA unit)";

// Whether software took the unit's place, so that the row says nothing of the unit.
inline bool is_stand_in(const Row& row, const Run& run) {
    return row.provider == kProvider && find_named(run.libraries, kProvider) != kOnTheUnit;
}

}  // namespace espbench::results::modmult
