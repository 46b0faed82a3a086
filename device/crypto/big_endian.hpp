#pragma once

#include <algorithm>
#include <cstddef>

#include "core/bytes.hpp"

namespace espbench::crypto {

// Widens the number in the first `size` bytes of `field` to all of it, and returns the new size.
// Libraries strip the leading zeros that TLS 1.3 keeps.
inline std::size_t pad_with_zeros(MutableBytes field, std::size_t size) {
    const std::size_t padding = field.size() - size;
    std::shift_right(field.begin(), field.end(), static_cast<std::ptrdiff_t>(padding));
    std::ranges::fill(field.first(padding), 0);
    return field.size();
}

}  // namespace espbench::crypto
