// The kinds of Ethernet hardware, each as the MAC and the PHY that ESP-IDF's driver takes.
#pragma once

#include <cstdint>

#include <sdkconfig.h>

#include "core/ethernet.hpp"
#include "ports/esp-idf/internal.hpp"

struct esp_eth_mac_s;
struct esp_eth_phy_s;

namespace espbench::port {

inline constexpr const char* kStartingEthernet = "starting Ethernet";

// It holds the pins and the bus. Uninstall the driver before it goes.
class Controller : public Interface {
public:
    esp_eth_mac_s* mac = nullptr;
    esp_eth_phy_s* phy = nullptr;
    std::uint32_t spi_khz = 0;
    bool has_own_address = true;
    // What it means if the driver cannot be installed.
    const char* silence = "the controller does not answer";

protected:
    void delete_mac_and_phy();
};

// Each is unsupported, with the reason, where the chip or the build lacks it.
Result<Owned<Controller>> make_openeth();
Result<Owned<Controller>> make_emac(const EthernetWiring& wiring);
Result<Owned<Controller>> make_w5500(const EthernetSetup& setup);

// Makes a GPIO an output, or ignores kNoPin.
Status drive_pin(int pin, bool level);
// At least that long, whatever the tick.
void sleep_ms(std::uint32_t duration_ms);

}  // namespace espbench::port
