#include "lab/tls_contexts.hpp"

#include <algorithm>

#include <openssl/x509v3.h>

#include "core/bytes.hpp"

namespace espbench::lab {
namespace {

constexpr const char* kSuites = "HIGH:!aNULL:@SECLEVEL=2";

void demand_certificate(SSL_CTX* context, const Pki& pki) {
    for (const std::string_view chain : kChainTypes)
        checked(
            X509_STORE_add_cert(SSL_CTX_get_cert_store(context), pki.root(chain).front().get()));
    SSL_CTX_set_verify(context, SSL_VERIFY_PEER | SSL_VERIFY_FAIL_IF_NO_PEER_CERT, nullptr);
}

// The key goes with the context, and is freed with it.
int psk_index() {
    static const int slot = SSL_CTX_get_ex_new_index(
        0, nullptr, nullptr, nullptr, [](void*, void* key, CRYPTO_EX_DATA*, int, long, void*) {
            delete static_cast<std::string*>(key);
        });
    return slot;
}

void accept_psk(SSL_CTX* context, const std::string& key) {
    checked(SSL_CTX_set_ex_data(context, psk_index(), new std::string(key)));
    SSL_CTX_set_psk_server_callback(
        context, [](SSL* ssl, const char* identity, unsigned char* out, unsigned room) {
            const auto& known =
                *static_cast<std::string*>(SSL_CTX_get_ex_data(SSL_get_SSL_CTX(ssl), psk_index()));
            if (identity == nullptr || identity != kPskIdentity || known.size() > room) return 0U;
            std::ranges::copy(bytes_of(known), out);
            return static_cast<unsigned>(known.size());
        });
}

}  // namespace

void present(SSL_CTX* context, const Identity& identity) {
    checked(SSL_CTX_use_certificate(context, identity.chain.front().get()));
    checked(SSL_CTX_use_PrivateKey(context, identity.key.get()));
    for (const Certificate& issuer : std::span(identity.chain).subspan(1))
        checked(SSL_CTX_add1_chain_cert(context, issuer.get()));
}

std::optional<asio::ssl::context> server_context(const Pki& pki, LabService service) {
    using enum LabService;
    if (service == control || service == http) return std::nullopt;
    asio::ssl::context owner(asio::ssl::context::tls_server);
    SSL_CTX* context = owner.native_handle();
    checked(SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION));
    // Its own lists, so that the system's policy cannot change what the cases negotiate.
    checked(SSL_CTX_set_cipher_list(context,
                                    service == https ? "ECDHE-RSA-AES128-GCM-SHA256" : kSuites));
    checked(SSL_CTX_set1_groups_list(
        context, service == hello_retry ? "P-256" : "X25519:P-256:P-384:P-521"));
    checked(SSL_CTX_set_dh_auto(context, 1));
    SSL_CTX_set_options(context, SSL_OP_ALLOW_NO_DHE_KEX);
    const auto session_scope = static_cast<unsigned char>(service);
    checked(SSL_CTX_set_session_id_context(context, &session_scope, 1));

    if (service == psk) {
        accept_psk(context, pki.pre_shared_key());
        return owner;
    }
    // Only an ECDSA certificate has a TLS 1.2 suite for every record cipher.
    const bool is_ecdsa =
        service == echo_p256 || service == mutual_p256 || service == secure_control;
    present(context, pki.server(is_ecdsa ? "p256" : "rsa2048"));
    if (service == mutual_rsa2048 || service == mutual_p256 || service == syslog)
        demand_certificate(context, pki);
    return owner;
}

bool offers_suite(std::uint16_t suite) {
    asio::ssl::context context(asio::ssl::context::tls_server);
    checked(SSL_CTX_set_cipher_list(context.native_handle(), kSuites));
    const auto* offered = SSL_CTX_get_ciphers(context.native_handle());
    for (int i = 0; i < sk_SSL_CIPHER_num(offered); ++i) {
        if (SSL_CIPHER_get_protocol_id(sk_SSL_CIPHER_value(offered, i)) == suite) return true;
    }
    return false;
}

DtlsContext dtls_context(const Pki& pki) {
    DtlsContext context(checked(SSL_CTX_new(DTLS_server_method())));
    checked(SSL_CTX_set_min_proto_version(context.get(), DTLS1_2_VERSION));
    checked(SSL_CTX_set_cipher_list(context.get(),
                                    "ECDHE-ECDSA-AES128-GCM-SHA256:PSK-AES128-GCM-SHA256"));
    checked(SSL_CTX_set1_groups_list(context.get(), "X25519:P-256"));
    present(context.get(), pki.server("p256"));
    accept_psk(context.get(), pki.pre_shared_key());
    return context;
}

asio::ssl::context client_context(const Pki& pki) {
    asio::ssl::context owner(asio::ssl::context::tls_client);
    demand_certificate(owner.native_handle(), pki);
    checked(X509_VERIFY_PARAM_set1_host(SSL_CTX_get0_param(owner.native_handle()), kDeviceName, 0));
    checked(SSL_CTX_set1_groups_list(owner.native_handle(), "X25519:P-256"));
    checked(SSL_CTX_set_cipher_list(owner.native_handle(), kSuites));
    return owner;
}

// TLS 1.2 also needs the curve of the device's certificate in the list.
void offer_first(SSL* client, std::uint16_t group) {
    const std::string name = checked(SSL_group_to_name(client, TLSEXT_nid_unknown | group));
    checked(SSL_set1_groups_list(client, (name == "secp256r1" ? name : name + ":P-256").c_str()));
}

}  // namespace espbench::lab
