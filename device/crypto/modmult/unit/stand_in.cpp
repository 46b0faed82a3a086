// For the PC and rv32: what MODMULT computes, in software. Its own time says nothing of the unit's.
// It takes the unit's two Montgomery products, so that a wrong M' or r-bar gives a wrong answer.
#include <cassert>

#include "crypto/modmult/unit/unit.hpp"

namespace espbench::crypto::modmult {
namespace {

const Modulus* loaded = nullptr;

// left * right / 2^256, a word of `right` at a time.
Number montgomery_product(const Number& left, const Number& right, const Modulus& modulus) {
    Number sum{};
    std::uint64_t top = 0;
    for (const std::uint32_t word : right) {
        std::uint64_t product = std::uint64_t{left[0]} * word + sum[0];
        const std::uint32_t times = static_cast<std::uint32_t>(product) * modulus.m_prime;
        std::uint64_t reduced =
            std::uint64_t{modulus.value[0]} * times + static_cast<std::uint32_t>(product);
#pragma GCC unroll 8
        for (std::size_t i = 1; i < kWords; ++i) {
            product = std::uint64_t{left[i]} * word + sum[i] + (product >> 32U);
            reduced = std::uint64_t{modulus.value[i]} * times +
                      static_cast<std::uint32_t>(product) + (reduced >> 32U);
            sum[i - 1] = static_cast<std::uint32_t>(reduced);
        }
        top += (product >> 32U) + (reduced >> 32U);
        sum.back() = static_cast<std::uint32_t>(top);
        top >>= 32U;
    }
    reduce_once(sum, static_cast<std::uint32_t>(top), modulus.value);
    return sum;
}

}  // namespace

std::string_view unit_name() {
    return "(software stand-in)";
}

Status check_unit() {
    return {};
}

// The assertions catch what would hang a chip, or go beyond its manual.
void espbench_modmult_take(const Modulus& modulus) {
    assert(loaded == nullptr);
    loaded = &modulus;
}

void espbench_modmult_give_back() {
    loaded = nullptr;
}

void espbench_modmult_multiply(Number& product, const Number& left, const Number& right,
                               const Modulus& modulus) {
    assert(loaded == &modulus && is_less(left, modulus.value) && is_less(right, modulus.value));
    product = montgomery_product(montgomery_product(left, modulus.r_bar, modulus), right, modulus);
}

}  // namespace espbench::crypto::modmult
