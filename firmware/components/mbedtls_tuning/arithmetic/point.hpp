// Points of a curve y^2 = x^3 - 3x + b of prime order.
#pragma once

#include "field.hpp"

namespace mbedtls_tuning {

template <std::size_t N>
struct AffinePoint {
    Number<N> x;
    Number<N> y;
};

// In Jacobian coordinates: it stands for (x / z^2, y / z^3), or for infinity if z is 0.
template <class Curve>
struct Point {
    using F = Field<Curve>;
    using Element = typename F::Element;
    using Affine = AffinePoint<F::kWords>;

    static bool is_on_curve(const Affine& point) {
        Element left;
        Element right;
        F::square(right, point.x);
        F::subtract(right, right, F::from({3}));
        F::multiply(right, right, point.x);
        F::add(right, right, F::from(Curve::kB));
        F::square(left, point.y);
        return left == right;
    }

    // The usual formulas with z halved, which spares their small multiples. No point has y = 0, and
    // infinity keeps its z of 0.
    [[gnu::noinline]] void double_it() {
        Element slope;  // 3/2 (x^2 - z^4)
        Element other;
        F::square(other, z);
        F::add(slope, scaled.x, other);
        F::subtract(other, scaled.x, other);
        F::multiply(slope, slope, other);
        other = slope;
        F::halve(other);
        F::add(slope, slope, other);

        auto& [x, y] = scaled;
        F::multiply(z, z, y);
        F::square(y, y);
        F::multiply(other, x, y);
        F::square(y, y);
        F::square(x, slope);
        F::subtract(x, x, other);
        F::subtract(x, x, other);
        F::subtract(other, other, x);
        F::multiply(other, other, slope);
        F::subtract(y, other, y);
    }

    // Adds a point that is not infinity, or its negative. With no `its_z`, that is 1.
    [[gnu::noinline]] void add(const Affine& other, const Element* its_z, bool is_negated) {
        auto& [x, y] = scaled;
        if (is_zero(z)) {
            scaled = other;
            if (is_negated) F::subtract(y, {}, y);
            z = its_z != nullptr ? *its_z : F::from({1});
            return;
        }
        Affine step = other;
        if (is_negated) F::subtract(step.y, {}, step.y);
        scale(step, z);
        if (its_z != nullptr) {
            scale(scaled, *its_z);
            F::multiply(z, z, *its_z);
        }
        // Both now have the same z.
        auto& [run, rise] = step;
        F::subtract(run, run, x);
        F::subtract(rise, rise, y);
        if (is_zero(run) && is_zero(rise)) return double_it();

        F::multiply(z, z, run);  // 0 if the points cancel.
        Element moved_x;
        F::square(moved_x, run);
        F::multiply(run, run, moved_x);
        F::multiply(moved_x, moved_x, x);
        F::multiply(y, y, run);
        F::square(x, rise);
        F::subtract(x, x, run);
        F::subtract(x, x, moved_x);
        F::subtract(x, x, moved_x);
        F::subtract(moved_x, moved_x, x);
        F::multiply(moved_x, moved_x, rise);
        F::subtract(y, moved_x, y);
    }

    // `number` must be below p.
    [[nodiscard]] bool has_x(const Number<F::kWords>& number) const {
        Element expected;
        F::square(expected, z);
        F::multiply(expected, expected, F::from(number));
        return !is_zero(z) && expected == scaled.x;
    }

    Affine scaled;
    Element z;

private:
    static void scale(Affine& point, const Element& factor) {
        Element power;
        F::square(power, factor);
        F::multiply(point.x, point.x, power);
        F::multiply(power, power, factor);
        F::multiply(point.y, point.y, power);
    }
};

}  // namespace mbedtls_tuning
