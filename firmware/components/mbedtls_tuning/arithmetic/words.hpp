// Numbers of any length, as arrays of words with the lowest first.
//
// All code in this folder takes a time that depends on its data. It must never be given a secret.
#pragma once

#include <cstddef>
#include <cstdint>

namespace mbedtls_tuning {

using Word = std::uint32_t;
using Wide = std::uint64_t;
inline constexpr unsigned kWordBits = 32;

constexpr Word low(Wide value) {
    return static_cast<Word>(value);
}
constexpr Word high(Wide value) {
    return static_cast<Word>(value >> kWordBits);
}

inline bool is_less(const Word* left, const Word* right, std::size_t words) {
    while (words-- > 0) {
        if (left[words] != right[words]) return left[words] < right[words];
    }
    return false;
}

// From `size` bytes with the highest first, which must fit.
void read_words(Word* number, std::size_t words, const std::uint8_t* bytes, std::size_t size);
void write_words(std::uint8_t* bytes, const Word* number, std::size_t words);

// Takes `right` from `left`. Returns the borrow.
Word subtract_words(Word* left, const Word* right, std::size_t words);

// Adds `number` times `factor` to `sum`. Returns the word that is carried out.
Word add_multiple(Word* sum, const Word* number, std::size_t words, Word factor);

// An odd number whose highest bit is set. R is 2 to the power of its bits.
struct Modulus {
    Modulus(const Word* number, std::size_t length);

    // Sets `result` to `wide` / R, below the modulus. `wide` has twice the words, is less than R
    // times the modulus, and is spoilt.
    void reduce(Word* result, Word* wide) const;

    const Word* value;
    std::size_t words;
    Word clears_low_word;  // -1 / value, modulo 2^32.
};

}  // namespace mbedtls_tuning
