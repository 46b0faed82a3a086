/* wolfSSL's Espressif port. ESP-IDF's three switches for Mbed TLS choose its accelerators too, so
 * that a report's head is true of both libraries. */
#pragma once

#include "sdkconfig.h"

#define WOLFSSL_ESPIDF
#define WOLFSSL_ESP32

/* The port has drivers for these chips alone. */
#if defined(CONFIG_IDF_TARGET_ESP32) || defined(CONFIG_IDF_TARGET_ESP32S2) ||   \
    defined(CONFIG_IDF_TARGET_ESP32S3) || defined(CONFIG_IDF_TARGET_ESP32C2) || \
    defined(CONFIG_IDF_TARGET_ESP32C3) || defined(CONFIG_IDF_TARGET_ESP32C6)
#if defined(CONFIG_MBEDTLS_HARDWARE_AES)
#define ESPBENCH_WOLFSSL_HARDWARE_AES
#endif
#if defined(CONFIG_MBEDTLS_HARDWARE_SHA)
#define ESPBENCH_WOLFSSL_HARDWARE_SHA
#endif
#if defined(CONFIG_MBEDTLS_HARDWARE_MPI)
#define ESPBENCH_WOLFSSL_HARDWARE_MPI
#endif
#endif

#if !defined(ESPBENCH_WOLFSSL_HARDWARE_AES)
#define NO_WOLFSSL_ESP32_CRYPT_AES
#endif

#if !defined(ESPBENCH_WOLFSSL_HARDWARE_SHA)
#define NO_WOLFSSL_ESP32_CRYPT_HASH
#endif
#if defined(CONFIG_IDF_TARGET_ESP32)
#define NO_WOLFSSL_ESP32_CRYPT_HASH_SHA224
#endif
#if !defined(CONFIG_SOC_SHA_SUPPORT_SHA512)
#define NO_WOLFSSL_ESP32_CRYPT_HASH_SHA384
#define NO_WOLFSSL_ESP32_CRYPT_HASH_SHA512
#endif

#if defined(ESPBENCH_WOLFSSL_HARDWARE_MPI)
#define ESP32_USE_RSA_PRIMITIVE
/* As in wolfSSL's examples: how long to wait for the unit, and the least sizes that it is given. */
#define ESP_RSA_TIMEOUT_CNT 0xFF0000
#if defined(CONFIG_IDF_TARGET_ESP32)
#define ESP_RSA_EXPT_XBITS 32
#define ESP_RSA_MULM_BITS 16
#endif
#else
#define NO_WOLFSSL_ESP32_CRYPT_RSA_PRI
#endif

#if !defined(ESPBENCH_WOLFSSL_HARDWARE_AES) && !defined(ESPBENCH_WOLFSSL_HARDWARE_SHA) && \
    !defined(ESPBENCH_WOLFSSL_HARDWARE_MPI)
#define NO_ESP32_CRYPT
#endif
