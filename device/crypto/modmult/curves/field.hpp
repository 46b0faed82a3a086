#pragma once

#include "crypto/modmult/curves/moduli.hpp"

namespace espbench::crypto::modmult {

// Arithmetic modulo a prime. It holds the unit for as long as it lives, so a task has one at a
// time. Operands and results are below the prime. Products are the unit's, and sums the core's.
class Field {
public:
    explicit Field(const Modulus& modulus);
    Field(const Field&) = delete;
    Field& operator=(const Field&) = delete;
    ~Field();

    [[nodiscard]] Number sum(const Number& left, const Number& right) const;
    [[nodiscard]] Number difference(const Number& left, const Number& right) const;
    [[nodiscard]] Number product(const Number& left, const Number& right) const;
    [[nodiscard]] Number square(const Number& number) const { return product(number, number); }
    // The exponent is any number that is no secret.
    [[nodiscard]] Number power(const Number& base, const Number& exponent) const;
    // 0 gives 0.
    [[nodiscard]] Number inverse(const Number& number) const;
    // Of any number of 512 bits.
    [[nodiscard]] Number residue(const Number& low, const Number& high = kZero) const;

private:
    const Modulus& modulus_;
};

}  // namespace espbench::crypto::modmult
