/* Comes first in each of libsodium's files. These two functions choose by a bit of the secret, with
 * a mask. A compiler that learns from their callers that it is 0 or 1 may branch on it instead, as
 * GCC 14 does at -O2 on RISC-V. So they are compiled as if their callers were unknown. */
#pragma once

#include <stdint.h>

#if __has_attribute(noipa)
#define MBEDTLS_TUNING_OPAQUE __attribute__((noipa))
#else
#define MBEDTLS_TUNING_OPAQUE __attribute__((noinline, used))
#endif

MBEDTLS_TUNING_OPAQUE static void fe25519_cmov(int32_t f[10], const int32_t g[10], unsigned int b);
MBEDTLS_TUNING_OPAQUE static void fe25519_cswap(int32_t f[10], int32_t g[10], unsigned int b);
