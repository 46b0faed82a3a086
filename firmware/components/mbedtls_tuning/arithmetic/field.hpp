// Arithmetic modulo a curve's prime p. An element is always below p, and stands for itself over R,
// which is 2 to the power of its bits. A result may take the place of an operand.
#pragma once

#include "number.hpp"

namespace mbedtls_tuning {

// Plus or minus a power of 2^32. The prime of each curve is four of these, less 1.
struct Term {
    std::size_t word;
    int sign;
};

template <class Curve>
class Field {
public:
    static constexpr std::size_t kWords = Curve::kPrime.size();
    using Element = Number<kWords>;

    [[gnu::noinline]] static void add(Element& sum, const Element& left, const Element& right) {
        settle(sum, mbedtls_tuning::add(sum, left, right));
    }

    [[gnu::noinline]] static void subtract(Element& difference, const Element& left,
                                           const Element& right) {
        if (mbedtls_tuning::subtract(difference, left, right) != 0) add_prime<1>(difference);
    }

    [[gnu::noinline]] static void halve(Element& element) {
        shift_down(element, 1, element[0] % 2 == 0 ? 0 : add_prime<1>(element));
    }

    [[gnu::noinline]] static void multiply(Element& product, const Element& left,
                                           const Element& right) {
        Number<2 * kWords> wide;
        mbedtls_tuning::multiply(wide, left, right);
        reduce(product, wide);
    }

    [[gnu::noinline]] static void square(Element& product, const Element& element) {
        Number<2 * kWords> wide;
        mbedtls_tuning::square(wide, element);
        reduce(product, wide);
    }

    // `number` must be below p.
    static Element from(const Number<kWords>& number) {
        Element element;
        multiply(element, number, Curve::kRSquared);
        return element;
    }

private:
    // Adds or subtracts p, modulo R. Returns what is carried out.
    template <int Sign>
    [[gnu::noinline]] static Word add_prime(Element& element) {
        Word carry = Sign > 0 ? 0 : 1;
#pragma GCC unroll 12
        for (std::size_t i = 0; i < kWords; ++i) {
            const Word word = Sign > 0 ? Curve::kPrime[i] : ~Curve::kPrime[i];
            const Word before = element[i];
            element[i] = before + word + carry;
            // Most of the words are all zeros or all ones, for which the carry is simpler.
            carry =
                word == ~Word{0} ? Word{(before | carry) != 0} : Word{element[i] < word + carry};
        }
        return carry;
    }

    // Brings a number from below 2p to below p. `carry` is its bit above the words.
    [[gnu::always_inline]] static void settle(Element& element, Word carry) {
        if (carry != 0 ||
            (element.back() == Curve::kPrime.back() && !is_less(element, Curve::kPrime)))
            add_prime<-1>(element);
    }
    static_assert(Curve::kPrime.back() == ~Word{0},
                  "settle() takes a lower top word to be below p");

    // Montgomery's reduction. As p's lowest word is -1, the multiple of p that clears a word is
    // that word itself, and adding it takes no multiplication.
    [[gnu::noinline]] static void reduce(Element& result, const Number<2 * kWords>& wide) {
        Element multiple;
        std::int64_t column = 0;
#pragma GCC unroll 24
        for (std::size_t i = 0; i < 2 * kWords; ++i) {
            column += wide[i];
#pragma GCC unroll 4
            for (const Term& term : Curve::kTerms) {
                if (i >= term.word && i - term.word < kWords)
                    column += term.sign * std::int64_t{multiple[i - term.word]};
            }
            (i < kWords ? multiple[i] : result[i - kWords]) = static_cast<Word>(column);
            column >>= kWordBits;
        }
        settle(result, static_cast<Word>(column));
    }
};

}  // namespace mbedtls_tuning
