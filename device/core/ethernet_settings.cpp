#include "core/ethernet_settings.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace espbench {
namespace {

using setting::kEthernet;

Status parse_w5500(std::string_view text, EthernetWiring& wiring) {
    const std::array<Signal, 6> signals{{{"sck", &wiring.sck},
                                         {"mosi", &wiring.mosi},
                                         {"miso", &wiring.miso},
                                         {"cs", &wiring.cs},
                                         {"int", &wiring.interrupt, true},
                                         {"reset", &wiring.reset, true}}};
    return parse_wiring(text, signals, kEthernet);
}

// Leaves the rest in `pins`. The address is no GPIO, and may have the number of one.
Status take_phy_address(std::string_view text, int& address, Writer& pins) {
    constexpr std::string_view kName = "phy=";
    constexpr std::uint8_t kHighest = 31;
    for (std::string_view item = take_item(text); !item.empty(); item = take_item(text)) {
        if (!starts_ignoring_case(item, kName)) {
            pins.print(item, ',');
            continue;
        }
        EB_TRY(require(address == EthernetWiring::kFindThePhy, kEthernet, "it names phy twice"));
        address = parse_number<std::uint8_t>(item.substr(kName.size())).value_or(kHighest + 1);
        EB_TRY(require(address <= kHighest, kEthernet, "phy is an address from 0 to 31"));
    }
    return {};
}

Status parse_emac(std::string_view text, EthernetWiring& wiring) {
    Text<255> pins;
    EB_TRY(take_phy_address(text, wiring.phy_address, pins));
    EB_TRY(require(!pins.full(), kEthernet, "it is too long"));
    auto& [tx_en, txd0, txd1, crs_dv, rxd0, rxd1] = wiring.rmii;
    const std::array<Signal, 12> signals{{{"mdc", &wiring.mdc},
                                          {"mdio", &wiring.mdio},
                                          {"clock-in", &wiring.clock_in, true},
                                          {"clock-out", &wiring.clock_out, true},
                                          {"power", &wiring.power, true},
                                          {"reset", &wiring.reset, true},
                                          {"tx-en", &tx_en, true},
                                          {"txd0", &txd0, true},
                                          {"txd1", &txd1, true},
                                          {"crs-dv", &crs_dv, true},
                                          {"rxd0", &rxd0, true},
                                          {"rxd1", &rxd1, true}}};
    EB_TRY(parse_wiring(pins, signals, kEthernet));
    EB_TRY(require(wiring.clock_in != kNoPin || wiring.clock_out != kNoPin, kEthernet,
                   "RMII's clock needs clock-in or clock-out"));
    const auto absent = std::ranges::count(wiring.rmii, kNoPin);
    return require(absent == 0 || absent == std::ssize(wiring.rmii), kEthernet,
                   "give all of tx-en, txd0, txd1, crs-dv, rxd0 and rxd1, or none");
}

}  // namespace

Result<EthernetWiring> parse_ethernet_wiring(std::string_view text) {
    const std::string_view name = take_item(text);
    EthernetWiring wiring;
    if (equals_ignoring_case(name, name_of(EthernetController::w5500))) {
        wiring.controller = EthernetController::w5500;
        EB_TRY(parse_w5500(text, wiring));
    } else {
        EB_TRY(require(equals_ignoring_case(name, name_of(EthernetController::emac)), kEthernet,
                       "it starts with w5500 or emac, as in w5500,sck=6,mosi=7,miso=2,cs=10"));
        wiring.controller = EthernetController::emac;
        EB_TRY(parse_emac(text, wiring));
    }
    return wiring;
}

Result<SpiClocks> parse_spi_clocks(std::string_view text) {
    static_assert(kFastestW5500Mhz == 80);
    SpiClocks clocks;
    for (std::string_view item = take_item(text); !item.empty(); item = take_item(text)) {
        const std::uint8_t mhz = parse_number<std::uint8_t>(item).value_or(0);
        EB_TRY(require(mhz >= 1 && mhz <= kFastestW5500Mhz, setting::kEthernetMhz,
                       "a clock is a whole number of MHz from 1 to 80"));
        EB_TRY(require(std::ranges::count(clocks, mhz) == 0, setting::kEthernetMhz,
                       "it names a clock twice"));
        EB_TRY(require(!clocks.full(), setting::kEthernetMhz, "it takes at most 12 clocks"));
        clocks.push_back(mhz);
    }
    if (clocks.empty()) clocks.push_back(kUsualW5500Mhz);
    return clocks;
}

}  // namespace espbench
