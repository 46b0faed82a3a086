// An EAP peer for the TLS methods, on TLS 1.2 and 1.3. It is not ESP-IDF's supplicant.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "crypto/provider.hpp"
#include "protocols/eap/conversation.hpp"
#include "protocols/eap/mschapv2.hpp"

namespace espbench::eap {

enum class Method : std::uint8_t { tls, ttls_pap, ttls_mschapv2, peap_mschapv2 };

constexpr std::string_view name_of(Method method) {
    switch (method) {
        case Method::tls: return "EAP-TLS";
        case Method::ttls_pap: return "TTLS/PAP";
        case Method::ttls_mschapv2: return "TTLS/MSCHAPv2";
        default: return "PEAP/MSCHAPv2";
    }
}

struct PeerOptions {
    Method method;              // Any other is refused with a Nak.
    std::string_view identity;  // Sent in the clear.
    Account account;            // Sent in the tunnel. EAP-TLS has none.
    // `trusted` and `server_name` are required: a password must not reach an unverified server.
    crypto::TlsOptions tls;
    bool keep_session = false;
};

// The master session key. Wi-Fi takes its first half as the PMK.
using Msk = std::array<std::uint8_t, 64>;

struct Authenticated {
    Msk msk{};
    crypto::TlsVersion version{};
    std::string_view suite;
    Text<15> server_key_type;
    bool is_resumed = false;
    unsigned naks = 0;
    Owned<crypto::TlsSession> session;  // If it was asked for, and the server gave one.
};

// One authentication. `on_step` is told "setup", "identity", each state of the TLS handshake,
// "inner" and "keys", as they begin.
Result<Authenticated> authenticate(crypto::Provider& provider, Carrier& carrier,
                                   const PeerOptions& options,
                                   crypto::TlsConnection::StateObserver on_step);

}  // namespace espbench::eap
