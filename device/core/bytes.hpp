// Views of bytes, and their spelling as text.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace espbench {

using Bytes = std::span<const std::uint8_t>;
using MutableBytes = std::span<std::uint8_t>;

inline Bytes bytes_of(std::string_view text) {
    return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

inline std::string_view text_of(Bytes bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

template <std::size_t Size>
constexpr std::array<std::uint8_t, Size> big_endian(std::size_t value) {
    std::array<std::uint8_t, Size> bytes{};
    for (std::size_t at = Size; at > 0; value >>= 8U)
        bytes[--at] = static_cast<std::uint8_t>(value);
    return bytes;
}

template <std::size_t Size>
struct HexLiteral {
    static_assert(Size % 2 == 1, "a byte takes two digits");

    consteval HexLiteral(const char (&digits)[Size]) {
        const auto value = [](char digit) { return digit <= '9' ? digit - '0' : digit - 'a' + 10; };
        for (std::size_t i = 0; i < bytes.size(); ++i) {
            bytes[i] =
                static_cast<std::uint8_t>(value(digits[2 * i]) * 16 + value(digits[2 * i + 1]));
        }
    }

    std::array<std::uint8_t, Size / 2> bytes{};
};

// The bytes that lower-case hexadecimal digits spell, in static storage: kHex<"00ff">.
template <HexLiteral Digits>
inline constexpr auto kHex = Digits.bytes;

}  // namespace espbench
