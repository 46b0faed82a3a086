// P-256's scalars and points, as they reach the adapter.
#pragma once

#include "core/result.hpp"
#include "crypto/modmult/curves/p256.hpp"

namespace espbench::crypto::modmult {

// SEC 1 §2.3.3, uncompressed.
inline constexpr std::uint8_t kUncompressed = 4;
inline constexpr std::size_t kPointSize = 1 + 2 * kNumberSize;

// A scalar is above 0 and below the order.
Result<Number> read_scalar(Bytes big_endian, const char* step);
Result<Number> random_scalar();
Result<p256::Affine> read_point(Bytes encoded, const char* step);

}  // namespace espbench::crypto::modmult
