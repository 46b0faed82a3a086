// Curve25519 in both its forms. Points are encoded as their RFCs say, and read as little-endian
// numbers. Each function holds the unit while it runs.
#pragma once

#include <optional>

#include "crypto/modmult/curves/number.hpp"

namespace espbench::crypto::modmult::curve25519 {

inline constexpr std::uint32_t kTopBit = 0x8000'0000;

// RFC 7748 §5 and RFC 8032 §5.1.5 make a scalar of random bits in the same way.
constexpr Number clamped(Number bits) {
    bits.front() &= ~7U;
    bits.back() = (bits.back() & ~kTopBit) | (kTopBit >> 1U);
    return bits;
}

// X25519, for a clamped scalar and any `u`.
Number montgomery_multiple(const Number& scalar, Number u);
// The same for the base point, by way of its tables on the Edwards curve.
Number montgomery_base_multiple(const Number& scalar);

Number edwards_base_multiple(const Number& scalar);
// of_base * base - of_key * key, for scalars that are no secret. Nothing if the key is not a point
// in its one encoding, or has a small order.
std::optional<Number> edwards_difference(const Number& of_base, const Number& of_key,
                                         const Number& key);

}  // namespace espbench::crypto::modmult::curve25519
