// An emulator's network: its OpenCores Ethernet controller.
#include "ports/esp-idf/ethernet/controller.hpp"

#if CONFIG_ETH_USE_OPENETH
#include <esp_eth.h>
#include <soc/soc.h>

namespace espbench::port {
namespace {

class OpenEth final : public Controller {
public:
    ~OpenEth() override { delete_mac_and_phy(); }

    Status set_up() {
        const eth_mac_config_t mac_config = ETH_MAC_DEFAULT_CONFIG();
        eth_phy_config_t phy_config = ETH_PHY_DEFAULT_CONFIG();
        phy_config.autonego_timeout_ms = 100;
        phy_config.reset_gpio_num = kNoPin;
        mac = esp_eth_mac_new_openeth(&mac_config);
#if ESP_IDF_VERSION_MAJOR < 6
        phy = esp_eth_phy_new_dp83848(&phy_config);
#else
        phy = esp_eth_phy_new_generic(&phy_config);
#endif
        return mac != nullptr && phy != nullptr ? Status{} : out_of_memory(kStartingEthernet);
    }
};

}  // namespace

// The controller's mode register is never 0, and an address with nothing behind it reads as that.
// The driver itself aborts where it finds none.
bool has_openeth() {
#if CONFIG_IDF_TARGET_ESP32
    constexpr std::uint32_t kModeRegister = DR_REG_EMAC_BASE;
#else
    constexpr std::uint32_t kModeRegister = 0x600cd000;  // OPENETH_BASE, which is private.
#endif
    static const bool is_present = REG_READ(kModeRegister) != 0;
    return is_present;
}

Result<Owned<Controller>> make_openeth() {
    EB_TRY(require(has_openeth(), kStartingEthernet, "there is no emulator's controller"));
    return make_set_up<OpenEth>();
}

}  // namespace espbench::port
#else
bool espbench::port::has_openeth() {
    return false;
}

espbench::Result<espbench::Owned<espbench::port::Controller>> espbench::port::make_openeth() {
    return unsupported("this firmware is not for an emulator");
}
#endif
