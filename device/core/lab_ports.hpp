// What the device and the lab agree on (tool/lab/README.md).
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace espbench {

// The lab takes a block of ports, so that one number tells the device all of them and one
// firewall rule lets them through. A service's value is its place in the block.
enum class LabService : std::uint8_t {
    control,
    secure_control,
    echo_rsa2048,
    echo_p256,
    mutual_rsa2048,
    mutual_p256,
    psk,
    hello_retry,
    https,
    http,
    syslog,  // TLS on TCP, and plain on UDP.
    radius,  // UDP.
    snmp,    // UDP.
    dtls,    // UDP.
    mqtt,
};

inline constexpr std::uint16_t kLabBlockSize = 20;
// The block of `espbench lab`. A lab inside `espbench run` takes a later one, up to the last port.
inline constexpr std::uint16_t kLabFirstPort = 18400;
inline constexpr std::uint16_t kLabLastPort = 18999;

constexpr std::uint16_t lab_port(std::uint16_t block, LabService service) {
    return static_cast<std::uint16_t>(block + static_cast<std::uint16_t>(service));
}

// The lab's pages are this much of Pattern::message, over and over.
inline constexpr std::size_t kLabPageBlock = 1024;

// The names in the lab's certificates and of its pre-shared key.
inline constexpr const char* kDeviceName = "device.espbench.test";
inline constexpr const char* kRadiusName = "radius.espbench.test";
inline constexpr std::string_view kPskIdentity = "espbench";
inline constexpr std::string_view kMqttUser = "espbench";

// The device's settings that the tool provisions. Certificates and keys are DER.
namespace setting {
inline constexpr const char* kLab = "lab";  // HOST:PORT, where PORT starts the block.
inline constexpr const char* kPsk = "psk";
inline constexpr const char* kMqttPassword = "mqtt-password";
inline constexpr const char* kNoBroker = "no-broker";  // For one run: mosquitto did not start.
// Each is followed by a key type: "ca-p256", "key-rsa4096".
inline constexpr std::string_view kCaPrefix = "ca-";
inline constexpr std::string_view kCertificatePrefix = "cert-";
inline constexpr std::string_view kKeyPrefix = "key-";
// The user's own server, for one run. Its credentials have the key type "user".
inline constexpr const char* kServer = "server";
inline constexpr const char* kServerName = "server-name";
inline constexpr const char* kServerPath = "server-path";
inline constexpr std::string_view kUserKeyType = "user";
}  // namespace setting

}  // namespace espbench
