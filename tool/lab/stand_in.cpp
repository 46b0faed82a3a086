#include "lab/stand_in.hpp"

#include <array>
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
using Parameters = Handle<OSSL_PARAM, OSSL_PARAM_free>;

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

}  // namespace

PrivateKey stand_in_key(std::string_view type) {
    const std::filesystem::path file =
        os::state_folder() / "stand-in-keys" / fmt::format("{}.key", type);
    if (std::filesystem::exists(file)) return read_key(file);
    PrivateKey key = generate_key(type);
    std::filesystem::create_directories(file.parent_path());
    write_file(file, to_pem(key.get()), Secrecy::owner_only);
    return key;
}

Certificate reissue(X509* certificate, EVP_PKEY* key, EVP_PKEY* signer) {
    int hash = NID_undef;
    X509_get_signature_info(certificate, &hash, nullptr, nullptr, nullptr);
    const Certificate copy(checked(X509_dup(certificate)));
    checked(X509_set_pubkey(copy.get(), key));
    checked(X509_time_adj_ex(X509_getm_notBefore(copy.get()), -2, 0, nullptr));
    checked(X509_time_adj_ex(X509_getm_notAfter(copy.get()), 2, 0, nullptr));
    checked(X509_sign(copy.get(), signer,
                      hash == NID_undef ? EVP_sha256() : EVP_get_digestbynid(hash)));
    return Certificate(checked(X509_dup(copy.get())));  // Without what OpenSSL cached of the old.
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

    const Handle<EVP_PKEY_CTX, EVP_PKEY_CTX_free> maker(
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

StandIn::StandIn(const Identity& identity, const Offer& offer, bool asks_for_certificate)
    : server_(std::make_unique<Server>()) {
    SSL_CTX* context = server_->tls.native_handle();
    offer.apply_to(context);
    present(context, identity);
    SSL_CTX_set_options(context, SSL_OP_CIPHER_SERVER_PREFERENCE);
    checked(SSL_CTX_set_dh_auto(context, 1));
    if (asks_for_certificate) {
        SSL_CTX_set_verify(context, SSL_VERIFY_PEER, nullptr);
        SSL_CTX_set_cert_verify_callback(
            context, [](X509_STORE_CTX*, void*) { return 1; }, nullptr);
    }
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
