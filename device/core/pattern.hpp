// Made-up data that is the same on every target, so that answers can be known in advance.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "core/bytes.hpp"

namespace espbench {

enum class Pattern : std::uint8_t { message = 1, key, nonce, header, operand, modulus };

// A shorter pattern is the start of a longer one.
constexpr void fill_with_pattern(MutableBytes out, Pattern pattern) {
    std::uint32_t state = 0x9e3779b9U * static_cast<std::uint32_t>(pattern);
    for (std::uint8_t& byte : out) {
        // Marsaglia's xorshift32.
        state ^= state << 13U;
        state ^= state >> 17U;
        state ^= state << 5U;
        byte = static_cast<std::uint8_t>(state >> 24U);
    }
}

template <std::size_t Size>
constexpr std::array<std::uint8_t, Size> make_pattern(Pattern pattern) {
    std::array<std::uint8_t, Size> bytes{};
    fill_with_pattern(bytes, pattern);
    return bytes;
}

}  // namespace espbench
