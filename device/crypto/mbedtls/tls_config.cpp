#include "crypto/mbedtls/tls_config.hpp"

#include <psa/crypto.h>

#include "crypto/mbedtls/session_store.hpp"

namespace espbench::crypto::mbed {
namespace {

constexpr const char* kConfiguring = "configuring TLS";

#if defined(MBEDTLS_SSL_PROTO_TLS1_3)
constexpr bool kHasTls13 = true;
#else
constexpr bool kHasTls13 = false;
#endif

Status parse_certificates(Bytes der, Certificates& list, const char* step) {
    while (!der.empty()) {
        EB_TRY(check(mbedtls_x509_crt_parse_der(list, der.data(), der.size()), step));
        const mbedtls_x509_crt* last = list;
        while (last->next != nullptr) last = last->next;
        der = der.subspan(last->raw.len);
    }
    return {};
}

}  // namespace

Status TlsConfig::set_up(const TlsOptions& options) {
#if !defined(MBEDTLS_SSL_PROTO_DTLS)
    if (options.is_datagram) return unsupported("DTLS is compiled out of Mbed TLS");
#endif
#if !defined(MBEDTLS_SSL_SRV_C)
    if (options.is_server) return unsupported("the server is compiled out of Mbed TLS");
#endif
#if defined(CONFIG_MBEDTLS_DYNAMIC_BUFFER)
    // ESP-IDF gives such a server no buffer to read into, and it crashes.
    if (options.is_server && options.version != TlsVersion::tls12)
        return unsupported("ESP-IDF's dynamic buffers do not serve a TLS 1.3 server");
#endif
    EB_TRY(require(psa_crypto_init() == PSA_SUCCESS, kConfiguring, "PSA does not start"));
    EB_TRY(check(
        mbedtls_ssl_config_defaults(
            config_, options.is_server ? MBEDTLS_SSL_IS_SERVER : MBEDTLS_SSL_IS_CLIENT,
            options.is_datagram ? MBEDTLS_SSL_TRANSPORT_DATAGRAM : MBEDTLS_SSL_TRANSPORT_STREAM,
            MBEDTLS_SSL_PRESET_DEFAULT),
        kConfiguring));
    complete_tls_defaults(config_);
    const bool verifies = !options.is_server && !options.skip_verification;
    mbedtls_ssl_conf_authmode(config_,
                              verifies ? MBEDTLS_SSL_VERIFY_REQUIRED : MBEDTLS_SSL_VERIFY_NONE);
#if defined(MBEDTLS_SSL_SESSION_TICKETS)
    mbedtls_ssl_conf_session_tickets(config_, options.use_tickets
                                                  ? MBEDTLS_SSL_SESSION_TICKETS_ENABLED
                                                  : MBEDTLS_SSL_SESSION_TICKETS_DISABLED);
#endif
    // A store comes from the provider that it is given to.
    if (options.session_store != nullptr)
        static_cast<SessionStore*>(options.session_store)->serve(config_);
    EB_TRY(pin_parameters(options));
    return load_credentials(options);
}

Status TlsConfig::pin_parameters(const TlsOptions& options) {
    if (options.version == TlsVersion::tls13 && !kHasTls13)
        return unsupported("TLS 1.3 is compiled out of Mbed TLS");
    if (options.version != TlsVersion::any) {
        const auto version = static_cast<mbedtls_ssl_protocol_version>(options.version);
        mbedtls_ssl_conf_min_tls_version(config_, version);
        mbedtls_ssl_conf_max_tls_version(config_, version);
    }
    if (options.suite != TlsSuite::any) {
        suites_[0] = static_cast<int>(options.suite);
        if (mbedtls_ssl_ciphersuite_from_id(suites_[0]) == nullptr)
            return unsupported("the cipher suite is compiled out of Mbed TLS");
        mbedtls_ssl_conf_ciphersuites(config_, suites_.data());
    }
    if (options.group != TlsGroup::any) {
        groups_ = {static_cast<std::uint16_t>(options.group),
                   static_cast<std::uint16_t>(options.second_group)};
        if (!has_tls_group(groups_[0])) return unsupported("the group is compiled out of Mbed TLS");
        mbedtls_ssl_conf_groups(config_, groups_.data());
    }
#if defined(MBEDTLS_SSL_PROTO_TLS1_3)
    if (options.psk_without_key_exchange) {
        mbedtls_ssl_conf_tls13_key_exchange_modes(config_,
                                                  MBEDTLS_SSL_TLS1_3_KEY_EXCHANGE_MODE_PSK);
    }
#endif
    return {};
}

Status TlsConfig::load_credentials(const TlsOptions& options) {
    if (!options.trusted.empty()) {
        EB_TRY(parse_certificates(options.trusted, trusted_, "parsing the CA certificate"));
        mbedtls_ssl_conf_ca_chain(config_, trusted_, nullptr);
    }
    if (!options.own_chain.empty()) {
        EB_TRY(parse_certificates(options.own_chain, own_chain_, "parsing our certificate"));
        EB_TRY(check(parse_private_key(own_key_, options.own_key), "parsing our key"));
        EB_TRY(check(mbedtls_ssl_conf_own_cert(config_, own_chain_, own_key_), kConfiguring));
    }
    if (options.psk.empty()) return {};
#if defined(MBEDTLS_SSL_HANDSHAKE_WITH_PSK_ENABLED)
    const Bytes identity = bytes_of(options.psk_identity);
    return check(mbedtls_ssl_conf_psk(config_, options.psk.data(), options.psk.size(),
                                      identity.data(), identity.size()),
                 kConfiguring);
#else
    return unsupported("pre-shared keys are compiled out of Mbed TLS");
#endif
}

}  // namespace espbench::crypto::mbed
