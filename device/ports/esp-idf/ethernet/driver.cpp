// The calls to ESP-IDF's Ethernet driver that all controllers share.
#include "ports/esp-idf/ethernet/controller.hpp"

#if !defined(ESPBENCH_WITHOUT_ETHERNET)
#include <array>
#include <atomic>
#include <cstring>
#include <utility>

#include <esp_eth.h>
#include <esp_event.h>
#include <esp_mac.h>
#include <esp_netif.h>
#include <freertos/FreeRTOS.h>

namespace espbench::port {
namespace {

ESP_EVENT_DEFINE_BASE(kFence);

Result<Owned<Controller>> make_controller(const EthernetSetup& setup) {
    switch (setup.wiring.controller) {
        case EthernetController::emac: return make_emac(setup.wiring);
        case EthernetController::w5500: return make_w5500(setup);
        default: return make_openeth();
    }
}

class EthernetDriver final : public Ethernet {
public:
    bool is_emulated() override { return has_openeth(); }

    Status start(const EthernetSetup& setup) override {
        const Status started = bring_up(setup);
        if (!started) stop();
        return started;
    }

    // It undoes as much as bring_up() has done.
    void stop() override {
        if (std::exchange(is_running_, false)) {
            const esp_err_t stopped = esp_eth_stop(handle_);
            await_events();
            // A controller that no longer answers leaves the interface up, and lwIP sending to it.
            if (stopped != ESP_OK) esp_netif_action_stop(interface_, ETH_EVENT, 0, nullptr);
        }
        has_link_ = false;
        if (glue_ != nullptr) esp_eth_del_netif_glue(std::exchange(glue_, nullptr));
        if (handle_ != nullptr &&
            esp_eth_driver_uninstall(std::exchange(handle_, nullptr)) != ESP_OK) {
            // The driver may still use both, and so they are never freed.
            static_cast<void>(controller_.release());
            interface_ = nullptr;
            is_stuck_ = true;
        }
        controller_ = nullptr;
        if (interface_ != nullptr) esp_netif_destroy(std::exchange(interface_, nullptr));
    }

    Result<EthernetState> state() override {
        constexpr const char* kStep = "asking the Ethernet driver";
        esp_netif_ip_info_t lease{};
        eth_speed_t speed{};
        eth_duplex_t duplex{};
        EthernetState state{.has_link = has_link_, .link_losses = link_losses_};
        EB_TRY(check(esp_netif_get_ip_info(interface_, &lease), kStep));
        EB_TRY(check(esp_eth_ioctl(handle_, ETH_CMD_G_SPEED, &speed), kStep));
        EB_TRY(check(esp_eth_ioctl(handle_, ETH_CMD_G_DUPLEX_MODE, &duplex), kStep));
        std::memcpy(state.own.address.data(), &lease.ip.addr, state.own.address.size());
        state.mbit_per_s = speed == ETH_SPEED_10M ? 10 : 100;
        state.is_full_duplex = duplex == ETH_DUPLEX_FULL;
        state.spi_khz = controller_->spi_khz;
        return state;
    }

    void pause(std::uint32_t duration_ms) override { sleep_ms(duration_ms); }

private:
    // On the event loop's task.
    static void on_event(void* receiver, esp_event_base_t base, std::int32_t id, void* /*data*/) {
        EthernetDriver& self = *static_cast<EthernetDriver*>(receiver);
        if (base == kFence) {
            self.is_fence_reached_ = true;
        } else if (id == ETHERNET_EVENT_CONNECTED) {
            self.has_link_ = true;
        } else if (id == ETHERNET_EVENT_DISCONNECTED) {
            self.has_link_ = false;
            self.link_losses_ = self.link_losses_ + 1;
        }
    }

    Status listen_once() {
        if (is_listening_) return {};
        EB_TRY(start_network_stack());
        for (const esp_event_base_t base : {ETH_EVENT, kFence}) {
            EB_TRY(check(esp_event_handler_register(base, ESP_EVENT_ANY_ID, on_event, this),
                         kStartingEthernet));
        }
        is_listening_ = true;
        return {};
    }

    Status bring_up(const EthernetSetup& setup) {
        EB_TRY(require(!is_stuck_, kStartingEthernet,
                       "the driver could not be stopped earlier: restart the board"));
        controller_ = EB_TRY(make_controller(setup));
        EB_TRY(listen_once());
        const esp_eth_config_t config = ETH_DEFAULT_CONFIG(controller_->mac, controller_->phy);
        const esp_err_t installed = esp_eth_driver_install(&config, &handle_);
        if (installed == ESP_ERR_NO_MEM) return out_of_memory(kStartingEthernet);
        if (installed != ESP_OK) return failure(kStartingEthernet, controller_->silence, installed);
        if (!controller_->has_own_address) {
            std::array<std::uint8_t, 6> address{};
            EB_TRY(check(esp_read_mac(address.data(), ESP_MAC_ETH), kStartingEthernet));
            EB_TRY(check(esp_eth_ioctl(handle_, ETH_CMD_S_MAC_ADDR, address.data()),
                         kStartingEthernet));
        }
        const esp_netif_config_t interface_config = ESP_NETIF_DEFAULT_ETH();
        interface_ = esp_netif_new(&interface_config);
        glue_ = esp_eth_new_netif_glue(handle_);
        if (interface_ == nullptr || glue_ == nullptr) return out_of_memory(kStartingEthernet);
        EB_TRY(check(esp_netif_attach(interface_, glue_), kStartingEthernet));
        // Even a start that fails leaves the driver in a state that only stopping ends.
        is_running_ = true;
        return check(esp_eth_start(handle_), kStartingEthernet);
    }

    // Events are handled in order, so once ours is, the interface has heard of the stop. The pause
    // also lets the controller's task finish a frame before it is deleted.
    void await_events() {
        constexpr std::uint32_t kPauseMs = 20;
        constexpr std::uint32_t kTimeoutMs = 2000;
        is_fence_reached_ = false;
        esp_event_post(kFence, 0, nullptr, 0, pdMS_TO_TICKS(kTimeoutMs));
        std::uint32_t waited_ms = 0;
        do {
            sleep_ms(kPauseMs);
            waited_ms += kPauseMs;
        } while (!is_fence_reached_ && waited_ms < kTimeoutMs);
    }

    Owned<Controller> controller_;
    esp_eth_handle_t handle_ = nullptr;
    esp_netif_t* interface_ = nullptr;
    esp_eth_netif_glue_handle_t glue_ = nullptr;
    bool is_listening_ = false;
    bool is_running_ = false;
    bool is_stuck_ = false;
    std::atomic<bool> has_link_ = false;
    std::atomic<std::uint32_t> link_losses_ = 0;
    std::atomic<bool> is_fence_reached_ = false;
};

}  // namespace

Ethernet* ethernet() {
    static EthernetDriver driver;
    return &driver;
}

}  // namespace espbench::port
#else
espbench::Ethernet* espbench::port::ethernet() {
    return nullptr;
}
#endif
