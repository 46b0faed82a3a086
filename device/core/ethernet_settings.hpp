// The settings that put a board on a wire (docs/links.md). The console and the tool check them
// alike, and only the chip can tell whether it has the pins.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/fixed_vector.hpp"
#include "core/result.hpp"
#include "core/wiring.hpp"

namespace espbench {

namespace setting {
inline constexpr const char* kEthernet = "ethernet";
inline constexpr const char* kEthernetMhz = "ethernet-mhz";
}  // namespace setting

enum class EthernetController : std::uint8_t {
    openeth,  // An emulator's, which no setting names.
    emac,     // The chip's own MAC, with a PHY on RMII.
    w5500,
};

// The same word starts the setting, and stands in a row.
constexpr std::string_view name_of(EthernetController controller) {
    constexpr std::array<std::string_view, 3> kNames{"openeth", "emac", "w5500"};
    return kNames[static_cast<std::size_t>(controller)];
}

// GPIOs, or kNoPin.
struct EthernetWiring {
    static constexpr int kFindThePhy = -1;

    EthernetController controller = EthernetController::openeth;
    int reset = kNoPin;  // Active low.

    int sck = kNoPin;
    int mosi = kNoPin;
    int miso = kNoPin;
    int cs = kNoPin;
    int interrupt = kNoPin;

    int mdc = kNoPin;
    int mdio = kNoPin;
    int clock_in = kNoPin;  // RMII's 50 MHz. At least one of the two is given.
    int clock_out = kNoPin;
    int power = kNoPin;  // Held high.
    int phy_address = kFindThePhy;
    // tx-en, txd0, txd1, crs-dv, rxd0 and rxd1, where the chip leaves a choice: all or none.
    std::array<int, 6> rmii{kNoPin, kNoPin, kNoPin, kNoPin, kNoPin, kNoPin};

    [[nodiscard]] bool is_polled() const {
        return controller == EthernetController::w5500 && interrupt == kNoPin;
    }
    bool operator==(const EthernetWiring&) const = default;
};

// "w5500,sck=6,mosi=7,miso=2,cs=10,int=4" or "emac,mdc=23,mdio=18,clock-in=0,phy=1".
Result<EthernetWiring> parse_ethernet_wiring(std::string_view text);

inline constexpr std::uint8_t kUsualW5500Mhz = 20;
inline constexpr std::uint8_t kFastestW5500Mhz = 80;  // No chip's SPI is faster.
using SpiClocks = FixedVector<std::uint8_t, 12>;

// "20", or "8,16,20" for a sweep. There is always a first: kUsualW5500Mhz for an empty text.
Result<SpiClocks> parse_spi_clocks(std::string_view text);

}  // namespace espbench
