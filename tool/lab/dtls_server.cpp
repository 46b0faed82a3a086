#include "lab/dtls_server.hpp"

#include <algorithm>
#include <array>

#include <openssl/rand.h>

#include "core/bytes.hpp"
#include "core/pattern.hpp"

namespace espbench::lab {
namespace {

constexpr std::size_t kMostAssociations = 500;
constexpr std::size_t kDatagramSize = 1400;  // Fits Ethernet and Wi-Fi with no fragments.
constexpr std::size_t kRecordHeaderSize = 13;
constexpr unsigned kNeverMicroseconds = 3'600'000'000;

// OpenSSL keeps it with the association, and compares what comes back.
int give_cookie(SSL* /*ssl*/, unsigned char* cookie, unsigned* size) {
    constexpr int kCookieSize = 16;
    *size = kCookieSize;
    return RAND_bytes(cookie, kCookieSize);
}

// A handshake record of epoch 0 whose message is of type 1 (RFC 6347 §4.1, §4.2.2).
bool is_client_hello(std::string_view datagram) {
    return datagram.size() > kRecordHeaderSize && datagram[0] == SSL3_RT_HANDSHAKE &&
           datagram[3] == 0 && datagram[4] == 0 &&
           datagram[kRecordHeaderSize] == SSL3_MT_CLIENT_HELLO;
}

// What OpenSSL has written, as datagrams of whole records.
std::vector<std::string> take_datagrams(BIO* output) {
    char* start = nullptr;
    const auto size = static_cast<std::size_t>(BIO_get_mem_data(output, &start));
    std::vector<std::string> datagrams;
    for (std::string_view rest(start, size); rest.size() >= kRecordHeaderSize;) {
        const Bytes length = bytes_of(rest.substr(kRecordHeaderSize - 2, 2));
        const std::string_view record =
            rest.substr(0, kRecordHeaderSize + length[0] * 256U + length[1]);
        if (datagrams.empty() || datagrams.back().size() + record.size() > kDatagramSize)
            datagrams.emplace_back();
        datagrams.back() += record;
        rest.remove_prefix(record.size());
    }
    BIO_reset(output);
    return datagrams;
}

}  // namespace

// Servers on the Internet ask for a cookie, which costs a round trip, so the lab does too.
DtlsServer::DtlsServer(DtlsContext context) : context_(std::move(context)) {
    SSL_CTX_set_options(context_.get(), SSL_OP_COOKIE_EXCHANGE | SSL_OP_NO_QUERY_MTU);
    SSL_CTX_set_cookie_generate_cb(context_.get(), give_cookie);
}

std::vector<std::string> DtlsServer::receive(std::string_view datagram, const std::string& client) {
    const bool is_hello = is_client_hello(datagram);
    // A new connection may come from the port of an old one.
    const auto known = associations_.find(client);
    if (known == associations_.end() && !is_hello) return {};
    if (known != associations_.end() && is_hello &&
        SSL_is_init_finished(known->second.ssl.get()) != 0)
        associations_.erase(known);

    Association& association = associate(client);
    SSL* ssl = association.ssl.get();
    BIO_write(SSL_get_rbio(ssl), datagram.data(), static_cast<int>(datagram.size()));
    const bool goes_on = converse(association);
    std::vector<std::string> flight = take_datagrams(SSL_get_wbio(ssl));
    // A hello that brings no answer is a repeat: the client has lost ours.
    if (is_hello && flight.empty()) flight = association.last_flight;
    if (is_hello) association.last_flight = flight;
    if (!goes_on) associations_.erase(client);
    return flight;
}

DtlsServer::Association& DtlsServer::associate(const std::string& client) {
    if (!associations_.contains(client)) {
        if (associations_.size() == kMostAssociations) {
            associations_.erase(std::ranges::min_element(
                associations_, {}, [](const auto& entry) { return entry.second.heard; }));
        }
        FreedBy<SSL, SSL_free> ssl(checked(SSL_new(context_.get())));
        SSL_set_bio(ssl.get(), checked(BIO_new(BIO_s_mem())), checked(BIO_new(BIO_s_mem())));
        SSL_set_mtu(ssl.get(), kDatagramSize);
        // A chip may compute for seconds, and a flight repeated meanwhile would count as its bytes.
        DTLS_set_timer_cb(ssl.get(), [](SSL*, unsigned) { return kNeverMicroseconds; });
        SSL_set_accept_state(ssl.get());
        associations_.emplace(client, Association{std::move(ssl)});
    }
    Association& association = associations_.at(client);
    association.heard = std::chrono::steady_clock::now();
    return association;
}

bool DtlsServer::converse(Association& association) {
    static constexpr auto kExpected = make_pattern<kDatagramSize>(Pattern::message);
    SSL* ssl = association.ssl.get();
    std::array<char, kDatagramSize> buffer{};
    for (std::size_t size = 0; SSL_read_ex(ssl, buffer.data(), buffer.size(), &size) == 1;) {
        const std::string_view message(buffer.data(), size);
        if (message.starts_with('?') && parse_number<std::uint32_t>(message.substr(1))) {
            const std::string count =
                std::string(message.substr(1)) + ' ' + std::to_string(association.intact);
            SSL_write(ssl, count.data(), static_cast<int>(count.size()));
        } else if (text_of(kExpected).starts_with(message)) {
            ++association.intact;
        }
    }
    const bool awaits_more = SSL_get_error(ssl, 0) == SSL_ERROR_WANT_READ;
    ERR_clear_error();
    return awaits_more;
}

}  // namespace espbench::lab
