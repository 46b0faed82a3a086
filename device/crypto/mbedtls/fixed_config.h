/* The settings of Mbed TLS outside ESP-IDF that no option changes. cmake/profiles.cmake writes the
 * others. */
#pragma once

/* As in ESP-IDF 5.5's esp_config.h. */
#define MBEDTLS_AES_ROM_TABLES
#define MBEDTLS_DEPRECATED_REMOVED
#define MBEDTLS_PLATFORM_MEMORY
#undef MBEDTLS_ECP_DP_CURVE448_ENABLED
#undef MBEDTLS_SSL_DTLS_CONNECTION_ID_COMPAT

/* Entropy comes from the port. */
#define MBEDTLS_ENTROPY_HARDWARE_ALT
#define MBEDTLS_NO_PLATFORM_ENTROPY

/* A PC runs the AES that a chip without an accelerator does, and not its own instructions. */
#undef MBEDTLS_AESCE_C
#undef MBEDTLS_AESNI_C
#undef MBEDTLS_PADLOCK_C

/* These need an operating system. */
#undef MBEDTLS_FS_IO
#undef MBEDTLS_NET_C
#undef MBEDTLS_PSA_CRYPTO_STORAGE_C
#undef MBEDTLS_PSA_ITS_FILE_C
#undef MBEDTLS_TIMING_C
