// The emulator's network: its OpenCores Ethernet controller.
#include <sdkconfig.h>

#include "ports/esp-idf/internal.hpp"

#if CONFIG_ETH_USE_OPENETH
#include <cstring>

#include <esp_eth.h>
#include <esp_event.h>
#include <esp_netif.h>
#include <freertos/FreeRTOS.h>
#include <freertos/task.h>
#include <soc/soc.h>

#include "core/port.hpp"

namespace espbench::port {
namespace {

constexpr const char* kStarting = "starting Ethernet";
constexpr std::uint64_t kDhcpTimeoutMs = 20'000;

Result<esp_netif_t*> start_ethernet() {
    EB_TRY(check(esp_netif_init(), kStarting));
    EB_TRY(check(esp_event_loop_create_default(), kStarting));
    const esp_netif_config_t interface_config = ESP_NETIF_DEFAULT_ETH();
    esp_netif_t* interface = esp_netif_new(&interface_config);
    const eth_mac_config_t mac_config = ETH_MAC_DEFAULT_CONFIG();
    eth_phy_config_t phy_config = ETH_PHY_DEFAULT_CONFIG();
    phy_config.autonego_timeout_ms = 100;
    esp_eth_mac_t* mac = esp_eth_mac_new_openeth(&mac_config);
#if ESP_IDF_VERSION_MAJOR < 6
    esp_eth_phy_t* phy = esp_eth_phy_new_dp83848(&phy_config);
#else
    esp_eth_phy_t* phy = esp_eth_phy_new_generic(&phy_config);
#endif
    if (interface == nullptr || mac == nullptr || phy == nullptr) return out_of_memory(kStarting);

    const esp_eth_config_t config = ETH_DEFAULT_CONFIG(mac, phy);
    esp_eth_handle_t driver = nullptr;
    EB_TRY(check(esp_eth_driver_install(&config, &driver), kStarting));
    EB_TRY(check(esp_netif_attach(interface, esp_eth_new_netif_glue(driver)), kStarting));
    EB_TRY(check(esp_eth_start(driver), kStarting));
    return interface;
}

}  // namespace

// The controller's mode register is never 0, and an address with nothing behind it reads as that.
// The driver itself aborts where it finds none.
bool has_ethernet() {
#if CONFIG_IDF_TARGET_ESP32
    constexpr std::uint32_t kModeRegister = DR_REG_EMAC_BASE;
#else
    constexpr std::uint32_t kModeRegister = 0x600cd000;  // OPENETH_BASE, which is private.
#endif
    return REG_READ(kModeRegister) != 0;
}

// On first use, so that the crypto cases run with no network stack in memory.
Result<Endpoint> join_ethernet() {
    static const Result<esp_netif_t*> started = start_ethernet();
    esp_netif_t* interface = EB_TRY(started);
    for (const std::uint64_t deadline = uptime_ms() + kDhcpTimeoutMs; uptime_ms() < deadline;) {
        esp_netif_ip_info_t lease{};
        EB_TRY(check(esp_netif_get_ip_info(interface, &lease), kStarting));
        Endpoint own;
        std::memcpy(own.address.data(), &lease.ip.addr, own.address.size());
        if (lease.ip.addr != 0) return own;
        vTaskDelay(pdMS_TO_TICKS(50));
    }
    return timed_out("waiting for an address from DHCP");
}

}  // namespace espbench::port
#else
bool espbench::port::has_ethernet() {
    return false;
}

espbench::Result<espbench::Endpoint> espbench::port::join_ethernet() {
    return unsupported("this firmware has no network interface");
}
#endif
