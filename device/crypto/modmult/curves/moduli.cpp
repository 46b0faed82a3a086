#include "crypto/modmult/curves/moduli.hpp"

namespace espbench::crypto::modmult {
namespace {

consteval Number times_2_to_512(Number number, const Number& modulus) {
    for (std::size_t i = 0; i < 2 * kBits; ++i)
        reduce_once(number, add_words(number, number, ~Mask{}, number), modulus);
    return number;
}

// Each of Newton's steps doubles the bits that are right.
consteval std::uint32_t negated_inverse(std::uint32_t odd) {
    std::uint32_t inverse = 1;
    while (inverse * odd != 1) inverse *= 2 - odd * inverse;
    return 0U - inverse;
}

// Each is a constant of its own, to stay within Clang's limit of steps.
template <HexLiteral Digits>
constexpr Number kRBar = times_2_to_512(kOne, kNumber<Digits>);
template <HexLiteral Digits>
constexpr Number kWideRBar = times_2_to_512(kRBar<Digits>, kNumber<Digits>);
template <HexLiteral Digits>
constexpr Modulus kModulus{kNumber<Digits>, negated_inverse(kNumber<Digits>[0]), kRBar<Digits>,
                           kWideRBar<Digits>};

}  // namespace

// RFC 7748 §4.1, and SP 800-186 §3.2.1.3.
constinit const Modulus kPrime25519 =
    kModulus<"7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffed">;
constinit const Modulus kOrder25519 =
    kModulus<"1000000000000000000000000000000014def9dea2f79cd65812631a5cf5d3ed">;
constinit const Modulus kPrimeP256 =
    kModulus<"ffffffff00000001000000000000000000000000ffffffffffffffffffffffff">;
constinit const Modulus kOrderP256 =
    kModulus<"ffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551">;

}  // namespace espbench::crypto::modmult
