#include "core/access_settings.hpp"

#include <algorithm>
#include <array>

#include "core/ethernet_settings.hpp"
#include "core/text.hpp"

namespace espbench::setting {
namespace {

using enum AccessSetting::Form;

// 128 bytes is what ESP-IDF's supplicant takes of a name, and what RADIUS takes of a password.
constexpr auto kAccessSettings = std::to_array<AccessSetting>({
    {kSsid, text, 1, 32, "the WPA2, WPA3 or open network: up to 32 bytes"},
    {kSaeSsid, text, 1, 32, "the WPA3 network, if it is another: up to 32 bytes"},
    {kEapSsid, text, 1, 32, "the Enterprise network: up to 32 bytes"},
    {kWifiPassword, secret, 8, 63, "the passphrase of ssid and ssid-sae: 8 to 63 bytes"},
    {kWifiMode, choice, 1, 4, "how to join: open, psk, sae, tls, ttls or peap",
     "open psk sae tls ttls peap"},
    {kWifiVariants, choice, 1, 10, "extra rows: radio-busy, power-save or all",
     "radio-busy power-save all"},
    {kEthernet, text, 1, 200, "w5500 or emac and its pins, in Wi-Fi's place: up to 200 bytes", "",
     parses<parse_ethernet_wiring>},
    {kEthernetMhz, text, 1, 63, "a W5500's SPI clock, or several to sweep: up to 63 bytes", "",
     parses<parse_spi_clocks>},
    {kTimeServer, text, 1, 63, "the SNTP server, if not pool.ntp.org: up to 63 bytes"},
    {kRadius, address, 1, 253, "your own RADIUS server, as HOST:PORT"},
    {kRadiusSecret, secret, 1, 128, "its shared secret: up to 128 bytes"},
    {kRadiusServerName, text, 1, 253, "the name in its certificate: up to 253 bytes"},
    {kEapIdentity, text, 1, 128, "the outer identity there, if not eap-user: up to 128 bytes"},
    {kEapUser, text, 1, 128, "the user name there: up to 128 bytes"},
    {kEapPassword, secret, 1, 128, "that user's password: up to 128 bytes"},
    {kLabSecret, secret, 1, 128, "the shared secret of the lab's RADIUS server: up to 128 bytes"},
    {kLabUser, text, 1, 128, "the user name there: up to 128 bytes"},
    {kLabPassword, secret, 1, 128, "that user's password: up to 128 bytes"},
});

bool is_among(std::string_view value, std::string_view choices) {
    while (!choices.empty()) {
        if (take_until(choices, ' ') == value) return true;
    }
    return false;
}

}  // namespace

Status AccessSetting::check(std::string_view value) const {
    if (value.empty()) return {};
    EB_TRY(require(std::ranges::none_of(value, is_control), name, "it holds a control character"));
    if (rule != nullptr) EB_TRY(rule(value));
    return require(value.size() >= least_size && value.size() <= most_size &&
                       (form != address || parse_host_and_port(value).has_value()) &&
                       (form != choice || is_among(value, choices)),
                   name, meaning);
}

std::span<const AccessSetting> access_settings() {
    return kAccessSettings;
}

}  // namespace espbench::setting
