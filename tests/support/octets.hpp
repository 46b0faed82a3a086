// Bytes that a test owns.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <vector>

#include "core/bytes.hpp"

namespace espbench::test {

using Octets = std::vector<std::uint8_t>;

inline Octets octets(Bytes bytes) {
    return {bytes.begin(), bytes.end()};
}

inline Octets joined(std::initializer_list<Bytes> parts) {
    Octets all;
    for (const Bytes part : parts) all.insert(all.end(), part.begin(), part.end());
    return all;
}

// Big-endian.
inline Octets number(std::size_t value, std::size_t size) {
    Octets bytes(size);
    for (; size > 0; value >>= 8U) bytes[--size] = static_cast<std::uint8_t>(value);
    return bytes;
}

}  // namespace espbench::test
