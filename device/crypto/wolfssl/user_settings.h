/* How wolfSSL is built, on every target. The stock profile follows the user_settings.h of wolfSSL's
 * ESP-IDF examples, plus what the suite needs. It leaves out their RSA_LOW_MEM, which signs without
 * the Chinese remainder theorem, and their debugging of allocations and of the accelerators. */
#pragma once

/* Fast math is the only kind that the Espressif port accelerates. */
#define USE_FAST_MATH
#define FP_MAX_BITS 8192
#define WOLFSSL_PUBLIC_MP
#define WOLFSSL_SMALL_STACK
#define SINGLE_THREADED
#define NO_FILESYSTEM
#define WOLFSSL_ASN_TEMPLATE

#if defined(ESPBENCH_WOLFSSL_TUNED)
#define WOLFSSL_HAVE_SP_ECC
#define WOLFSSL_SP_384
#define GCM_TABLE_4BIT
#endif

/* Algorithms. Not HAVE_AES_ECB: in 5.9.2 it runs the software rounds on a key that was set for the
 * AES unit, and so ECB, CTR, XTS and GCM give wrong answers on a chip. */
#define HAVE_AESCCM
#define HAVE_AESGCM
#define WOLFSSL_AES_CFB
#define WOLFSSL_AES_COUNTER
#define WOLFSSL_AES_DIRECT
#define WOLFSSL_AES_XTS
#define WOLFSSL_CMAC
#define HAVE_CHACHA
#define HAVE_POLY1305
#define HAVE_HKDF
#define WOLFSSL_SHA224
#define WOLFSSL_SHA384
#define WOLFSSL_SHA512
#define WOLFSSL_SHA3
#define WOLFSSL_SHAKE128
#define WOLFSSL_SHAKE256
#define WC_RSA_PSS
#define WOLFSSL_KEY_GEN
#define HAVE_DH
#define HAVE_FFDHE_2048
#define WOLFSSL_DH_EXTRA
#define HAVE_ECC
#define HAVE_ECC_BRAINPOOL
#define HAVE_ECC_KOBLITZ
#define WOLFSSL_CUSTOM_CURVES
#define HAVE_CURVE25519
#define HAVE_ED25519
#define WOLFSSL_HAVE_MLKEM
#define WOLFSSL_NO_ML_KEM_512
#define WOLFSSL_NO_ML_KEM_1024
#define WOLFSSL_HAVE_MLDSA
#define WOLFSSL_NO_ML_DSA_65
#define WOLFSSL_NO_ML_DSA_87
#define WOLFSSL_BASE64_ENCODE
#define NO_DES3
#define NO_DSA
#define NO_MD4
#define NO_RC4

/* A TLS client that does what Mbed TLS does in ESP-IDF. */
#define NO_WOLFSSL_SERVER
#define NO_OLD_TLS
#define WOLFSSL_TLS13
#define HAVE_TLS_EXTENSIONS
#define HAVE_SUPPORTED_CURVES
#define HAVE_SNI
#define HAVE_EXTENDED_MASTER
#define HAVE_ENCRYPT_THEN_MAC
#define HAVE_SERVER_RENEGOTIATION_INFO
#define HAVE_KEYING_MATERIAL
#define KEEP_PEER_CERT
#define WOLFSSL_IP_ALT_NAME
#define WOLFSSL_STATIC_PSK
#define WOLFSSL_SET_CIPHER_BYTES
#define WOLFSSL_PQC_HYBRIDS
#define WOLFSSL_TLS_NO_MLKEM_STANDALONE
#define WOLFSSL_USER_IO
#define WOLFSSL_NO_SOCK

/* The caller keeps the sessions. HAVE_EXT_CACHE brings the calls that save and load one. */
#define HAVE_SESSION_TICKET
#define HAVE_EXT_CACHE
#define MICRO_SESSION_CACHE

/* tls_states.cpp takes these hooks, in place of logging.c, to name the phases of a handshake. */
#if !defined(ESPBENCH_WOLFSSL_LOGGING_C)
#define WOLFSSL_FUNC_TIME
#endif

/* Entropy comes from the port. */
#ifdef __cplusplus
extern "C" {
#endif
int espbench_wolfssl_seed(unsigned char* out, unsigned int size);
#ifdef __cplusplus
}
#endif
#define CUSTOM_RAND_GENERATE_SEED espbench_wolfssl_seed

#if defined(ESP_PLATFORM)
#include "esp-idf/espressif_settings.h"
#else
/* What wolfSSL's settings.h chooses by itself in ESP-IDF. */
#define ECC_TIMING_RESISTANT
#define TFM_TIMING_RESISTANT
#define WC_RSA_BLINDING
#define WC_NO_CACHE_RESISTANT
#define NO_WRITEV
#define NO_WOLFSSL_DIR
#define SIZEOF_LONG_LONG 8
#define HAVE_STRINGS_H
#define HAVE_SYS_TIME_H
#if defined(__SIZEOF_INT128__)
#define HAVE___UINT128_T
#endif
#endif
