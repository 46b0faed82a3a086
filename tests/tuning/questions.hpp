// Questions to the arithmetic of mbedtls_tuning, as bytes, so that the PC and rv32 get the same.
#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "arithmetic/p256.hpp"
#include "arithmetic/p384.hpp"
#include "arithmetic/verify.hpp"

namespace espbench::test::tuning {

// A question is one of these, a parameter, and numbers with their highest byte first.
enum class Topic : std::uint8_t {
    verify,  // The curve's bytes; x, y, r, s and a digest. The answer is 1 or 0.
    field,   // The curve's bytes; a and b. Then ab / R, aa / R, a + b, a - b and a / 2.
    power,   // The squarings; n and x. Then nothing unless x < n, or else its power and R^2.
};

using Question = std::span<const std::uint8_t>;
inline constexpr std::size_t kLongestModulus = 512;
using AnswerRoom = std::array<std::uint8_t, 2 * kLongestModulus>;

template <class Curve>
std::size_t answer_in_field(Question numbers, AnswerRoom& answer) {
    using F = mbedtls_tuning::Field<Curve>;
    constexpr std::size_t kSize = sizeof(typename F::Element);
    typename F::Element a;
    typename F::Element b;
    mbedtls_tuning::read_words(a.data(), a.size(), numbers.data(), kSize);
    mbedtls_tuning::read_words(b.data(), b.size(), &numbers[kSize], kSize);
    std::array results{a, a, a, a, a};
    F::multiply(results[0], results[0], b);
    F::square(results[1], results[1]);
    F::add(results[2], results[2], b);
    F::subtract(results[3], results[3], b);
    F::halve(results[4]);
    for (std::size_t i = 0; i < results.size(); ++i)
        mbedtls_tuning::write_words(&answer[i * kSize], results[i].data(), a.size());
    return sizeof results;
}

inline std::size_t answer_power(unsigned squarings, Question numbers, AnswerRoom& answer) {
    using namespace mbedtls_tuning;
    const std::size_t size = numbers.size() / 2;
    const std::size_t words = size / sizeof(Word);
    std::array<Word, kLongestModulus / sizeof(Word)> value{};
    read_words(value.data(), words, numbers.data(), size);
    const Modulus modulus(value.data(), words);
    // At the end of its room, where ASan sees a word too many.
    std::array<Word, 3 * kLongestModulus / sizeof(Word)> room{};
    Word* const scratch = &room[room.size() - 3 * words];
    if (!raise_to_exponent({modulus, squarings}, &numbers[size], answer.data(), scratch)) return 0;
    find_r_squared(modulus, scratch);
    write_words(&answer[size], scratch, words);
    return 2 * size;
}

inline bool is_signed(std::size_t size, Question numbers) {
    using namespace mbedtls_tuning;
    std::array<Word, scratch_for_ecdsa(48)> room;
    room.fill(0xa5a5a5a5);
    return (size == 32 ? mbedtls_tuning_verify_p256 : mbedtls_tuning_verify_p384)(
        {numbers.data(), &numbers[size], &numbers[2 * size], &numbers[3 * size],
         numbers.subspan(4 * size)},
        &room[room.size() - scratch_for_ecdsa(size)]);
}

// Returns the answer's size.
inline std::size_t answer(Question question, AnswerRoom& room) {
    using namespace mbedtls_tuning;
    const std::size_t size = question[1];
    const Question numbers = question.subspan(2);
    switch (static_cast<Topic>(question[0])) {
        case Topic::field:
            return (size == 32 ? answer_in_field<P256> : answer_in_field<P384>)(numbers, room);
        case Topic::power: return answer_power(question[1], numbers, room);
        default: room[0] = is_signed(size, numbers) ? 1 : 0; return 1;
    }
}

}  // namespace espbench::test::tuning
