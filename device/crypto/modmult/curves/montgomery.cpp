// The ladder of RFC 7748 §5, with its names.
#include "crypto/modmult/curves/curve25519.hpp"
#include "crypto/modmult/curves/field.hpp"

namespace espbench::crypto::modmult::curve25519 {

Number montgomery_multiple(const Number& scalar, Number u) {
    constexpr Number kA24{121665};
    const Field field(kPrime25519);
    u.back() &= ~kTopBit;
    const Number x1 = field.residue(u);
    Number x2 = kOne;
    Number z2 = kZero;
    Number x3 = x1;
    Number z3 = kOne;
    // A clamped scalar's last bit is 0, so the ladder ends unswapped.
    for (std::size_t place = kBits - 1; place-- > 0;) {
        const Mask swap = 0U - (bit_of(scalar, place) ^ bit_of(scalar, place + 1));
        swap_if(swap, x2, x3);
        swap_if(swap, z2, z3);
        const Number a = field.sum(x2, z2);
        const Number b = field.difference(x2, z2);
        const Number aa = field.square(a);
        const Number bb = field.square(b);
        const Number e = field.difference(aa, bb);
        const Number da = field.product(field.difference(x3, z3), a);
        const Number cb = field.product(field.sum(x3, z3), b);
        x3 = field.square(field.sum(da, cb));
        z3 = field.product(x1, field.square(field.difference(da, cb)));
        x2 = field.product(aa, bb);
        z2 = field.product(e, field.sum(aa, field.product(kA24, e)));
    }
    return field.product(x2, field.inverse(z2));
}

}  // namespace espbench::crypto::modmult::curve25519
