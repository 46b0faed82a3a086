#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "core/port.hpp"

namespace espbench {

inline Result<std::uint32_t> random_word() {
    std::array<std::uint8_t, sizeof(std::uint32_t)> bytes{};
    EB_TRY(port::entropy(bytes));
    return std::bit_cast<std::uint32_t>(bytes);
}

}  // namespace espbench
