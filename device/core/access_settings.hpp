// The settings with which a device gets onto a network: those of Wi-Fi, Ethernet and 802.1X. The
// console's `set` and the tool's network file take the same names, by the same rules.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "core/result.hpp"

namespace espbench::setting {

inline constexpr const char* kSsid = "ssid";
inline constexpr const char* kSaeSsid = "ssid-sae";
inline constexpr const char* kEapSsid = "ssid-eap";
inline constexpr const char* kWifiPassword = "wifi-password";
inline constexpr const char* kWifiMode = "wifi-mode";
inline constexpr const char* kWifiVariants = "wifi-variants";
inline constexpr const char* kTimeServer = "time-server";
// Present only for a run whose owner expects the device to restart.
inline constexpr const char* kMaySleep = "may-sleep";
// Which credentials have been refused in this run. The tool lends it back after a restart.
inline constexpr const char* kVerdicts = "verdicts";

// The lab's RADIUS server.
inline constexpr const char* kLabSecret = "lab-secret";
inline constexpr const char* kLabUser = "lab-user";
inline constexpr const char* kLabPassword = "lab-password";
// Its port, if that is not the one in the lab's block. 0 says that the lab has no such server.
inline constexpr const char* kLabRadiusPort = "lab-radius";

// The user's own.
inline constexpr const char* kRadius = "radius";
inline constexpr const char* kRadiusSecret = "radius-secret";
inline constexpr const char* kRadiusServerName = "radius-name";
inline constexpr const char* kEapIdentity = "eap-identity";
inline constexpr const char* kEapUser = "eap-user";
inline constexpr const char* kEapPassword = "eap-password";
inline constexpr const char* kRadiusCa = "ca-radius";
// Stands between a prefix of lab_ports.hpp and a key type: "cert-my-p256".
inline constexpr std::string_view kOwnMark = "my-";

struct AccessSetting {
    enum class Form : std::uint8_t { text, secret, address, choice };

    const char* name;
    Form form;
    std::size_t least_size;
    std::size_t most_size;
    const char* meaning;         // It states the rule, and so serves as the complaint too.
    std::string_view choices{};  // With spaces between them.
    Status (*rule)(std::string_view) = nullptr;  // For a value with a grammar of its own.

    // The error never quotes the value. An empty one, which clears the setting, always passes.
    [[nodiscard]] Status check(std::string_view value) const;
};

// The rule that a parser takes the value.
template <auto Parse>
Status parses(std::string_view value) {
    EB_TRY(Parse(value));
    return {};
}

std::span<const AccessSetting> access_settings();

// The outer identities by which the lab's server picks its method and its certificate.
inline constexpr std::string_view kTlsIdentityPrefix = "tls-";  // A key type follows.
inline constexpr std::string_view kTtlsIdentity = "ttls";
inline constexpr std::string_view kPeapIdentity = "peap";

}  // namespace espbench::setting
