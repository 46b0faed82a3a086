// A Wi-Fi station's driver and deep sleep, as a port provides them. Each call does one thing and
// decides nothing: the logic is in suites/wifi, where it can be tested with no radio.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "core/network.hpp"

namespace espbench {

enum class WifiSecurity : std::uint8_t {
    open,
    psk,
    sae,
    eap_tls,
    ttls_pap,
    ttls_mschapv2,
    peap_mschapv2
};

// What an access point offers, or what a connection came to use.
enum class WifiMode : std::uint8_t {
    other,
    open,
    wpa2_psk,
    wpa3_sae,
    wpa2_or_wpa3,
    wpa2_enterprise,
    wpa3_enterprise,
};

struct AccessPoint {
    Text<32> ssid{};  // Any bytes.
    std::array<std::uint8_t, 6> bssid{};
    std::uint8_t channel = 0;
    int rssi_dbm = 0;
    WifiMode mode = WifiMode::other;
};

struct Lease {
    std::array<std::uint8_t, 4> address{};
    std::array<std::uint8_t, 4> netmask{};
    std::array<std::uint8_t, 4> gateway{};
};

// What these refer to must last until Radio::stop(): the supplicant keeps pointers.
struct WifiNetwork {
    WifiSecurity security{};
    Bytes ssid{};
    Bytes password{};           // A passphrase, a key in 64 hexadecimal digits, or the EAP user's.
    bool refuses_wpa3 = false;  // For `psk`, which otherwise takes WPA3 where both are offered.
    // Lets the driver keep in flash what it does for an application: the derived key and the
    // channel. They outlast Radio::stop() and deep sleep.
    bool uses_stored_key = false;

    Bytes identity{};
    Bytes user{};
    const char* server_name = nullptr;
    Bytes trusted{};  // PEM with a final zero, like the next.
    Bytes own_chain{};
    Bytes own_key{};  // DER.

    std::optional<AccessPoint> known_access_point{};  // Spares the scan.
    std::optional<Lease> static_address{};            // Spares DHCP.
};

struct RadioEvent {
    enum class Kind : std::uint8_t { connected, got_address, disconnected };

    Kind kind{};
    WifiMode mode{};           // When connected.
    Lease lease{};             // With an address.
    std::uint16_t reason = 0;  // When disconnected: IEEE 802.11's code, or from 200 ESP-IDF's.
};

class Radio : public Interface {
public:
    enum class Scan : std::uint8_t { active, passive };

    // Brings a stopped driver up, with no events waiting and power saving off. With no network it
    // can only scan.
    virtual Status start(const WifiNetwork* network) = 0;
    // Forgets every key that is cached in RAM, and the address. It may be called in any state.
    virtual void stop() = 0;
    // Wipes what WifiNetwork::uses_stored_key has left in flash. The driver must be stopped.
    virtual Status erase_stored_key() = 0;

    // Both only begin what an event will report.
    virtual Status connect() = 0;
    virtual Status disconnect() = 0;
    virtual std::optional<RadioEvent> next_event(std::uint32_t timeout_ms) = 0;

    virtual Result<AccessPoint> access_point() = 0;
    virtual Status set_power_saving(bool on) = 0;
    // Fills `strongest` as far as it can, and returns how many were found in all.
    virtual Result<std::size_t> scan(Scan kind, std::span<AccessPoint> strongest) = 0;
    // Sets the wall clock by SNTP.
    virtual Status fetch_time(const char* server, std::uint32_t timeout_ms) = 0;
};

class DeepSleep : public Interface {
public:
    static constexpr std::size_t kRetainedSize = 3072;

    // It keeps its content through sleep(), and is zeros after any other start.
    virtual std::span<std::uint8_t, kRetainedSize> retained() = 0;
    // The program starts anew afterwards, so this returns only to say why it could not sleep.
    virtual Error sleep(std::uint32_t duration_ms) = 0;
    // From the moment at which the latest sleep was due to end, so the boot is in it.
    virtual double ns_since_waking() = 0;
};

namespace port {

// Unsupported, with the reason, on a target that has none.
Result<Radio*> radio();
Result<DeepSleep*> deep_sleep();

}  // namespace port
}  // namespace espbench
