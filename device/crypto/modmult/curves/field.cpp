#include "crypto/modmult/curves/field.hpp"

#include "crypto/modmult/unit/unit.hpp"

namespace espbench::crypto::modmult {

Field::Field(const Modulus& modulus) : modulus_(modulus) {
    espbench_modmult_take(modulus);
}

Field::~Field() {
    espbench_modmult_give_back();
}

Number Field::sum(const Number& left, const Number& right) const {
    Number result;
    reduce_once(result, add_words(left, right, ~Mask{}, result), modulus_.value);
    return result;
}

Number Field::difference(const Number& left, const Number& right) const {
    Number result;
    const Mask is_negative = 0U - subtract_words(left, right, result);
    add_words(result, modulus_.value, is_negative, result);
    return result;
}

Number Field::product(const Number& left, const Number& right) const {
    Number result;
    espbench_modmult_multiply(result, left, right, modulus_);
    return result;
}

Number Field::power(const Number& base, const Number& exponent) const {
    std::array<Number, 16> powers{kOne, base};
    for (std::size_t i = 2; i < powers.size(); ++i) powers[i] = product(powers[i - 1], base);
    std::size_t place = kBits / 4 - 1;
    Number result = powers[digit_of(exponent, place)];
    while (place-- > 0) {
        result = square(square(square(square(result))));
        if (const std::uint32_t digit = digit_of(exponent, place); digit != 0)
            result = product(result, powers[digit]);
    }
    return result;
}

// By Fermat's little theorem.
Number Field::inverse(const Number& number) const {
    return power(number, difference(kZero, {2}));
}

// By Horner's rule, in digits of 128 bits, which are below every modulus.
Number Field::residue(const Number& low, const Number& high) const {
    constexpr Number kRadix{0, 0, 0, 0, 1};
    const auto digit = [](const Number& number, std::size_t at) {
        return Number{number[at], number[at + 1], number[at + 2], number[at + 3]};
    };
    Number result = digit(high, 4);
    for (const Number& next : {digit(high, 0), digit(low, 4), digit(low, 0)})
        result = sum(product(result, kRadix), next);
    return result;
}

}  // namespace espbench::crypto::modmult
