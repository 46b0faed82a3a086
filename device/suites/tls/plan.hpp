#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <type_traits>

#include "core/lab_ports.hpp"
#include "crypto/tls.hpp"

namespace espbench::suites {

// The handshake that a case asks for. A row fails if it gets another.
struct TlsPlan {
    enum class Resumption : std::uint8_t { none, ticket, session_id, ticket_without_key_exchange };

    crypto::TlsVersion version = crypto::TlsVersion::any;
    bool offers_every_version = false;  // The server must still choose `version`.
    std::string_view server_key{};      // "rsa2048" or "p256"; empty for whatever the server has.
    LabService service = LabService::echo_rsa2048;
    crypto::TlsSuite suite = crypto::TlsSuite::any;
    crypto::TlsGroup group = crypto::TlsGroup::any;
    std::string_view client_key{};  // Empty for no client certificate.
    Resumption resumption = Resumption::none;
    bool is_unverified = false;
    bool needs_lab = false;      // It cannot be aimed at the user's server.
    bool device_serves = false;  // The lab is then the client, and `server_key` is the device's.

    // AES-128-GCM and X25519, which every server has, so that rows differ in one thing at a time.
    static constexpr TlsPlan usual(crypto::TlsVersion version, std::string_view server_key) {
        using crypto::TlsSuite;
        const bool is_rsa = server_key == "rsa2048";
        const TlsSuite tls12_suite =
            is_rsa ? TlsSuite::ecdhe_rsa_aes128_gcm : TlsSuite::ecdhe_ecdsa_aes128_gcm;
        return {.version = version,
                .server_key = server_key,
                .service = is_rsa ? LabService::echo_rsa2048 : LabService::echo_p256,
                .suite =
                    version == crypto::TlsVersion::tls13 ? TlsSuite::tls13_aes128_gcm : tls12_suite,
                .group = crypto::TlsGroup::x25519};
    }

    // A copy with one thing changed: plan.with(&TlsPlan::is_unverified, true).
    template <class Value>
    [[nodiscard]] constexpr TlsPlan with(Value TlsPlan::* member,
                                         std::type_identity_t<Value> value) const {
        TlsPlan changed = *this;
        changed.*member = value;
        return changed;
    }
};

// As ids spell it.
constexpr std::string_view name_of(crypto::TlsVersion version) {
    return version == crypto::TlsVersion::tls13 ? "tls13" : "tls12";
}

inline constexpr std::array kTlsVersions{crypto::TlsVersion::tls12, crypto::TlsVersion::tls13};
inline constexpr std::array<std::string_view, 2> kServerKeys{"rsa2048", "p256"};

}  // namespace espbench::suites
