#include "lab/stand_in.hpp"

#include <array>
#include <mutex>
#include <thread>

#include <asio/co_spawn.hpp>
#include <asio/detached.hpp>
#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/redirect_error.hpp>
#include <asio/ssl.hpp>
#include <asio/use_awaitable.hpp>
#include <fmt/core.h>
#include <openssl/core_names.h>

#include "lab/tls_contexts.hpp"
#include "support/files.hpp"
#include "support/os.hpp"

namespace espbench::lab {
namespace {

using asio::ip::tcp;
using Parameters = FreedBy<OSSL_PARAM, OSSL_PARAM_free>;

// An error ends it, and the client says what went wrong.
asio::awaitable<void> serve(asio::ssl::stream<tcp::socket> stream) {
    stream.next_layer().set_option(tcp::no_delay(true));
    co_await stream.async_handshake(asio::ssl::stream_base::server, asio::use_awaitable);
    std::array<char, 256> ignored{};
    for (std::error_code end; !end;) {
        co_await stream.async_read_some(asio::buffer(ignored),
                                        asio::redirect_error(asio::use_awaitable, end));
    }
    co_await stream.async_shutdown(asio::use_awaitable);
}

// A public key alone. Its modulus is no product of primes, but exceeds any signature of its length.
PrivateKey any_rsa_key(int bits) {
    std::vector<unsigned char> modulus(static_cast<std::size_t>(bits / 8), 0xa5);
    std::fill(modulus.end() - 4, modulus.end(), 0xff);  // In this PC's byte order.
    unsigned exponent = 65537;
    std::array numbers{
        OSSL_PARAM_construct_BN(OSSL_PKEY_PARAM_RSA_N, modulus.data(), modulus.size()),
        OSSL_PARAM_construct_uint(OSSL_PKEY_PARAM_RSA_E, &exponent), OSSL_PARAM_construct_end()};
    const FreedBy<EVP_PKEY_CTX, EVP_PKEY_CTX_free> maker(
        checked(EVP_PKEY_CTX_new_from_name(nullptr, "RSA", nullptr)));
    EVP_PKEY* key = nullptr;
    checked(EVP_PKEY_fromdata_init(maker.get()) == 1 &&
            EVP_PKEY_fromdata(maker.get(), &key, EVP_PKEY_PUBLIC_KEY, numbers.data()) == 1);
    return PrivateKey(key);
}

void ask_for_certificate(SSL_CTX* context, const ClientRequest& request) {
    SSL_CTX_set_verify(context, SSL_VERIFY_PEER, nullptr);
    SSL_CTX_set_cert_verify_callback(context, [](X509_STORE_CTX*, void*) { return 1; }, nullptr);
    const unsigned char scope = 1;
    checked(SSL_CTX_set_session_id_context(context, &scope, 1));
    auto* names = checked(sk_X509_NAME_new_null());
    SSL_CTX_set_client_CA_list(context, names);
    for (const std::string& name : request.authorities) {
        const unsigned char* der = bytes_of(name).data();
        checked(sk_X509_NAME_push(
            names, checked(d2i_X509_NAME(nullptr, &der, static_cast<long>(name.size())))));
    }
}

}  // namespace

PrivateKey stand_in_key(std::string_view type) {
    static std::mutex one_at_a_time;
    const std::scoped_lock lock(one_at_a_time);
    const std::filesystem::path file =
        os::state_folder() / "stand-in-keys" / fmt::format("{}.key", type);
    if (std::filesystem::exists(file)) return read_key(file);
    PrivateKey key = generate_key(type);
    std::filesystem::create_directories(file.parent_path());
    write_file(file, to_pem(key.get()), Secrecy::owner_only);
    return key;
}

Certificate invent_issuer_of(const X509* certificate, std::string_view key_type) {
    const PrivateKey signer = generate_key("p256");
    const Certificate root = issue({.common_name = "CA"}, signer.get(), nullptr);
    const auto bits = key_type.starts_with("rsa") ? parse_number<int>(key_type.substr(3)) : 0;
    const PrivateKey key = bits == 0 ? generate_key(key_type) : any_rsa_key(bits.value_or(0));
    checked(X509_set_pubkey(root.get(), key.get()));
    checked(X509_set_subject_name(root.get(), X509_get_issuer_name(certificate)));
    checked(X509_set_issuer_name(root.get(), X509_get_issuer_name(certificate)));
    checked(X509_sign(root.get(), signer.get(), EVP_sha256()));
    return Certificate(checked(X509_dup(root.get())));  // Without what OpenSSL cached of the old.
}

Certificate with_key(X509* certificate, EVP_PKEY* key) {
    const Certificate copy(checked(X509_dup(certificate)));
    checked(X509_set_pubkey(copy.get(), key));
    checked(i2d_re_X509_tbs(copy.get(), nullptr) > 0);
    return Certificate(checked(X509_dup(copy.get())));
}

PrivateKey false_key_for(X509* certificate) {
    EVP_PKEY* shown = checked(X509_get0_pubkey(certificate));
    OSSL_PARAM* exported = nullptr;
    checked(EVP_PKEY_todata(shown, EVP_PKEY_PUBLIC_KEY, &exported));
    const Parameters public_half(exported);
    const char* name =
        EVP_PKEY_is_a(shown, "EC") != 0 ? OSSL_PKEY_PARAM_PRIV_KEY : OSSL_PKEY_PARAM_RSA_D;
    unsigned secret = 3;
    const std::array private_half{OSSL_PARAM_construct_uint(name, &secret),
                                  OSSL_PARAM_construct_end()};
    const Parameters both(checked(OSSL_PARAM_merge(exported, private_half.data())));

    const FreedBy<EVP_PKEY_CTX, EVP_PKEY_CTX_free> maker(
        checked(EVP_PKEY_CTX_new_from_pkey(nullptr, shown, nullptr)));
    EVP_PKEY* key = nullptr;
    checked(EVP_PKEY_fromdata_init(maker.get()) == 1 &&
            EVP_PKEY_fromdata(maker.get(), &key, EVP_PKEY_KEYPAIR, both.get()) == 1);
    return PrivateKey(key);
}

struct StandIn::Server {
    asio::awaitable<void> accept_clients() {
        for (;;) {
            tcp::socket socket = co_await acceptor.async_accept(asio::use_awaitable);
            asio::co_spawn(io, serve({std::move(socket), tls}), asio::detached);
        }
    }

    asio::ssl::context tls{asio::ssl::context::tls_server};
    asio::io_context io;
    tcp::acceptor acceptor{io, {asio::ip::address_v4::loopback(), 0}};
    std::uint16_t port = acceptor.local_endpoint().port();
    std::jthread thread;
};

StandIn::StandIn(const Identity& identity, const Offer& offer,
                 const std::optional<ClientRequest>& request)
    : server_(std::make_unique<Server>()) {
    SSL_CTX* context = server_->tls.native_handle();
    offer.apply_to(context);
    present(context, identity);
    SSL_CTX_set_options(context, SSL_OP_CIPHER_SERVER_PREFERENCE);
    checked(SSL_CTX_set_dh_auto(context, 1));
    if (request) ask_for_certificate(context, *request);
    asio::co_spawn(server_->io, server_->accept_clients(), asio::detached);
    server_->thread = std::jthread([this] { server_->io.run(); });
}

StandIn::~StandIn() {
    server_->io.stop();
}

std::uint16_t StandIn::port() const {
    return server_->port;
}

}  // namespace espbench::lab
