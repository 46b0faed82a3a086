// Handling secrets in ways that the optimiser must not shorten.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/bytes.hpp"

namespace espbench::crypto {

// The time taken does not tell where they differ.
inline bool same_secret(Bytes left, Bytes right) {
    if (left.size() != right.size()) return false;
    volatile unsigned difference = 0;
    for (std::size_t i = 0; i < left.size(); ++i)
        difference = difference | static_cast<unsigned>(left[i] ^ right[i]);
    return difference == 0;
}

inline void wipe(MutableBytes secret) {
    for (volatile std::uint8_t& byte : secret) byte = 0;
}

}  // namespace espbench::crypto
