// MD4 (RFC 1320), which MSCHAPv2 still names and Mbed TLS has dropped. Its collisions can be found
// by hand: it is here for that protocol alone.
#pragma once

#include <array>
#include <cstdint>

#include "core/bytes.hpp"

namespace espbench::crypto::legacy {

std::array<std::uint8_t, 16> md4(Bytes message);

}  // namespace espbench::crypto::legacy
