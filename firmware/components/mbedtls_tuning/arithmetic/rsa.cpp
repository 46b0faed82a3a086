// RSA's public operation, for signatures.
#include <algorithm>

#include "verify.hpp"

namespace mbedtls_tuning {
namespace {

void negate(Word* result, const Modulus& modulus) {
    std::fill_n(result, modulus.words, 0);
    subtract_words(result, modulus.value, modulus.words);
}

// Multiplies the upper half of `wide`, which is below the modulus, by R, and leaves the remainder
// in the lower half. Each word of the quotient is guessed a little too low, and then made up for.
void times_r(Word* wide, const Modulus& modulus, Word* scratch) {
    const std::size_t words = modulus.words;
    negate(scratch, modulus);
    std::fill_n(wide, words, 0);
    for (Word* rest = wide + words; rest-- != wide;) {
        Word top = rest[words];
        const Word guess =
            low((Wide{top} << kWordBits | rest[words - 1]) / (Wide{modulus.value[words - 1]} + 1));
        top += add_multiple(rest, scratch, words, guess) - guess;
        while (top != 0 || !is_less(rest, modulus.value, words))
            top -= subtract_words(rest, modulus.value, words);
    }
}

// The products of two different words come twice, so they are summed once and doubled.
void square(Word* wide, const Word* number, std::size_t words) {
    std::fill_n(wide, words, 0);
    for (std::size_t i = 0; i < words; ++i)
        wide[words + i] = add_multiple(wide + 2 * i + 1, number + i + 1, words - i - 1, number[i]);
    Wide carry = 0;
    for (std::size_t i = 0; i < 2 * words; ++i) {
        const Wide own = Wide{number[i / 2]} * number[i / 2];
        carry += 2 * Wide{wide[i]} + (i % 2 == 0 ? low(own) : high(own));
        wide[i] = low(carry);
        carry = high(carry);
    }
}

}  // namespace

// Turns `number`, which is the input times R, into the input's power. It is what an MPI unit would
// do, and has a plain name and arguments so that a profile can tell it from the rest.
extern "C" [[gnu::noinline]] void mbedtls_tuning_power(std::size_t words, unsigned squarings,
                                                       const Modulus& modulus,
                                                       const std::uint8_t* input, Word* number,
                                                       Word* wide) {
    for (unsigned i = 0; i < squarings; ++i) {
        square(wide, number, words);
        modulus.reduce(number, wide);
    }
    // This factor lacks an R, so the reduction leaves none.
    std::fill_n(wide, words, 0);
    for (std::size_t i = 0; i < words; ++i) {
        Word factor = 0;
        read_words(&factor, 1, input + sizeof factor * (words - 1 - i), sizeof factor);
        wide[words + i] = add_multiple(wide + i, number, words, factor);
    }
    modulus.reduce(number, wide);
}

bool raise_to_exponent(const RsaKey& key, const std::uint8_t* input, std::uint8_t* output,
                       Word* scratch) {
    const std::size_t words = key.modulus.words;
    Word* const wide = scratch;
    Word* const number = scratch + 2 * words;
    read_words(wide + words, words, input, words * sizeof(Word));
    if (!is_less(wide + words, key.modulus.value, words)) return false;
    times_r(wide, key.modulus, number);
    std::copy_n(wide, words, number);
    mbedtls_tuning_power(words, key.squarings, key.modulus, input, number, wide);
    write_words(output, number, words);
    return true;
}

void find_r_squared(const Modulus& modulus, Word* scratch) {
    negate(scratch + modulus.words, modulus);  // R, less the modulus.
    times_r(scratch, modulus, scratch + 2 * modulus.words);
}

}  // namespace mbedtls_tuning
