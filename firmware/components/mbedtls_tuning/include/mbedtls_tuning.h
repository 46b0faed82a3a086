/* Settings of Mbed TLS 3.6 that ESP-IDF has no menu for. To use them in your own project, copy this
 * component into its components/ folder. */
#pragma once

#include "sdkconfig.h"

#if defined(CONFIG_MBEDTLS_TUNING_EVEREST)
#define MBEDTLS_ECDH_VARIANT_EVEREST_ENABLED
#endif

#if defined(CONFIG_MBEDTLS_TUNING_P256M)
#define MBEDTLS_PSA_P256M_DRIVER_ENABLED
#endif

#if defined(CONFIG_MBEDTLS_TUNING_GCM_LARGE_TABLE)
#define MBEDTLS_GCM_LARGE_TABLE
#endif

#if defined(CONFIG_MBEDTLS_TUNING_RISCV_MULTIPLY) && defined(__riscv_mul) && __riscv_xlen == 32
#include "riscv_multiply.h"
#endif

#if defined(CONFIG_MBEDTLS_TUNING_RISCV_INVERSION) && defined(__riscv)
#define MBEDTLS_RISCV_INVERSION /* For reports. replacements.cmake does the work. */
#endif

#define MBEDTLS_ECP_WINDOW_SIZE CONFIG_MBEDTLS_TUNING_ECP_WINDOW_SIZE
#define MBEDTLS_MPI_WINDOW_SIZE CONFIG_MBEDTLS_TUNING_MPI_WINDOW_SIZE
