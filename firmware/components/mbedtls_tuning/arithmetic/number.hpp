// Numbers of a fixed length. The loops are unrolled, which keeps the words in registers.
#pragma once

#include <algorithm>
#include <array>

#include "words.hpp"

namespace mbedtls_tuning {

template <std::size_t N>
using Number = std::array<Word, N>;

template <std::size_t N>
bool is_less(const Number<N>& left, const Number<N>& right) {
    return is_less(left.data(), right.data(), N);
}

template <std::size_t N>
bool is_zero(const Number<N>& number) {
    return std::all_of(number.begin(), number.end(), [](Word word) { return word == 0; });
}

// Returns the carry. Here and in subtract(), the result may be either operand.
template <std::size_t N>
[[gnu::always_inline]] inline Word add(Number<N>& sum, const Number<N>& left,
                                       const Number<N>& right) {
    Word carry = 0;
#pragma GCC unroll 12
    for (std::size_t i = 0; i < N; ++i) {
        const Word partial = left[i] + right[i];
        const Word total = partial + carry;
        carry = Word{partial < right[i]} | Word{total < partial};
        sum[i] = total;
    }
    return carry;
}

// Returns the borrow.
template <std::size_t N>
[[gnu::always_inline]] inline Word subtract(Number<N>& difference, const Number<N>& left,
                                            const Number<N>& right) {
    Word borrow = 0;
#pragma GCC unroll 12
    for (std::size_t i = 0; i < N; ++i) {
        const Word partial = left[i] - right[i];
        const Word total = partial - borrow;
        borrow = Word{left[i] < right[i]} | Word{partial < borrow};
        difference[i] = total;
    }
    return borrow;
}

// By 1 to 31 bits, which come in from the low end of `above`.
template <std::size_t N>
[[gnu::always_inline]] inline void shift_down(Number<N>& number, unsigned bits, Word above) {
#pragma GCC unroll 12
    for (std::size_t i = 0; i < N; ++i)
        number[i] = number[i] >> bits | (i + 1 < N ? number[i + 1] : above) << (kWordBits - bits);
}

// The sum of the products that have one weight.
class Column {
public:
    // A product's high word is at most 2^32 - 2, so it has room for a carry.
    [[gnu::always_inline]] void add(Word left, Word right) {
        const Wide product = Wide{left} * right;
        first_ += low(product);
        const Word rest = high(product) + Word{first_ < low(product)};
        second_ += rest;
        third_ += Word{second_ < rest};
    }

    // What is left is the next column's start.
    [[gnu::always_inline]] Word take_word() {
        const Word word = first_;
        first_ = second_;
        second_ = third_;
        third_ = 0;
        return word;
    }

private:
    Word first_ = 0;
    Word second_ = 0;
    Word third_ = 0;
};

// The compiler would load an operand's word for each use, since a store might have changed it.
template <std::size_t N>
[[gnu::always_inline]] inline Number<N> in_registers(const Number<N>& number) {
    Number<N> copy;
#pragma GCC unroll 12
    for (std::size_t i = 0; i < N; ++i) copy[i] = number[i];
    return copy;
}

template <std::size_t N>
[[gnu::noinline]] void multiply(Number<2 * N>& product, const Number<N>& first,
                                const Number<N>& second) {
    const Number<N> left = in_registers(first);
    const Number<N> right = in_registers(second);
    Column column;
#pragma GCC unroll 24
    for (std::size_t weight = 0; weight < 2 * N; ++weight) {
#pragma GCC unroll 12
        for (std::size_t i = 0; i < N; ++i) {
            if (i <= weight && weight - i < N) column.add(left[i], right[weight - i]);
        }
        product[weight] = column.take_word();
    }
}

// The products of two different words come twice, so they are summed once and doubled.
template <std::size_t N>
[[gnu::noinline]] void square(Number<2 * N>& product, const Number<N>& operand) {
    const Number<N> number = in_registers(operand);
    Column column;
    Word below = 0;
    Word carry = 0;
#pragma GCC unroll 24
    for (std::size_t weight = 0; weight < 2 * N; ++weight) {
#pragma GCC unroll 12
        for (std::size_t i = 0; i < N; ++i) {
            if (2 * i < weight && weight - i < N) column.add(number[i], number[weight - i]);
        }
        const Word once = column.take_word();
        const Wide own = Wide{number[weight / 2]} * number[weight / 2];
        // Neither word of a square is all ones, so each has room for a carry.
        const Word rest = (weight % 2 == 0 ? low(own) : high(own)) + carry;
        product[weight] = (once << 1U | below >> (kWordBits - 1)) + rest;
        carry = Word{product[weight] < rest};
        below = once;
    }
}

}  // namespace mbedtls_tuning
