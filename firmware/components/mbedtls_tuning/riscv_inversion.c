/* Modular inversion for RV32, in place of Mbed TLS 3.6.6's, which is a third of an ECDSA
 * verification there. The linker's --wrap brings the library's calls here.
 *
 * This is Niels Moller's binary algorithm. It makes seven passes over the numbers in each step
 * where the library makes about twenty. No branch or address depends on the data, provided that the
 * compiler finds a carry with no branch: it does on RISC-V, and does not on Xtensa. */
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef uint32_t Limb;
enum { kLimbBits = 32 };

/* As mbedtls_mpi_core_gcd_modinv_odd() in the library's bignum_core.h. */
typedef void Invert(Limb* gcd, Limb* inverse, const Limb* number, size_t number_limbs,
                    const Limb* modulus, size_t limbs, Limb* scratch);
Invert __real_mbedtls_mpi_core_gcd_modinv_odd, __wrap_mbedtls_mpi_core_gcd_modinv_odd;

/* All ones for 1, and zeros for 0. The compiler must not learn that, or it might branch on it. */
static inline Limb mask_of(Limb bit) {
    Limb mask = 0 - bit;
    __asm__("" : "+r"(mask));
    return mask;
}

static inline Limb is_less(const Limb* x, const Limb* y, size_t limbs) {
    Limb borrow = 0;
    for (size_t i = 0; i < limbs; ++i) borrow = (x[i] < y[i]) | (x[i] - y[i] < borrow);
    return borrow;
}

/* Swaps x and y under one mask, then takes y from x under the other. Returns the borrow. */
static inline Limb swap_and_subtract(Limb* x, Limb* y, size_t limbs, Limb swap, Limb subtract) {
    Limb borrow = 0;
    for (size_t i = 0; i < limbs; ++i) {
        const Limb change = (x[i] ^ y[i]) & swap;
        const Limb left = x[i] ^ change;
        y[i] ^= change;
        const Limb right = y[i] & subtract;
        x[i] = left - right - borrow;
        borrow = (left < right) | (left - right < borrow);
    }
    return borrow;
}

/* Adds y to x under the mask. Returns the carry. */
static inline Limb add(Limb* x, const Limb* y, size_t limbs, Limb mask) {
    Limb carry = 0;
    for (size_t i = 0; i < limbs; ++i) {
        const Limb partial = x[i] + (y[i] & mask);
        const Limb sum = partial + carry;
        carry = (partial < x[i]) | (sum < carry);
        x[i] = sum;
    }
    return carry;
}

static inline void halve(Limb* x, size_t limbs, Limb top_bit) {
    for (size_t i = limbs; i-- > 0;) {
        const Limb limb = x[i];
        x[i] = limb >> 1 | top_bit << (kLimbBits - 1);
        top_bit = limb;
    }
}

void __wrap_mbedtls_mpi_core_gcd_modinv_odd(Limb* gcd, Limb* inverse, const Limb* number,
                                            size_t number_limbs, const Limb* modulus, size_t limbs,
                                            Limb* scratch) {
    if (inverse == NULL) {
        __real_mbedtls_mpi_core_gcd_modinv_odd(gcd, NULL, number, number_limbs, modulus, limbs,
                                               scratch);
        return;
    }
    /* Throughout, b is odd, and modulo the modulus a = u * number and b = v * number. */
    Limb* const a = scratch;
    Limb* const b = gcd;
    Limb* const u = scratch + limbs;
    Limb* const v = inverse;
    if (number_limbs > limbs) number_limbs = limbs;
    memset(scratch, 0, 2 * limbs * sizeof(Limb));
    memcpy(a, number, number_limbs * sizeof(Limb)); /* First: either result may lie in its place. */
    memcpy(b, modulus, limbs * sizeof(Limb));
    memset(v, 0, limbs * sizeof(Limb));
    u[0] = 1;

    /* Each step takes a bit from a or b. When a is 0, b is the divisor. */
    for (size_t step = 0; step < (number_limbs + limbs) * kLimbBits; ++step) {
        const Limb is_odd = mask_of(a[0] & 1);
        const Limb swap = is_odd & mask_of(is_less(a, b, limbs));
        swap_and_subtract(a, b, limbs, swap, is_odd);
        halve(a, limbs, 0);
        add(u, modulus, limbs, mask_of(swap_and_subtract(u, v, limbs, swap, is_odd)));
        halve(u, limbs, add(u, modulus, limbs, mask_of(u[0] & 1)));
    }
}
