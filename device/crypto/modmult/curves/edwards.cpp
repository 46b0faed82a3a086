// edwards25519, with the constants, the formulas and the names of RFC 8032 §5.1.
#include "crypto/modmult/curves/curve25519.hpp"
#include "crypto/modmult/curves/field.hpp"
#include "crypto/modmult/curves/multiples.hpp"

namespace espbench::crypto::modmult::curve25519 {
namespace {

constexpr Number kD = kNumber<"52036cee2b6ffe738cc740797779e89800700a4d4141d8ab75eb4dca135978a3">;
constexpr Number kBaseX =
    kNumber<"216936d3cd6e53fec0a4e231fdd6dc5c692cc7609525a7b2c9562d608f25d51a">;
constexpr Number kBaseY =
    kNumber<"6666666666666666666666666666666666666666666666666666666666666658">;
constexpr Number kRootOfMinusOne =
    kNumber<"2b8324804fc1df0b2b4d00993dfbd7a72f431806ad2fe478c4ee1b274a0ea0b0">;
// (p - 5) / 8
constexpr Number kRootExponent =
    kNumber<"0ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffd">;

class Edwards : public Field {
public:
    using Point = std::array<Number, 4>;  // X, Y, Z and T.
    static constexpr Point kNeutral{kZero, kOne, kOne, kZero};

    Edwards() : Field(kPrime25519), twice_d_(sum(kD, kD)) {}

    [[nodiscard]] Point at(const Number& x, const Number& y) const {
        return {x, y, kOne, product(x, y)};
    }
    [[nodiscard]] Point base() const { return at(kBaseX, kBaseY); }

    [[nodiscard]] Point normalized(const Point& point) const {
        const Number scale = inverse(point[2]);
        return at(product(point[0], scale), product(point[1], scale));
    }

    // Only an addition reads T, so only the last doubling makes it.
    [[nodiscard]] Point doubled(Point point, std::size_t times) const {
        auto& [x, y, z, t] = point;
        while (times-- > 0) {
            const Number a = square(x);
            const Number b = square(y);
            const Number zz = square(z);
            const Number h = sum(a, b);
            const Number e = difference(h, square(sum(x, y)));
            const Number g = difference(a, b);
            const Number f = sum(sum(zz, zz), g);
            x = product(e, f);
            y = product(g, h);
            z = product(f, g);
            if (times == 0) t = product(e, h);
        }
        return point;
    }

    [[nodiscard]] Point added(const Point& left, const Point& right) const {
        return added_with(product(left[2], right[2]), left, right);
    }
    [[nodiscard]] Point added_affine(const Point& left, const Point& right) const {
        return added_with(left[2], left, right);
    }

    [[nodiscard]] Number encoded(const Point& point) const {
        auto [x, y, z, t] = normalized(point);
        y.back() |= x.front() << 31U;
        return y;
    }

    // Of the two roots it takes the other one, which negates the point.
    [[nodiscard]] std::optional<Point> decoded_and_negated(Number y) const {
        const std::uint32_t x_is_odd = bit_of(y, kBits - 1);
        y.back() &= ~kTopBit;
        if (!is_less(y, kPrime25519.value)) return std::nullopt;
        const Number yy = square(y);
        const Number u = difference(yy, kOne);
        const Number v = sum(product(kD, yy), kOne);
        Number x = product(u, power(product(u, v), kRootExponent));
        if (product(v, square(x)) != u) x = product(x, kRootOfMinusOne);
        if (product(v, square(x)) != u) return std::nullopt;
        return at(bit_of(x, 0) == x_is_odd ? difference(kZero, x) : x, y);
    }

private:
    // `zz` is the product of their Zs.
    [[nodiscard]] Point added_with(const Number& zz, const Point& left, const Point& right) const {
        const Number a = product(difference(left[1], left[0]), difference(right[1], right[0]));
        const Number b = product(sum(left[1], left[0]), sum(right[1], right[0]));
        const Number c = product(product(left[3], right[3]), twice_d_);
        const Number d = sum(zz, zz);
        const Number e = difference(b, a);
        const Number f = difference(d, c);
        const Number g = sum(d, c);
        const Number h = sum(b, a);
        return {product(e, f), product(g, h), product(f, g), product(e, h)};
    }

    Number twice_d_;
};

}  // namespace

// RFC 7748 §4.1: u = (1 + y) / (1 - y).
Number montgomery_base_multiple(const Number& scalar) {
    const Edwards curve;
    const auto [x, y, z, t] = times_base(curve, scalar);
    return curve.product(curve.sum(z, y), curve.inverse(curve.difference(z, y)));
}

Number edwards_base_multiple(const Number& scalar) {
    const Edwards curve;
    return curve.encoded(times_base(curve, scalar));
}

std::optional<Number> edwards_difference(const Number& of_base, const Number& of_key,
                                         const Number& key) {
    const Edwards curve;
    const auto negated = curve.decoded_and_negated(key);
    // Eight times a point of a small order is the neutral one, whose X is 0.
    if (!negated || curve.doubled(*negated, 3)[0] == kZero) return std::nullopt;
    return curve.encoded(public_sum(curve, of_base, of_key, *negated));
}

}  // namespace espbench::crypto::modmult::curve25519
