// What every part of the Mbed TLS adapter needs.
#pragma once

#include <cstddef>

#include <mbedtls/build_info.h>
#include <mbedtls/md.h>
#include <mbedtls/pk.h>
#include <mbedtls/ssl.h>
#include <mbedtls/x509_crt.h>

#include "core/bytes.hpp"
#include "core/result.hpp"
#include "core/text.hpp"
#include "crypto/algorithms.hpp"
#include "crypto/context.hpp"

namespace espbench::crypto::mbed {

using crypto::Context;
using PkContext = Context<mbedtls_pk_context, mbedtls_pk_init, mbedtls_pk_free>;
using Certificates = Context<mbedtls_x509_crt, mbedtls_x509_crt_init, mbedtls_x509_crt_free>;

// The library's code in words. What the build or the chip lacks is "unsupported".
Error translate(int code, const char* step);

inline Status check(int code, const char* step) {
    if (code == 0) return {};
    return translate(code, step);
}

inline constexpr Error kCompiledOut = unsupported("the algorithm is compiled out of Mbed TLS");

mbedtls_md_type_t md_type(Hash hash);
Result<const mbedtls_md_info_t*> md_info(Hash hash);

// Mbed TLS 3's generator behind keys, padding and blinding, with the signature that it expects.
// It is a CTR_DRBG seeded by the port, as in esp-tls.
int random_bytes(void* unused, unsigned char* out, std::size_t size);

// Where the calls of Mbed TLS 3 and 4 differ.
int parse_private_key(mbedtls_pk_context* key, Bytes der);
Text<15> key_type(const mbedtls_pk_context& key);  // "rsa2048", "p256"
bool has_tls_group(std::uint16_t group);
// Asks for what version 4 does unasked: to use a generator, and to tell of each new ticket.
void complete_tls_defaults(mbedtls_ssl_config* config);

// Why a chain was refused, from the flags of its verification.
const char* explain_verification(std::uint32_t flags);

}  // namespace espbench::crypto::mbed
