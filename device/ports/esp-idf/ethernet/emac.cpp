// The chip's own MAC, with any PHY of IEEE 802.3 on RMII.
#include "ports/esp-idf/ethernet/controller.hpp"

#if CONFIG_ESPBENCH_ETHERNET && CONFIG_ETH_USE_ESP32_EMAC
#include <array>

#include <esp_eth.h>

#include "ports/esp-idf/spi_bus.hpp"

namespace espbench::port {
namespace {

using setting::kEthernet;

void set_clock(eth_mac_clock_config_t& clock, emac_rmii_clock_mode_t mode, int pin) {
    clock.rmii.clock_mode = mode;
    clock.rmii.clock_gpio = static_cast<decltype(clock.rmii.clock_gpio)>(pin);
}

// By hand, because ESP-IDF 5.4's default is not valid C++ for the P4.
Result<eth_esp32_emac_config_t> configure(const EthernetWiring& wiring) {
    eth_esp32_emac_config_t config{};
    config.smi_gpio = {wiring.mdc, wiring.mdio};
    config.interface = EMAC_DATA_INTERFACE_RMII;
    config.dma_burst_len = ETH_DMA_BURST_LEN_32;
    const bool makes_clock = wiring.clock_out != kNoPin;
    set_clock(config.clock_config, makes_clock ? EMAC_CLK_OUT : EMAC_CLK_EXT_IN,
              makes_clock ? wiring.clock_out : wiring.clock_in);
    const bool names_data_pins = wiring.rmii[0] != kNoPin;
#if CONFIG_IDF_TARGET_ESP32
    EB_TRY(require(!names_data_pins, kEthernet, "this chip's RMII data pins are fixed"));
    EB_TRY(require(makes_clock ? wiring.clock_in == kNoPin &&
                                     (wiring.clock_out == 0 || wiring.clock_out == 16 ||
                                      wiring.clock_out == 17)
                               : wiring.clock_in == 0,
                   kEthernet, "this chip takes either clock-in=0, or clock-out=0, 16 or 17"));
#else
    EB_TRY(require(wiring.clock_in != kNoPin, kEthernet,
                   "this chip needs clock-in, to which the board loops any clock-out"));
    set_clock(config.clock_config_out_in, EMAC_CLK_EXT_IN, makes_clock ? wiring.clock_in : kNoPin);
    constexpr std::array kEspIdfsDefault{49, 34, 35, 28, 29, 30};
    const auto [tx_en, txd0, txd1, crs_dv, rxd0, rxd1] =
        names_data_pins ? wiring.rmii : kEspIdfsDefault;
    EB_TRY(check_pins({tx_en, txd0, txd1, crs_dv, rxd0, rxd1}, kEthernet));
    config.emac_dataif_gpio.rmii = {tx_en, txd0, txd1, crs_dv, rxd0, rxd1};
#endif
    return config;
}

class Emac final : public Controller {
public:
    ~Emac() override { delete_mac_and_phy(); }

    Status set_up(const EthernetWiring& wiring) {
        EB_TRY(check_pins({wiring.mdc, wiring.mdio, wiring.clock_in, wiring.clock_out, wiring.power,
                           wiring.reset},
                          kEthernet));
        const eth_esp32_emac_config_t config = EB_TRY(configure(wiring));
        const eth_mac_config_t mac_config = ETH_MAC_DEFAULT_CONFIG();
        mac = esp_eth_mac_new_esp32(&config, &mac_config);
        EB_TRY(require(mac != nullptr, kStartingEthernet,
                       "the MAC cannot have these pins, or memory ran out"));

        // Only now, since a PHY that takes its clock from the chip must start with it running.
        constexpr std::uint32_t kPowerUpMs = 100;
        EB_TRY(drive_pin(wiring.reset, false));
        EB_TRY(drive_pin(wiring.power, true));
        sleep_ms(kPowerUpMs);

        static_assert(EthernetWiring::kFindThePhy == ESP_ETH_PHY_ADDR_AUTO);
        eth_phy_config_t phy_config = ETH_PHY_DEFAULT_CONFIG();
        phy_config.phy_addr = wiring.phy_address;
        phy_config.reset_gpio_num = wiring.reset;
        phy = esp_eth_phy_new_generic(&phy_config);
        silence = "no PHY answers: check RMII's clock, power, reset, mdc, mdio and phy";
        return phy != nullptr ? Status{} : out_of_memory(kStartingEthernet);
    }
};

}  // namespace

Result<Owned<Controller>> make_emac(const EthernetWiring& wiring) {
    return make_set_up<Emac>(wiring);
}

}  // namespace espbench::port
#else
espbench::Result<espbench::Owned<espbench::port::Controller>> espbench::port::make_emac(
    const EthernetWiring& /*wiring*/) {
#if !CONFIG_SOC_EMAC_SUPPORTED
    return unsupported("this chip has no Ethernet MAC of its own: try a W5500");
#elif CONFIG_ESPBENCH_ETHERNET
    return unsupported("this firmware was built without ETH_USE_ESP32_EMAC");
#else
    return kWithoutEthernet;
#endif
}
#endif
