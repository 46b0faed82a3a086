#include "lab/survey.hpp"

#include <chrono>

#include <asio/connect.hpp>
#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/ssl.hpp>
#include <fmt/core.h>

#include "support/errors.hpp"

namespace espbench::lab {
namespace {

using asio::ip::tcp;
using namespace std::chrono_literals;

constexpr auto kPatience = 8s;
constexpr auto kClosingPatience = 1s;

// Mbed TLS's, so that a server with several certificates shows the one that a chip would get.
constexpr const char* kSignatures =
    "ECDSA+SHA256:ECDSA+SHA384:ECDSA+SHA512:RSA-PSS+SHA512:RSA-PSS+SHA384:RSA-PSS+SHA256:"
    "RSA+SHA512:RSA+SHA384:RSA+SHA256";

using Session = Handle<SSL_SESSION, SSL_SESSION_free>;

bool is_from_openssl(const std::error_code& error, int reason) {
    return error.category() == asio::error::get_ssl_category() &&
           ERR_GET_REASON(static_cast<unsigned>(error.value())) == reason;
}

// One connection.
class Visit {
public:
    Visit(asio::ssl::context& context, const HostAndPort& server, const std::string& name)
        : stream_(io_, context), address_(fmt::format("{}:{}", server.host, server.port)) {
        tcp::resolver resolver(io_);
        const auto cannot_reach = [&](const std::error_code& error) {
            if (error)
                throw BadInput(fmt::format("cannot reach {}: {}.", address_, error.message()));
        };
        resolver.async_resolve(
            server.host, std::to_string(server.port), [&](const auto& error, const auto& found) {
                cannot_reach(error);
                asio::async_connect(stream_.next_layer(), found,
                                    [&](const auto& failure, auto&&) { cannot_reach(failure); });
            });
        await();
        if (std::error_code is_name; asio::ip::make_address(name, is_name), is_name)
            checked(SSL_ctrl(ssl(), SSL_CTRL_SET_TLSEXT_HOSTNAME, TLSEXT_NAMETYPE_host_name,
                             std::string(name).data()));
    }

    SSL* ssl() { return stream_.native_handle(); }

    bool shake_hands() {
        std::error_code outcome;
        stream_.async_handshake(asio::ssl::stream_base::client,
                                [&](const std::error_code& error) { outcome = error; });
        await();
        if (is_from_openssl(outcome, SSL_R_WRONG_VERSION_NUMBER))
            throw BadInput(fmt::format("{} does not speak TLS.", address_));
        return !outcome;
    }

    // Closing reads the tickets that TLS 1.3 sends after the handshake.
    Session close() {
        stream_.async_shutdown([](const std::error_code&) {});
        io_.restart();
        io_.run_for(kClosingPatience);
        return Session(SSL_get1_session(ssl()));
    }

    // In TLS 1.3 that comes when the client has already finished. Nothing may follow this.
    bool is_refused_afterwards() {
        std::error_code outcome;
        char unwanted = 0;
        stream_.async_read_some(asio::buffer(&unwanted, 1), [&](const std::error_code& error,
                                                                std::size_t) { outcome = error; });
        io_.restart();
        io_.run_for(kClosingPatience);
        return is_from_openssl(outcome, SSL_R_TLSV13_ALERT_CERTIFICATE_REQUIRED);
    }

private:
    void await() {
        io_.restart();
        io_.run_for(kPatience);
        if (!io_.stopped()) {
            throw BadInput(
                fmt::format("{} has not answered in {} s.", address_, kPatience.count()));
        }
    }

    asio::io_context io_;
    asio::ssl::stream<tcp::socket> stream_;
    std::string address_;
};

// Called with the server's certificates, when the version and the suite are settled.
int keep_chain(X509_STORE_CTX* store, void* survey) {
    Chain& chain = static_cast<Survey*>(survey)->chain;
    const auto* sent = X509_STORE_CTX_get0_untrusted(store);
    chain.clear();
    for (int i = 0; i < sk_X509_num(sent); ++i) chain.push_back(share(sk_X509_value(sent, i)));
    return 1;
}

int note_request(SSL* /*ssl*/, void* survey) {
    static_cast<Survey*>(survey)->asks_for_certificate = true;
    return 1;
}

Offer agreed_in(SSL* ssl) {
    const SSL_CIPHER* pending = SSL_get_pending_cipher(ssl);
    Offer agreed;
    (SSL_version(ssl) == TLS1_3_VERSION ? agreed.tls13_suites : agreed.tls12_suites)
        .emplace_back(SSL_CIPHER_get_name(pending ? pending : SSL_get_current_cipher(ssl)));
    EVP_PKEY* raw_share = nullptr;
    SSL_get_peer_tmp_key(ssl, &raw_share);
    const PrivateKey key_share(raw_share);
    if (key_share && EVP_PKEY_is_a(raw_share, "X25519") != 0) agreed.groups = {"X25519"};
    if (key_share && EVP_PKEY_is_a(raw_share, "EC") != 0) agreed.groups = {curve_of(raw_share)};
    return agreed;
}

}  // namespace

std::optional<Survey> survey_server(const HostAndPort& server, const std::string& name,
                                    const Offer& offer) {
    asio::ssl::context context(asio::ssl::context::tls_client);
    if (!offer.apply_to(context.native_handle())) return std::nullopt;
    Survey survey;
    checked(SSL_CTX_set1_sigalgs_list(context.native_handle(), kSignatures));
    SSL_CTX_set_options(context.native_handle(), SSL_OP_LEGACY_SERVER_CONNECT);
    SSL_CTX_set_cert_verify_callback(context.native_handle(), keep_chain, &survey);
    SSL_CTX_set_cert_cb(context.native_handle(), note_request, &survey);

    Visit first(context, server, name);
    const bool has_finished = first.shake_hands();
    if (!has_finished && !survey.asks_for_certificate) return std::nullopt;
    survey.agreed = agreed_in(first.ssl());
    if (survey.asks_for_certificate) {
        survey.insists_on_certificate = !has_finished || first.is_refused_afterwards();
        return survey;
    }

    const Session session = first.close();
    Visit second(context, server, name);
    checked(SSL_set_session(second.ssl(), session.get()));
    survey.resumes = second.shake_hands() && SSL_session_reused(second.ssl()) == 1;
    return survey;
}

}  // namespace espbench::lab
