// What support.hpp leaves to the version, for Mbed TLS 3.
#include "crypto/mbedtls/support.hpp"

#include <algorithm>

#include <mbedtls/asn1.h>
#include <mbedtls/cipher.h>
#include <mbedtls/ecp.h>
#include <mbedtls/error.h>
#include <mbedtls/ssl.h>

#include "crypto/mbedtls/provider.hpp"

namespace espbench::crypto::mbed {
namespace {

// A code is the sum of a high-level part and a low-level one, either of which may be zero.
bool is_any_of(int code, std::initializer_list<int> parts) {
    const int low = -static_cast<int>(static_cast<unsigned>(-code) & 0x7fU);
    return std::ranges::any_of(parts, [&](int part) { return part == low || part == code - low; });
}

const char* words_for([[maybe_unused]] int code) {
#if defined(MBEDTLS_ERROR_C)
    if (const char* words = mbedtls_high_level_strerr(code)) return words;
    if (const char* words = mbedtls_low_level_strerr(code)) return words;
#endif
    return "Mbed TLS reports an error";
}

}  // namespace

Error translate(int code, const char* step) {
    if (is_any_of(code, {MBEDTLS_ERR_MPI_ALLOC_FAILED, MBEDTLS_ERR_ASN1_ALLOC_FAILED,
                         MBEDTLS_ERR_CIPHER_ALLOC_FAILED, MBEDTLS_ERR_ECP_ALLOC_FAILED,
                         MBEDTLS_ERR_MD_ALLOC_FAILED, MBEDTLS_ERR_PK_ALLOC_FAILED,
                         MBEDTLS_ERR_X509_ALLOC_FAILED, MBEDTLS_ERR_SSL_ALLOC_FAILED})) {
        return {step, "out of memory", code, Error::Kind::out_of_memory};
    }
    if (is_any_of(code, {MBEDTLS_ERR_PLATFORM_FEATURE_UNSUPPORTED})) {
        return {step, "this chip's accelerator cannot do it", code, Error::Kind::unsupported};
    }
    if (is_any_of(code,
                  {MBEDTLS_ERR_ECP_FEATURE_UNAVAILABLE, MBEDTLS_ERR_PK_UNKNOWN_NAMED_CURVE})) {
        return {step, "the curve is compiled out of Mbed TLS", code, Error::Kind::unsupported};
    }
    return failure(step, words_for(code), code);
}

MbedTls::MbedTls() = default;

int parse_private_key(mbedtls_pk_context* key, Bytes der) {
    return mbedtls_pk_parse_key(key, der.data(), der.size(), nullptr, 0, random_bytes, nullptr);
}

Text<15> key_type(const mbedtls_pk_context& key) {
    const std::size_t bits = mbedtls_pk_get_bitlen(&key);
    const mbedtls_ecp_keypair* pair = mbedtls_pk_ec(key);
    if (pair == nullptr) return Text<15>("rsa", bits);
    const std::string_view curve =
        mbedtls_ecp_curve_info_from_grp_id(mbedtls_ecp_keypair_get_group_id(pair))->name;
    return curve.starts_with("secp") && curve.ends_with("r1") ? Text<15>('p', bits)
                                                              : Text<15>(curve);
}

bool has_tls_group(std::uint16_t group) {
    return mbedtls_ecp_curve_info_from_tls_id(group) != nullptr;
}

void complete_tls_defaults(mbedtls_ssl_config* config) {
    mbedtls_ssl_conf_rng(config, random_bytes, nullptr);
#if defined(MBEDTLS_SSL_SESSION_TICKETS) && defined(MBEDTLS_SSL_PROTO_TLS1_3)
    mbedtls_ssl_conf_tls13_enable_signal_new_session_tickets(
        config, MBEDTLS_SSL_TLS1_3_SIGNAL_NEW_SESSION_TICKETS_ENABLED);
#endif
}

}  // namespace espbench::crypto::mbed
