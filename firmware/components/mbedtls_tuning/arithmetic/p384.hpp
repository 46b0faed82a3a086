// The curve P-384, from NIST SP 800-186.
#pragma once

#include "point.hpp"

namespace mbedtls_tuning {

struct P384 {
    // 2^384 - 2^128 - 2^96 + 2^32 - 1
    static constexpr Number<12> kPrime{0xffffffff, 0x00000000, 0x00000000, 0xffffffff,
                                       0xfffffffe, 0xffffffff, 0xffffffff, 0xffffffff,
                                       0xffffffff, 0xffffffff, 0xffffffff, 0xffffffff};
    static constexpr std::array<Term, 4> kTerms{{{1, 1}, {3, -1}, {4, -1}, {12, 1}}};
    static constexpr Number<12> kRSquared{0x00000001, 0xfffffffe, 0x00000000, 0x00000002,
                                          0x00000000, 0xfffffffe, 0x00000000, 0x00000002,
                                          0x00000001, 0x00000000, 0x00000000, 0x00000000};
    static constexpr Number<12> kOrder{0xccc52973, 0xecec196a, 0x48b0a77a, 0x581a0db2,
                                       0xf4372ddf, 0xc7634d81, 0xffffffff, 0xffffffff,
                                       0xffffffff, 0xffffffff, 0xffffffff, 0xffffffff};
    static constexpr Number<12> kB{0xd3ec2aef, 0x2a85c8ed, 0x8a2ed19d, 0xc656398d,
                                   0x5013875a, 0x0314088f, 0xfe814112, 0x181d9c6e,
                                   0xe3f82d19, 0x988e056b, 0xe23ee7e4, 0xb3312fa7};

    // G, 3G, 5G and so on, as elements of the field.
    static const std::array<AffinePoint<12>, 32> kOddMultiples;
};

}  // namespace mbedtls_tuning
