// Numbers of 256 bits. Nothing here branches on their value.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "core/bytes.hpp"

namespace espbench::crypto::modmult {

inline constexpr std::size_t kWords = 8;
inline constexpr std::size_t kNumberSize = 4 * kWords;
inline constexpr std::size_t kBits = 32 * kWords;

// The lowest word comes first, as in the unit's memory.
using Number = std::array<std::uint32_t, kWords>;
// All ones for true, and 0 for false.
using Mask = std::uint32_t;

inline constexpr Number kZero{};
inline constexpr Number kOne{1};

// These two take up to 32 bytes.
constexpr Number from_little_endian(Bytes bytes) {
    Number number{};
    for (std::size_t i = 0; i < bytes.size(); ++i)
        number[i / 4] |= std::uint32_t{bytes[i]} << (i % 4 * 8);
    return number;
}

constexpr Number from_big_endian(Bytes bytes) {
    Number number{};
    for (std::size_t i = 0; i < bytes.size(); ++i)
        number[i / 4] |= std::uint32_t{bytes[bytes.size() - 1 - i]} << (i % 4 * 8);
    return number;
}

// These two fill the first 32 bytes.
constexpr void to_little_endian(const Number& number, MutableBytes out) {
    for (std::size_t i = 0; i < kNumberSize; ++i)
        out[i] = static_cast<std::uint8_t>(number[i / 4] >> (i % 4 * 8));
}

constexpr void to_big_endian(const Number& number, MutableBytes out) {
    for (std::size_t i = 0; i < kNumberSize; ++i)
        out[kNumberSize - 1 - i] = static_cast<std::uint8_t>(number[i / 4] >> (i % 4 * 8));
}

template <HexLiteral Digits>
inline constexpr Number kNumber = from_big_endian(kHex<Digits>);

constexpr std::uint32_t bit_of(const Number& number, std::size_t place) {
    return (number[place / 32] >> (place % 32)) & 1U;
}

// The place counts digits of four bits.
constexpr std::uint32_t digit_of(const Number& number, std::size_t place) {
    return (number[place / 8] >> (place % 8 * 4)) & 15U;
}

constexpr Mask mask_if_zero(std::uint32_t word) {
    return ((word | (0U - word)) >> 31U) - 1U;
}

constexpr Mask mask_if_zero(const Number& number) {
    std::uint32_t any = 0;
    for (const std::uint32_t word : number) any |= word;
    return mask_if_zero(any);
}

constexpr void copy_if(Mask condition, const Number& from, Number& to) {
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kWords; ++i) to[i] ^= (to[i] ^ from[i]) & condition;
}

constexpr void swap_if(Mask condition, Number& left, Number& right) {
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kWords; ++i) {
        const std::uint32_t difference = (left[i] ^ right[i]) & condition;
        left[i] ^= difference;
        right[i] ^= difference;
    }
}

// Adds the bits of `right` that the mask has, and returns the carry. `sum` may be either operand.
constexpr std::uint32_t add_words(const Number& left, const Number& right, Mask mask, Number& sum) {
    std::uint32_t carry = 0;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kWords; ++i) {
        const std::uint32_t addend = right[i] & mask;
        const std::uint32_t part = left[i] + addend;
        const std::uint32_t whole = part + carry;
        carry =
            static_cast<std::uint32_t>(part < addend) + static_cast<std::uint32_t>(whole < part);
        sum[i] = whole;
    }
    return carry;
}

// Returns the borrow. `difference` may be either operand.
constexpr std::uint32_t subtract_words(const Number& left, const Number& right,
                                       Number& difference) {
    std::uint32_t borrow = 0;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kWords; ++i) {
        const std::uint32_t minuend = left[i];
        const std::uint32_t part = minuend - right[i];
        const std::uint32_t whole = part - borrow;
        borrow =
            static_cast<std::uint32_t>(part > minuend) + static_cast<std::uint32_t>(whole > part);
        difference[i] = whole;
    }
    return borrow;
}

constexpr bool is_less(const Number& left, const Number& right) {
    Number unused{};
    return subtract_words(left, right, unused) != 0;
}

// `carry` is the number's bit 256. With it the number is below twice the modulus.
constexpr void reduce_once(Number& number, std::uint32_t carry, const Number& modulus) {
    Number less;
    const std::uint32_t borrow = subtract_words(number, modulus, less);
    copy_if(mask_if_zero(borrow ^ carry), less, number);
}

}  // namespace espbench::crypto::modmult
