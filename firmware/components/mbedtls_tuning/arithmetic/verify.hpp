// What the hooks call. It knows nothing of Mbed TLS, and allocates nothing.
#pragma once

#include <cstdint>
#include <span>

#include "words.hpp"

namespace mbedtls_tuning {

// Each number has the 32 or 48 bytes of its curve, the highest first. The digest has any length.
struct SignedDigest {
    const std::uint8_t* key_x;
    const std::uint8_t* key_y;
    const std::uint8_t* r;
    const std::uint8_t* s;
    std::span<const std::uint8_t> digest;
};

// In words, for a curve whose numbers have that many bytes: 1,284 or 1,924 bytes.
constexpr std::size_t scratch_for_ecdsa(std::size_t bytes) {
    return 10 * bytes + 1;
}

// Whether the key is a point of the curve, and (r, s) is its ECDSA signature of the digest.
extern "C" bool mbedtls_tuning_verify_p256(const SignedDigest& input, Word* scratch);
extern "C" bool mbedtls_tuning_verify_p384(const SignedDigest& input, Word* scratch);

// An RSA key whose exponent is 2^squarings + 1, as 3, 17 and 65537 are.
struct RsaKey {
    Modulus modulus;
    unsigned squarings;
};

// Each takes three times the modulus's words as `scratch`.
// Raises a number of the modulus's length. Returns false unless it is below the modulus.
bool raise_to_exponent(const RsaKey& key, const std::uint8_t* input, std::uint8_t* output,
                       Word* scratch);
// R^2 modulo the modulus, which the MPI unit needs. It is returned at the start of `scratch`.
void find_r_squared(const Modulus& modulus, Word* scratch);

}  // namespace mbedtls_tuning
