// What every part of the libsodium adapter needs.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include <sodium.h>

#include "core/bytes.hpp"
#include "core/result.hpp"

namespace espbench::crypto::sodium {

// The library has one error, and gives no reason for it.
inline Status check(int code, const char* step) {
    return code == 0 ? Status{} : failure(step, "libsodium refuses the input", code);
}

// Most of its calls take no sizes, and would read past the end of a short input.
inline Status require_size(Bytes input, std::size_t size, const char* step) {
    return require(input.size() == size, step, "the input has the wrong size");
}

template <std::size_t Size>
Status keep(Bytes input, std::array<std::uint8_t, Size>& copy, const char* step) {
    EB_TRY(require_size(input, Size, step));
    std::ranges::copy(input, copy.begin());
    return {};
}

}  // namespace espbench::crypto::sodium
