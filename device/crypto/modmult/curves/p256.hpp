// P-256. Each function holds the unit while it runs.
#pragma once

#include "crypto/modmult/curves/number.hpp"

namespace espbench::crypto::modmult::p256 {

struct Affine {
    Number x;
    Number y;
};

// For any two numbers. The other functions take only points that have passed.
bool is_on_curve(const Affine& point);

// The scalar is above 0 and below the order.
Affine base_multiple(const Number& scalar);
Affine multiple(const Number& scalar, const Affine& point);

// Whether of_base * base + of_point * point has an x that is `r` modulo the order. Nothing here is
// a secret, and `r` is below the order.
bool sum_has_x(const Number& of_base, const Number& of_point, const Affine& point, const Number& r);

}  // namespace espbench::crypto::modmult::p256
