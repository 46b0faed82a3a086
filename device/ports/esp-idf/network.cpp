// Which network a chip is on. Never both, or a row could name one and have used the other.
#include "core/network.hpp"

#include <esp_event.h>
#include <esp_log.h>
#include <esp_netif.h>
#include <sdkconfig.h>

#include "core/settings.hpp"
#include "ports/esp-idf/internal.hpp"
#include "suites/links/wire.hpp"
#include "suites/wifi/station.hpp"

namespace espbench::port {

Status start_network_stack() {
    constexpr const char* kStep = "starting the network stack";
    // A driver's log lines would cost a sample 87 us a character.
    esp_log_level_set("*", ESP_LOG_WARN);
    EB_TRY(check(esp_netif_init(), kStep));
    const esp_err_t code = esp_event_loop_create_default();
    const bool exists_already = code == ESP_ERR_INVALID_STATE;
    return exists_already ? Status{} : check(code, kStep);
}

Result<Endpoint> join_network() {
    const auto station = suites::wifi::Station::of_this_device();
    suites::Wire* wire = suites::Wire::of_this_device();
    if (wire != nullptr && wire->is_chosen()) {
        if (station) (*station)->switch_off();
        return wire->join();
    }
    if (wire != nullptr) wire->leave();
    if (EB_TRY(settings::get(setting::kEthernet)).size() != 0) return kWithoutEthernet;
    if (station) return (*station)->join();
    return unsupported(wire != nullptr ? "there is no Wi-Fi, and the setting ethernet names no wire"
                                       : "this firmware has no network interface");
}

}  // namespace espbench::port
