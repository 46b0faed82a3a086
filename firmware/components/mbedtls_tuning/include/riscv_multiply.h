/* The inner loop of Mbed TLS's big-number multiplication, for RV32IM. The library's bn_mul.h takes
 * these macros in place of its portable C. Each step does (c, *d) = *s * b + *d + c and advances s
 * and d. No branch or address depends on the data.
 *
 * The sum cannot overflow: (2^32 - 1)^2 + 2 (2^32 - 1) = 2^64 - 1. */
#pragma once

#define MBEDTLS_RISCV_MULTIPLY

/* clang-format off */
#define RISCV_MULADDC_LIMB(offset)          \
    "lw    %[high], " #offset "(%[s])\n"    \
    "lw    %[old], " #offset "(%[d])\n"     \
    "mul   %[low], %[high], %[b]\n"         \
    "mulhu %[high], %[high], %[b]\n"        \
    "add   %[low], %[low], %[c]\n"          \
    "sltu  %[c], %[low], %[c]\n"            \
    "add   %[low], %[low], %[old]\n"        \
    "sltu  %[old], %[low], %[old]\n"        \
    "sw    %[low], " #offset "(%[d])\n"     \
    "add   %[c], %[c], %[high]\n"           \
    "add   %[c], %[c], %[old]\n"

#define RISCV_MULADDC(code, limbs)                                                  \
    {                                                                               \
        mbedtls_mpi_uint low, high, old;                                            \
        __asm__ volatile(code                                                       \
                : [c] "+&r"(c), [low] "=&r"(low), [high] "=&r"(high), [old] "=&r"(old) \
                : [s] "r"(s), [d] "r"(d), [b] "r"(b)                                \
                : "memory");                                                        \
        s += (limbs);                                                               \
        d += (limbs);                                                               \
    }

#define MULADDC_X1_INIT
#define MULADDC_X1_CORE RISCV_MULADDC(RISCV_MULADDC_LIMB(0), 1)
#define MULADDC_X1_STOP

#define MULADDC_X8_INIT
#define MULADDC_X8_CORE                                                             \
    RISCV_MULADDC(RISCV_MULADDC_LIMB(0) RISCV_MULADDC_LIMB(4) RISCV_MULADDC_LIMB(8) \
                  RISCV_MULADDC_LIMB(12) RISCV_MULADDC_LIMB(16) RISCV_MULADDC_LIMB(20) \
                  RISCV_MULADDC_LIMB(24) RISCV_MULADDC_LIMB(28), 8)
#define MULADDC_X8_STOP
/* clang-format on */
