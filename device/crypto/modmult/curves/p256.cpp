// In Jacobian coordinates: x = X / Z^2 and y = Y / Z^3. The constants are SP 800-186's.
#include "crypto/modmult/curves/p256.hpp"

#include "crypto/modmult/curves/field.hpp"
#include "crypto/modmult/curves/multiples.hpp"

namespace espbench::crypto::modmult::p256 {
namespace {

constexpr Number kB = kNumber<"5ac635d8aa3a93e7b3ebbd55769886bc651d06b0cc53b0f63bce3c3e27d2604b">;
constexpr Affine kBase{kNumber<"6b17d1f2e12c4247f8bce6e563a440f277037d812deb33a0f4a13945d898c296">,
                       kNumber<"4fe342e2fe1a7f9b8ee7eb4a7c0f9e162bce33576b315ececbb6406837bf51f5">};

class Jacobian : public Field {
public:
    using Point = std::array<Number, 3>;
    static constexpr Point kNeutral{kOne, kOne, kZero};

    Jacobian() : Field(kPrimeP256) {}

    static Point at(const Affine& point) { return {point.x, point.y, kOne}; }
    static Point base() { return at(kBase); }

    [[nodiscard]] Affine affine(const Point& point) const {
        const Number scale = inverse(point[2]);
        const Number squared = square(scale);
        return {product(point[0], squared), product(point[1], product(squared, scale))};
    }
    [[nodiscard]] Point normalized(const Point& point) const { return at(affine(point)); }

    // The curve's a is -3, so the slope's 3X^2 + aZ^4 is one product.
    [[nodiscard]] Point doubled(Point point, std::size_t times) const {
        auto& [x, y, z] = point;
        while (times-- > 0) {
            const Number zz = square(z);
            const Number third = product(difference(x, zz), sum(x, zz));
            const Number slope = sum(sum(third, third), third);
            const Number y2 = sum(y, y);
            const Number yy2 = product(y, y2);
            const Number yy4 = sum(yy2, yy2);
            const Number xyy4 = product(x, yy4);
            z = product(y2, z);
            x = difference(difference(square(slope), xyy4), xyy4);
            y = difference(product(slope, difference(xyy4, x)), product(yy2, yy4));
        }
        return point;
    }

    [[nodiscard]] Point added(const Point& left, const Point& right) const {
        const Number& z = right[2];
        const Number zz = square(z);
        return added_with(
            {product(left[0], zz), product(left[1], product(zz, z)), product(left[2], z)}, left,
            right);
    }
    [[nodiscard]] Point added_affine(const Point& left, const Point& right) const {
        return added_with(left, left, right);
    }

private:
    // `scaled` is the left point, with the product of both Zs for its own.
    [[nodiscard]] Point added_with(const Point& scaled, const Point& left,
                                   const Point& right) const {
        const Number zz = square(left[2]);
        const Number run = difference(product(right[0], zz), scaled[0]);
        const Number rise = difference(product(right[1], product(zz, left[2])), scaled[1]);
        const Mask left_is_neutral = mask_if_zero(left[2]);
        const Mask right_is_neutral = mask_if_zero(right[2]);
        // Equal points have no chord. A random scalar all but never leads here.
        if ((mask_if_zero(run) & mask_if_zero(rise) & ~left_is_neutral & ~right_is_neutral) != 0)
            return doubled(left, 1);

        const Number squared = square(run);
        const Number cubed = product(squared, run);
        const Number v = product(scaled[0], squared);
        const Number x = difference(difference(difference(square(rise), cubed), v), v);
        Point result{x, difference(product(rise, difference(v, x)), product(scaled[1], cubed)),
                     product(scaled[2], run)};
        copy_if(left_is_neutral, right, result);
        copy_if(right_is_neutral, left, result);
        return result;
    }
};

}  // namespace

// y^2 = (x^2 - 3) x + b
bool is_on_curve(const Affine& point) {
    const auto& [x, y] = point;
    if (!is_less(x, kPrimeP256.value) || !is_less(y, kPrimeP256.value)) return false;
    const Field field(kPrimeP256);
    return field.square(y) ==
           field.sum(field.product(field.difference(field.square(x), {3}), x), kB);
}

Affine base_multiple(const Number& scalar) {
    const Jacobian curve;
    return curve.affine(times_base(curve, scalar));
}

Affine multiple(const Number& scalar, const Affine& point) {
    const Jacobian curve;
    return curve.affine(times_point(curve, scalar, Jacobian::at(point)));
}

// Scaling `r` spares an inversion. The prime is above the order, so x may also be r + order.
bool sum_has_x(const Number& of_base, const Number& of_point, const Affine& point,
               const Number& r) {
    const Jacobian curve;
    const auto [x, y, z] = public_sum(curve, of_base, of_point, Jacobian::at(point));
    if (z == kZero) return false;
    const Number zz = curve.square(z);
    if (curve.product(r, zz) == x) return true;
    Number wrapped;
    return add_words(r, kOrderP256.value, ~Mask{}, wrapped) == 0 &&
           is_less(wrapped, kPrimeP256.value) && curve.product(wrapped, zz) == x;
}

}  // namespace espbench::crypto::modmult::p256
