// The curve P-256, from NIST SP 800-186.
#pragma once

#include "point.hpp"

namespace mbedtls_tuning {

struct P256 {
    // 2^256 - 2^224 + 2^192 + 2^96 - 1
    static constexpr Number<8> kPrime{0xffffffff, 0xffffffff, 0xffffffff, 0x00000000,
                                      0x00000000, 0x00000000, 0x00000001, 0xffffffff};
    static constexpr std::array<Term, 4> kTerms{{{3, 1}, {6, 1}, {7, -1}, {8, 1}}};
    static constexpr Number<8> kRSquared{0x00000003, 0x00000000, 0xffffffff, 0xfffffffb,
                                         0xfffffffe, 0xffffffff, 0xfffffffd, 0x00000004};
    static constexpr Number<8> kOrder{0xfc632551, 0xf3b9cac2, 0xa7179e84, 0xbce6faad,
                                      0xffffffff, 0xffffffff, 0x00000000, 0xffffffff};
    static constexpr Number<8> kB{0x27d2604b, 0x3bce3c3e, 0xcc53b0f6, 0x651d06b0,
                                  0x769886bc, 0xb3ebbd55, 0xaa3a93e7, 0x5ac635d8};

    // G, 3G, 5G and so on, as elements of the field.
    static const std::array<AffinePoint<8>, 32> kOddMultiples;
};

}  // namespace mbedtls_tuning
