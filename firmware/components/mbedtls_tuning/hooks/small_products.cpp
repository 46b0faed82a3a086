// ESP-IDF starts the MPI unit for every product, which for a small one takes longer than the
// product does in software. Those go to Mbed TLS's own multiplication, so no arithmetic here meets
// a secret.
#include <algorithm>
#include <array>
#include <functional>

#include "library.hpp"

extern "C" {
decltype(mbedtls_mpi_mul_mpi) mbedtls_stock_mpi_mul_mpi;

// From the library's bignum_core.h.
void mbedtls_mpi_core_mul(mbedtls_mpi_uint* product, const mbedtls_mpi_uint* left,
                          size_t left_limbs, const mbedtls_mpi_uint* right, size_t right_limbs);
}

namespace {

// The unit wins beyond these. Its driver is slower on the Xtensa chips.
#if defined(__XTENSA__)
constexpr size_t kLongestSquare = 12;
#else
constexpr size_t kLongestSquare = 8;
#endif
// The unit pads the shorter factor to the longer's length.
constexpr size_t kWidestStrip = 2;

size_t limbs_in(const mbedtls_mpi& number) {
    size_t limbs = number.n;
    while (limbs > 0 && number.p[limbs - 1] == 0) --limbs;
    return limbs;
}

// ESP-IDF cuts a long product into parts, whose factors are views of the product's own limbs.
bool is_view_of(const mbedtls_mpi& product, const mbedtls_mpi& factor) {
    constexpr std::less<const mbedtls_mpi_uint*> kIsBefore;
    return &factor != &product && kIsBefore(factor.p, product.p + product.n) &&
           kIsBefore(product.p, factor.p + factor.n);
}

}  // namespace

int mbedtls_mpi_mul_mpi(mbedtls_mpi* product, const mbedtls_mpi* left, const mbedtls_mpi* right) {
    size_t longer = limbs_in(*left);
    size_t shorter = limbs_in(*right);
    if (longer < shorter) {
        std::swap(left, right);
        std::swap(longer, shorter);
    }
    const bool is_in_place = product == left || product == right;
    if (shorter == 0 || (longer > kLongestSquare && (shorter > kWidestStrip || is_in_place)) ||
        is_view_of(*product, *left) || is_view_of(*product, *right))
        return mbedtls_stock_mpi_mul_mpi(product, left, right);

    const size_t limbs = longer + shorter;
    if (const int code = mbedtls_mpi_grow(product, limbs); code != 0) return code;
    std::array<mbedtls_mpi_uint, 2 * kLongestSquare> room;
    mbedtls_mpi_core_mul(is_in_place ? room.data() : product->p, left->p, longer, right->p,
                         shorter);
    if (is_in_place) {
        std::copy_n(room.begin(), limbs, product->p);
        mbedtls_platform_zeroize(room.data(), limbs * sizeof room[0]);
    }
    std::fill(product->p + limbs, product->p + product->n, 0);
    product->s = left->s == right->s ? 1 : -1;
    return 0;
}
