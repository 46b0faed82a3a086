#include "words.hpp"

#include <algorithm>

namespace mbedtls_tuning {
namespace {

// (2^32 - 1)^2 + 2 (2^32 - 1) = 2^64 - 1, so the carry fits.
[[gnu::always_inline]] inline Word add_product(Word& sum, Word left, Word right, Word carry) {
    const Wide product = Wide{left} * right;
    const Word partial = low(product) + carry;
    const Word total = sum + partial;
    sum = total;
    return high(product) + Word{partial < carry} + Word{total < partial};
}

}  // namespace

void read_words(Word* number, std::size_t words, const std::uint8_t* bytes, std::size_t size) {
    std::fill_n(number, words, 0);
    for (std::size_t i = 0; i < size; ++i) number[i / 4] |= Word{bytes[size - 1 - i]} << i % 4 * 8;
}

void write_words(std::uint8_t* bytes, const Word* number, std::size_t words) {
    for (std::size_t i = 0; i < 4 * words; ++i)
        bytes[4 * words - 1 - i] = static_cast<std::uint8_t>(number[i / 4] >> i % 4 * 8);
}

Word subtract_words(Word* left, const Word* right, std::size_t words) {
    Word borrow = 0;
    for (std::size_t i = 0; i < words; ++i) {
        const Word partial = left[i] - right[i];
        const Word next = Word{left[i] < right[i]} | Word{partial < borrow};
        left[i] = partial - borrow;
        borrow = next;
    }
    return borrow;
}

Word add_multiple(Word* sum, const Word* number, std::size_t words, Word factor) {
    constexpr std::size_t kAtOnce = 8;
    Word carry = 0;
    for (const Word* end = number + words % kAtOnce; number != end; ++number, ++sum)
        carry = add_product(*sum, *number, factor, carry);
    for (const Word* end = number + words / kAtOnce * kAtOnce; number != end;
         number += kAtOnce, sum += kAtOnce) {
#pragma GCC unroll 8
        for (std::size_t i = 0; i < kAtOnce; ++i)
            carry = add_product(sum[i], number[i], factor, carry);
    }
    return carry;
}

// An odd number is its own inverse in 3 bits, and each of Newton's steps doubles them.
Modulus::Modulus(const Word* number, std::size_t length)
    : value(number), words(length), clears_low_word(0 - number[0]) {
    for (int step = 0; step < 4; ++step) clears_low_word *= 2 + number[0] * clears_low_word;
}

// Montgomery's reduction.
void Modulus::reduce(Word* result, Word* wide) const {
    Wide carry = 0;
    for (std::size_t i = 0; i < words; ++i) {
        carry +=
            Wide{add_multiple(wide + i, value, words, wide[i] * clears_low_word)} + wide[words + i];
        wide[words + i] = low(carry);
        carry = high(carry);
    }
    std::copy_n(wide + words, words, result);
    if (carry != 0 || !is_less(result, value, words)) subtract_words(result, value, words);
}

}  // namespace mbedtls_tuning
