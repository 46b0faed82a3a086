/* The "stock" profile outside ESP-IDF: what turns Mbed TLS's own defaults into those of ESP-IDF 5.5
 * (components/mbedtls/Kconfig), plus the algorithms that the suite needs and the checking of dates.
 * firmware/sdkconfig.defaults asks ESP-IDF for the same. */
#pragma once

#define MBEDTLS_AES_ROM_TABLES
#define MBEDTLS_DEPRECATED_REMOVED
#define MBEDTLS_ECP_FIXED_POINT_OPTIM 0
#define MBEDTLS_PLATFORM_MEMORY
#define MBEDTLS_SSL_IN_CONTENT_LEN 16384
#define MBEDTLS_SSL_OUT_CONTENT_LEN 4096

/* Entropy comes from the port. */
#define MBEDTLS_ENTROPY_HARDWARE_ALT
#define MBEDTLS_NO_PLATFORM_ENTROPY

/* A PC runs the AES that a chip without an accelerator does, and not its own instructions. */
#undef MBEDTLS_AESCE_C
#undef MBEDTLS_AESNI_C
#undef MBEDTLS_PADLOCK_C

/* Off in ESP-IDF. */
#undef MBEDTLS_CAMELLIA_C
#undef MBEDTLS_DEBUG_C
#undef MBEDTLS_DES_C
#undef MBEDTLS_ECJPAKE_C
#undef MBEDTLS_ECP_DP_CURVE448_ENABLED
#undef MBEDTLS_NIST_KW_C
#undef MBEDTLS_RIPEMD160_C
#undef MBEDTLS_SSL_CONTEXT_SERIALIZATION
#undef MBEDTLS_SSL_DTLS_CONNECTION_ID
#undef MBEDTLS_SSL_DTLS_CONNECTION_ID_COMPAT

/* These need an operating system. */
#undef MBEDTLS_FS_IO
#undef MBEDTLS_NET_C
#undef MBEDTLS_PSA_CRYPTO_STORAGE_C
#undef MBEDTLS_PSA_ITS_FILE_C
#undef MBEDTLS_TIMING_C
