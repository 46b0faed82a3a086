// What a peer needs for one EAP method, from the settings. Wi-Fi's supplicant takes the same.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/owned.hpp"
#include "core/result.hpp"
#include "protocols/eap/peer.hpp"
#include "suites/eap/verdicts.hpp"

namespace espbench::suites {

struct EapChoice {
    std::string_view name;  // In a case's id.
    eap::Method method;
    std::string_view key_type;  // Of the lab's chain, and in EAP-TLS of the client's key.
};

inline constexpr EapChoice kTlsRsa2048{"tls-rsa2048", eap::Method::tls, "rsa2048"};
inline constexpr EapChoice kTlsP256{"tls-p256", eap::Method::tls, "p256"};
inline constexpr EapChoice kTtlsPap{"ttls-pap", eap::Method::ttls_pap, "rsa2048"};
inline constexpr EapChoice kTtlsMschapv2{"ttls-mschapv2", eap::Method::ttls_mschapv2, "rsa2048"};
inline constexpr EapChoice kPeapMschapv2{"peap-mschapv2", eap::Method::peap_mschapv2, "rsa2048"};
// A refusal of the first method with a password ends the others, so the one that most servers take
// comes first.
inline constexpr std::array kEapChoices{kTlsRsa2048, kTlsP256, kPeapMschapv2, kTtlsMschapv2,
                                        kTtlsPap};

enum class Realm : std::uint8_t { lab, own };

struct EapCredentials {
    Buffer identity;
    Buffer user;  // Empty in EAP-TLS, like the password.
    Buffer password;
    Buffer server_name;  // Ends in a zero.
    Buffer trusted;      // DER, like the next two, which only EAP-TLS has.
    Buffer own_chain;
    Buffer own_key;

    // Unsupported if the user's own realm has nothing for this method.
    static Result<EapCredentials> load(Realm realm, const EapChoice& choice);

    // `audience` tells the lab's server from a network that may not be using it. For the user's own
    // account it is empty: that is locked whoever is asked.
    [[nodiscard]] Showing showing(eap::Method method, crypto::TlsVersion version,
                                  Bytes audience) const;

    [[nodiscard]] const char* server_name_text() const { return text_of(server_name).data(); }
};

}  // namespace espbench::suites
