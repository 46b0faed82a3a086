// The four primes, with what the unit needs to know of each.
#pragma once

#include "crypto/modmult/curves/number.hpp"

namespace espbench::crypto::modmult {

struct Modulus {
    Number value;
    // The manuals' M': the negated inverse of the modulus, modulo 2^32.
    std::uint32_t m_prime;
    // The manuals' r-bar, for operands of 256 bits and of 512: 2^512 and 2^1024, reduced.
    Number r_bar;
    Number wide_r_bar;
};

// Of each curve's coordinates, and of the multiples of its base point.
extern const Modulus kPrime25519;
extern const Modulus kOrder25519;
extern const Modulus kPrimeP256;
extern const Modulus kOrderP256;

}  // namespace espbench::crypto::modmult
