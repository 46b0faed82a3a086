// TLS, as a provider offers it. Numbers are those on the wire, so they belong to no library.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "core/bytes.hpp"
#include "core/function_ref.hpp"
#include "core/network.hpp"
#include "core/text.hpp"

namespace espbench::crypto {

enum class TlsVersion : std::uint16_t { any = 0, tls12 = 0x0303, tls13 = 0x0304 };

enum class TlsGroup : std::uint16_t {
    any = 0,
    p256 = 23,
    p384 = 24,
    p521 = 25,
    x25519 = 29,
};

enum class TlsSuite : std::uint16_t {
    any = 0,
    tls13_aes128_gcm = 0x1301,
    dhe_rsa_aes128_gcm = 0x009e,
    psk_aes128_gcm = 0x00a8,
    ecdhe_ecdsa_aes128_cbc_sha256 = 0xc023,
    ecdhe_ecdsa_aes128_gcm = 0xc02b,
    ecdhe_ecdsa_aes256_gcm = 0xc02c,
    ecdhe_rsa_aes128_gcm = 0xc02f,
    ecdhe_ecdsa_aes128_ccm = 0xc0ac,
    ecdhe_ecdsa_chacha20_poly1305 = 0xcca9,
};

// The cause of an Error that a caller may want to try another version after.
inline constexpr std::string_view kVersionRefused = "the peer does not offer this TLS version";

// What a client keeps to resume with.
class TlsSession : public Interface {
public:
    [[nodiscard]] virtual Result<std::size_t> save(MutableBytes out) = 0;
};

// What a server keeps from one connection to the next, so that clients can resume: the key of its
// tickets, or a cache of sessions by their ids.
class TlsSessionStore : public Interface {
public:
    enum class Kind : std::uint8_t { tickets, cache };
};

// What these refer to need last only until Provider::tls_connection() returns.
struct TlsOptions {
    bool is_server = false;
    TlsVersion version = TlsVersion::any;
    TlsSuite suite = TlsSuite::any;
    // The group of the key exchange. TLS 1.2 also needs the curve of an ECDSA certificate in the
    // list, and TLS 1.3 can be asked to retry with another: that is the second group.
    TlsGroup group = TlsGroup::any;
    TlsGroup second_group = TlsGroup::any;

    // Certificates are DER, one after another. A client checks the chain, its dates and the name,
    // which may be an IPv4 address. A server asks for no certificate.
    Bytes trusted{};
    const char* server_name = nullptr;
    bool skip_verification =
        false;          // Only to price it. The handshake's signature is still checked.
    Bytes own_chain{};  // Leaf first.
    Bytes own_key{};

    Bytes psk{};
    std::string_view psk_identity{};
    bool psk_without_key_exchange = false;  // TLS 1.3, resumption too. It gives up forward secrecy.

    TlsSession* resume = nullptr;              // A server may refuse it, and do a full handshake.
    bool use_tickets = true;                   // Off: TLS 1.2 resumes by session id.
    TlsSessionStore* session_store = nullptr;  // A server's. It must outlive the connection.

    // DTLS 1.2, as a client. The transport then carries one datagram in each read and write, and a
    // read that times out makes the handshake repeat its last flight.
    bool is_datagram = false;
};

// Application data over a transport, which must outlive it.
class TlsConnection : public Stream {
public:
    // Reports each state as it begins, by a name with static storage. An Error's step is that name.
    using StateObserver = FunctionRef<void(std::string_view state)>;
    virtual Status handshake(StateObserver on_state) = 0;

    // Sends close_notify. Reading goes on until the peer closes too.
    virtual Status shut_down() = 0;

    // Null while there is nothing to resume with: TLS 1.3 tickets arrive in a later read().
    virtual Result<Owned<TlsSession>> take_session() = 0;

    // RFC 5705 and RFC 8446 §7.5. An empty `context` means none.
    virtual Status export_keys(std::string_view label, Bytes context, MutableBytes out) = 0;

    // After the handshake.
    [[nodiscard]] virtual TlsVersion version() = 0;
    [[nodiscard]] virtual std::string_view suite_name() = 0;
    // "rsa2048", "p256"; empty if the peer showed no certificate, or the library kept none.
    [[nodiscard]] virtual Text<15> peer_key_type() = 0;
    // The most application data that one record of ours carries.
    [[nodiscard]] virtual std::size_t record_capacity() = 0;
};

}  // namespace espbench::crypto
