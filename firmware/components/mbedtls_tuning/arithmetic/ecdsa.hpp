// ECDSA's verification, as in FIPS 186-5, section 6.4.2.
#pragma once

#include <bit>
#include <cstdlib>
#include <new>

#include "point.hpp"
#include "verify.hpp"

namespace mbedtls_tuning {

template <class Curve>
class Ecdsa {
public:
    static bool is_valid(const SignedDigest& input, Word* scratch) {
        static_assert(sizeof(Tables) <= scratch_for_ecdsa(sizeof(Scalar)) * sizeof(Word));
        const Scalar r = read(input.r);
        const Scalar s = read(input.s);
        if (is_zero(r) || !is_less(r, kOrder) || is_zero(s) || !is_less(s, kOrder)) return false;

        typename P::Affine key{read(input.key_x), read(input.key_y)};
        if (!is_less(key.x, Curve::kPrime) || !is_less(key.y, Curve::kPrime)) return false;
        key = {P::F::from(key.x), P::F::from(key.y)};
        if (!P::is_on_curve(key)) return false;

        Scalar of_base = read(input.digest.data(), std::min(input.digest.size(), sizeof r));
        Scalar of_key = r;
        divide_both(of_base, of_key, s);
        const P sum = sum_of_multiples(of_base, of_key, key, *new (scratch) Tables);

        // The signer reduced x modulo n, and p lies between n and 2n.
        Scalar other_x;
        return sum.has_x(r) || (add(other_x, r, kOrder) == 0 && is_less(other_x, Curve::kPrime) &&
                                sum.has_x(other_x));
    }

private:
    using P = Point<Curve>;
    static constexpr std::size_t kWords = P::F::kWords;
    static constexpr std::size_t kBits = kWords * kWordBits;
    using Scalar = Number<kWords>;
    static constexpr const Scalar& kOrder = Curve::kOrder;

    // A scalar as a sum of few odd digits, each with the weight 2^index.
    using Digits = std::array<std::int8_t, kBits + 1>;

    // More would save under 1 % of the time, for twice the memory.
    static constexpr std::size_t kMultiplesOfKey = 8;

    struct Tables {
        std::array<P, kMultiplesOfKey> odd_multiples;
        Digits base_digits;
        Digits key_digits;
    };

    static Scalar read(const std::uint8_t* bytes, std::size_t size = sizeof(Scalar)) {
        Scalar number;
        read_words(number.data(), kWords, bytes, size);
        return number;
    }

    // R / number modulo n, by the binary form of Euclid's algorithm. `number` is from 1 to n - 1.
    // Throughout, each rest times R is its factor times `number`.
    static Scalar invert(const Scalar& number, const Modulus& order) {
        struct Row {
            Scalar rest;
            Scalar factor;
        };
        Row first{number, {}};
        Row second{kOrder, {}};
        subtract_words(first.factor.data(), kOrder.data(), kWords);  // R - n
        Row* changed = &first;
        Row* odd = &second;
        do {
            while (changed->rest[0] % 2 == 0) {
                const auto bits =
                    static_cast<unsigned>(std::countr_zero(changed->rest[0] | 1U << 31U));
                const Word times = changed->factor[0] * order.clears_low_word % (1U << bits);
                shift_down(changed->rest, bits, 0);
                shift_down(changed->factor, bits,
                           add_multiple(changed->factor.data(), kOrder.data(), kWords, times));
            }
            if (is_less(changed->rest, odd->rest)) std::swap(changed, odd);
            subtract(changed->rest, changed->rest, odd->rest);
            if (subtract(changed->factor, changed->factor, odd->factor) != 0)
                add(changed->factor, changed->factor, kOrder);
        } while (!is_zero(changed->rest));
        return odd->factor;  // Its rest is 1, since n is prime.
    }

    // Modulo n. The dividends may be n or more.
    [[gnu::noinline]] static void divide_both(Scalar& first, Scalar& second,
                                              const Scalar& divisor) {
        const Modulus order(kOrder.data(), kWords);
        const Scalar inverse = invert(divisor, order);
        for (Scalar* dividend : {&first, &second}) {
            Number<2 * kWords> wide;
            multiply(wide, *dividend, inverse);
            order.reduce(dividend->data(), wide.data());
        }
    }

    // No digit is larger than the last of `multiples` odd numbers, which is a power of 2.
    [[gnu::noinline]] static void recode(Digits& digits, const Scalar& scalar,
                                         std::size_t multiples) {
        const auto bits_from = [&](std::size_t bit) {
            const auto word = [&](std::size_t index) { return index < kWords ? scalar[index] : 0; };
            const std::size_t index = bit / kWordBits;
            return low((Wide{word(index + 1)} << kWordBits | word(index)) >> bit % kWordBits);
        };
        const auto window = static_cast<Word>(4 * multiples);
        digits.fill(0);
        Word carry = 0;
        for (std::size_t bit = 0; bit <= kBits;) {
            const Word value = bits_from(bit) % window + carry;
            if (value % 2 == 0) {
                ++bit;
                continue;
            }
            carry = Word{value > window / 2};
            digits[bit] = static_cast<std::int8_t>(value - carry * window);
            bit += static_cast<std::size_t>(std::countr_zero(window));
        }
    }

    // Both multiplications share their doublings.
    static P sum_of_multiples(const Scalar& of_base, const Scalar& of_key,
                              const typename P::Affine& key, Tables& tables) {
        auto& [odd_multiples, base_digits, key_digits] = tables;
        P sum{key, P::F::from({1})};
        odd_multiples[0] = sum;
        sum.double_it();
        for (std::size_t i = 1; i < kMultiplesOfKey; ++i) {
            odd_multiples[i] = odd_multiples[i - 1];
            odd_multiples[i].add(sum.scaled, &sum.z, false);
        }
        recode(base_digits, of_base, Curve::kOddMultiples.size());
        recode(key_digits, of_key, kMultiplesOfKey);

        const auto place_of = [](int digit) {
            return static_cast<std::size_t>(std::abs(digit)) / 2;
        };
        sum.z = {};
        for (std::size_t bit = kBits + 1; bit-- > 0;) {
            if (!is_zero(sum.z)) sum.double_it();
            if (const std::int8_t digit = base_digits[bit]; digit != 0)
                sum.add(Curve::kOddMultiples[place_of(digit)], nullptr, digit < 0);
            if (const std::int8_t digit = key_digits[bit]; digit != 0) {
                const P& multiple = odd_multiples[place_of(digit)];
                sum.add(multiple.scaled, &multiple.z, digit < 0);
            }
        }
        return sum;
    }
};

}  // namespace mbedtls_tuning
