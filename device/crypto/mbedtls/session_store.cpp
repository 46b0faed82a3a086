#include "crypto/mbedtls/session_store.hpp"

#include <mbedtls/ssl_cache.h>
#include <mbedtls/ssl_ticket.h>
#include <psa/crypto.h>

#include "crypto/mbedtls/provider.hpp"
#include "crypto/mbedtls/support.hpp"

namespace espbench::crypto::mbed {
namespace {

#if defined(MBEDTLS_SSL_SRV_C) && defined(MBEDTLS_SSL_SESSION_TICKETS) && \
    defined(MBEDTLS_SSL_TICKET_C)
// As esp-tls sets them up: AES-256-GCM, for a day.
class Tickets final : public SessionStore {
public:
    Status set_up() {
        constexpr const char* kStep = "making the tickets' key";
        constexpr std::uint32_t kLifetimeS = 86400;
        EB_TRY(require(psa_crypto_init() == PSA_SUCCESS, kStep, "PSA does not start"));
#if MBEDTLS_VERSION_MAJOR < 4
        return check(mbedtls_ssl_ticket_setup(keys_, random_bytes, nullptr,
                                              MBEDTLS_CIPHER_AES_256_GCM, kLifetimeS),
                     kStep);
#else
        return check(
            mbedtls_ssl_ticket_setup(keys_, PSA_ALG_GCM, PSA_KEY_TYPE_AES, 256, kLifetimeS), kStep);
#endif
    }

    void serve(mbedtls_ssl_config* config) override {
        mbedtls_ssl_conf_session_tickets_cb(config, mbedtls_ssl_ticket_write,
                                            mbedtls_ssl_ticket_parse, &*keys_);
    }

private:
    Context<mbedtls_ssl_ticket_context, mbedtls_ssl_ticket_init, mbedtls_ssl_ticket_free> keys_;
};

Result<Owned<TlsSessionStore>> make_tickets() {
    return make_set_up<Tickets>();
}
#else
Result<Owned<TlsSessionStore>> make_tickets() {
    return unsupported("the server's tickets are compiled out of Mbed TLS");
}
#endif

#if defined(MBEDTLS_SSL_SRV_C) && defined(MBEDTLS_SSL_CACHE_C)
class Cache final : public SessionStore {
public:
    void serve(mbedtls_ssl_config* config) override {
        mbedtls_ssl_conf_session_cache(config, &*sessions_, mbedtls_ssl_cache_get,
                                       mbedtls_ssl_cache_set);
    }

private:
    Context<mbedtls_ssl_cache_context, mbedtls_ssl_cache_init, mbedtls_ssl_cache_free> sessions_;
};

Result<Owned<TlsSessionStore>> make_cache() {
    return make_owned<Cache>();
}
#else
Result<Owned<TlsSessionStore>> make_cache() {
    return unsupported("the server's cache of sessions is compiled out of Mbed TLS");
}
#endif

}  // namespace

Result<Owned<TlsSessionStore>> MbedTls::tls_session_store(TlsSessionStore::Kind kind) {
    return kind == TlsSessionStore::Kind::tickets ? make_tickets() : make_cache();
}

}  // namespace espbench::crypto::mbed
