// The calls to ESP-IDF's Wi-Fi driver and supplicant.
#include <sdkconfig.h>

#include "core/radio.hpp"
#include "ports/esp-idf/internal.hpp"

#if CONFIG_ESPBENCH_WIFI
#include <algorithm>
#include <bit>

#include <esp_eap_client.h>
#include <esp_event.h>
#include <esp_netif.h>
#include <esp_netif_sntp.h>
#include <esp_wifi.h>
#include <esp_wifi_default.h>
#include <freertos/FreeRTOS.h>
#include <freertos/queue.h>
#include <freertos/semphr.h>
#include <nvs_flash.h>

namespace espbench::port {
namespace {

constexpr const char* kStarting = "starting Wi-Fi";
constexpr UBaseType_t kQueuedEvents = 8;
constexpr std::uint32_t kStartTimeoutMs = 5000;

WifiMode to_mode(wifi_auth_mode_t mode) {
    switch (mode) {
        case WIFI_AUTH_OPEN: return WifiMode::open;
        case WIFI_AUTH_WPA2_PSK:
        case WIFI_AUTH_WPA_WPA2_PSK: return WifiMode::wpa2_psk;
        case WIFI_AUTH_WPA3_PSK: return WifiMode::wpa3_sae;
        case WIFI_AUTH_WPA2_WPA3_PSK: return WifiMode::wpa2_or_wpa3;
        case WIFI_AUTH_WPA2_ENTERPRISE:
        case WIFI_AUTH_WPA2_WPA3_ENTERPRISE: return WifiMode::wpa2_enterprise;
        case WIFI_AUTH_WPA3_ENTERPRISE:
        case WIFI_AUTH_WPA3_ENT_192: return WifiMode::wpa3_enterprise;
        default: return WifiMode::other;
    }
}

AccessPoint to_access_point(const wifi_ap_record_t& record) {
    return {.ssid = Text<32>(reinterpret_cast<const char*>(record.ssid)),
            .bssid = std::to_array(record.bssid),
            .channel = record.primary,
            .rssi_dbm = record.rssi,
            .mode = to_mode(record.authmode)};
}

// Both are an address, a netmask and a gateway, in network order.
static_assert(sizeof(Lease) == sizeof(esp_netif_ip_info_t));

struct Mailbox {
    QueueHandle_t events = nullptr;
    SemaphoreHandle_t started = nullptr;
};

// On the event loop's task.
void on_event(void* receiver, esp_event_base_t base, std::int32_t id, void* data) {
    const Mailbox& mailbox = *static_cast<Mailbox*>(receiver);
    RadioEvent event;
    if (base == IP_EVENT) {
        event.kind = RadioEvent::Kind::got_address;
        event.lease = std::bit_cast<Lease>(static_cast<ip_event_got_ip_t*>(data)->ip_info);
    } else if (id == WIFI_EVENT_STA_CONNECTED) {
        event.kind = RadioEvent::Kind::connected;
        event.mode = to_mode(static_cast<wifi_event_sta_connected_t*>(data)->authmode);
    } else if (id == WIFI_EVENT_STA_DISCONNECTED) {
        event.kind = RadioEvent::Kind::disconnected;
        event.reason = static_cast<wifi_event_sta_disconnected_t*>(data)->reason;
    } else {
        if (id == WIFI_EVENT_STA_START) xSemaphoreGive(mailbox.started);
        return;
    }
    xQueueSend(mailbox.events, &event, 0);
}

#if CONFIG_ESP_WIFI_ENTERPRISE_SUPPORT && EB_SDK_SINCE(3, 1)
Status configure_enterprise(const WifiNetwork& network) {
    constexpr const char* kStep = "configuring 802.1X";
    const auto size = [](Bytes bytes) { return static_cast<int>(bytes.size()); };
    const auto set = [&](auto setter, Bytes value) {
        return check(setter(value.data(), size(value)), kStep);
    };
    EB_TRY(set(esp_eap_client_set_identity, network.identity));
    EB_TRY(set(esp_eap_client_set_ca_cert, network.trusted));
    EB_TRY(check(esp_eap_client_set_domain_name(network.server_name), kStep));
    esp_eap_method_t method = ESP_EAP_TYPE_TLS;
    if (network.security == WifiSecurity::eap_tls) {
        EB_TRY(check(esp_eap_client_set_certificate_and_key(
                         network.own_chain.data(), size(network.own_chain), network.own_key.data(),
                         size(network.own_key), nullptr, 0),
                     kStep));
    } else {
        method =
            network.security == WifiSecurity::peap_mschapv2 ? ESP_EAP_TYPE_PEAP : ESP_EAP_TYPE_TTLS;
        EB_TRY(set(esp_eap_client_set_username, network.user));
        EB_TRY(set(esp_eap_client_set_password, network.password));
    }
    if (method == ESP_EAP_TYPE_TTLS) {
        EB_TRY(check(esp_eap_client_set_ttls_phase2_method(
                         network.security == WifiSecurity::ttls_pap ? ESP_EAP_TTLS_PHASE2_PAP
                                                                    : ESP_EAP_TTLS_PHASE2_MSCHAPV2),
                     kStep));
    }
    EB_TRY(check(esp_eap_client_set_eap_methods(method), kStep));
    return check(esp_wifi_sta_enterprise_enable(), kStep);
}

// It also wipes the supplicant's settings, and with them its pointers into ours.
void forget_enterprise() {
    esp_wifi_sta_enterprise_disable();
}
#else
Status configure_enterprise(const WifiNetwork& /*network*/) {
    return unsupported(EB_SDK_SINCE(3, 1)
                           ? "this firmware was built without ESP_WIFI_ENTERPRISE_SUPPORT"
                           : "this ESP-IDF cannot hold its supplicant to one EAP method: it takes "
                             "5.4.3, 5.5.1 or later");
}
void forget_enterprise() {}
#endif

Status configure(const WifiNetwork& network, esp_netif_t* interface) {
    constexpr const char* kStep = "configuring Wi-Fi";
    const bool is_sae = network.security == WifiSecurity::sae;
    const bool is_personal = is_sae || network.security == WifiSecurity::psk;
    wifi_config_t config{};
    wifi_sta_config_t& station = config.sta;
    const Bytes password = is_personal ? network.password : Bytes{};
    EB_TRY(require(
        network.ssid.size() <= sizeof station.ssid && password.size() <= sizeof station.password,
        kStep, "the SSID or the password is too long"));
    std::ranges::copy(network.ssid, station.ssid);
    std::ranges::copy(password, station.password);
    if (is_personal) station.threshold.authmode = is_sae ? WIFI_AUTH_WPA3_PSK : WIFI_AUTH_WPA2_PSK;
    station.sae_pwe_h2e = WPA3_SAE_PWE_BOTH;
    if (const auto& known = network.known_access_point) {
        station.channel = known->channel;
        station.bssid_set = true;
        std::ranges::copy(known->bssid, station.bssid);
    }
    EB_TRY(check(esp_wifi_set_config(WIFI_IF_STA, &config), kStep));
    // WPA3 cannot do without protected management frames.
    if (network.refuses_wpa3) EB_TRY(check(esp_wifi_disable_pmf_config(WIFI_IF_STA), kStep));
    if (network.static_address) {
        const auto address = std::bit_cast<esp_netif_ip_info_t>(*network.static_address);
        EB_TRY(check(esp_netif_dhcpc_stop(interface), kStep));
        EB_TRY(check(esp_netif_set_ip_info(interface, &address), kStep));
    }
    if (is_personal || network.security == WifiSecurity::open) return {};
    return configure_enterprise(network);
}

class Driver final : public Radio {
public:
    Status start(const WifiNetwork* network) override {
        if (interface_ == nullptr) EB_TRY(start_once());
        // The noise source shares the ADC with the radio, which is a source of noise itself.
        set_noise_source(false);
        wifi_init_config_t config = WIFI_INIT_CONFIG_DEFAULT();
        // Or the driver would keep the derived key in flash, and write there in mid-sample.
        if (network == nullptr || !network->uses_stored_key) config.nvs_enable = 0;
        EB_TRY(check(esp_wifi_init(&config), kStarting));
        is_initialised_ = true;
        EB_TRY(check(esp_wifi_set_mode(WIFI_MODE_STA), kStarting));
        if (network != nullptr) EB_TRY(configure(*network, interface_));
        EB_TRY(check(esp_wifi_start(), kStarting));
        // Events come in order, so all of the previous driver's have come by then.
        if (xSemaphoreTake(mailbox_.started, pdMS_TO_TICKS(kStartTimeoutMs)) != pdTRUE)
            return timed_out(kStarting);
        xQueueReset(mailbox_.events);
        return set_power_saving(false);
    }

    // Deinitialising frees the supplicant, and its PMKSA cache with it.
    void stop() override {
        if (std::exchange(is_initialised_, false)) {
            esp_wifi_stop();
            forget_enterprise();
            esp_wifi_deinit();
        }
        // On an interface that is down, this only undoes a static address.
        if (interface_ != nullptr) esp_netif_dhcpc_start(interface_);
        set_noise_source(true);
    }

    // The driver's own call for this would need it running.
    Status erase_stored_key() override {
        constexpr const char* kStep = "erasing the stored Wi-Fi key";
        EB_TRY(check(nvs_flash_init(), kStep));
        nvs_handle_t store = 0;
        EB_TRY(check(nvs_open("nvs.net80211", NVS_READWRITE, &store), kStep));
        esp_err_t code = nvs_erase_all(store);
        if (code == ESP_OK) code = nvs_commit(store);
        nvs_close(store);
        EB_TRY(check(code, kStep));
        return scrub_erased_entries(NVS_DEFAULT_PART_NAME);
    }

    Status connect() override { return check(esp_wifi_connect(), "associating"); }
    Status disconnect() override { return check(esp_wifi_disconnect(), "disconnecting"); }

    std::optional<RadioEvent> next_event(std::uint32_t timeout_ms) override {
        RadioEvent event;
        if (xQueueReceive(mailbox_.events, &event, pdMS_TO_TICKS(timeout_ms)) != pdTRUE)
            return std::nullopt;
        return event;
    }

    Result<AccessPoint> access_point() override {
        wifi_ap_record_t record{};
        EB_TRY(check(esp_wifi_sta_get_ap_info(&record), "reading the signal"));
        return to_access_point(record);
    }

    Status set_power_saving(bool on) override {
        return check(esp_wifi_set_ps(on ? WIFI_PS_MIN_MODEM : WIFI_PS_NONE),
                     "setting power saving");
    }

    Result<std::size_t> scan(Scan kind, std::span<AccessPoint> strongest) override {
        constexpr const char* kStep = "scanning";
        wifi_scan_config_t config{};
        config.scan_type = kind == Scan::active ? WIFI_SCAN_TYPE_ACTIVE : WIFI_SCAN_TYPE_PASSIVE;
        config.scan_time = {
            .active = {WIFI_ACTIVE_SCAN_MIN_DEFAULT_TIME, WIFI_ACTIVE_SCAN_MAX_DEFAULT_TIME},
            .passive = WIFI_PASSIVE_SCAN_DEFAULT_TIME};
        EB_TRY(check(esp_wifi_scan_start(&config, true), kStep));
        std::uint16_t count = 0;
        EB_TRY(check(esp_wifi_scan_get_ap_num(&count), kStep));
        for (AccessPoint& point : strongest.first(std::min<std::size_t>(count, strongest.size()))) {
            wifi_ap_record_t record{};
            EB_TRY(check(esp_wifi_scan_get_ap_record(&record), kStep));
            point = to_access_point(record);
        }
        EB_TRY(check(esp_wifi_clear_ap_list(), kStep));
        return std::size_t{count};
    }

    // Stopped again, so that no later query falls into a sample.
    Status fetch_time(const char* server, std::uint32_t timeout_ms) override {
        constexpr const char* kStep = "asking for the time";
        const esp_sntp_config_t config = ESP_NETIF_SNTP_DEFAULT_CONFIG(server);
        EB_TRY(check(esp_netif_sntp_init(&config), kStep));
        const esp_err_t code = esp_netif_sntp_sync_wait(pdMS_TO_TICKS(timeout_ms));
        esp_netif_sntp_deinit();
        return check(code, kStep);
    }

private:
    Status start_once() {
        EB_TRY(start_network_stack());
        // For the radio's calibration data. Without it each start calibrates in full.
        esp_err_t code = nvs_flash_init();
        if (code == ESP_ERR_NVS_NO_FREE_PAGES || code == ESP_ERR_NVS_NEW_VERSION_FOUND) {
            EB_TRY(check(nvs_flash_erase(), kStarting));
            code = nvs_flash_init();
        }
        EB_TRY(check(code, kStarting));
        mailbox_ = {xQueueCreate(kQueuedEvents, sizeof(RadioEvent)), xSemaphoreCreateBinary()};
        if (mailbox_.events == nullptr || mailbox_.started == nullptr)
            return out_of_memory(kStarting);
        EB_TRY(check(esp_event_handler_register(WIFI_EVENT, ESP_EVENT_ANY_ID, on_event, &mailbox_),
                     kStarting));
        EB_TRY(check(esp_event_handler_register(IP_EVENT, IP_EVENT_STA_GOT_IP, on_event, &mailbox_),
                     kStarting));
        interface_ = esp_netif_create_default_wifi_sta();
        return {};
    }

    esp_netif_t* interface_ = nullptr;
    Mailbox mailbox_;
    bool is_initialised_ = false;
};

}  // namespace

Result<Radio*> radio() {
    if (has_openeth()) return unsupported("this emulator has Ethernet in place of a radio");
    static Driver driver;
    return &driver;
}

}  // namespace espbench::port
#else
espbench::Result<espbench::Radio*> espbench::port::radio() {
#if CONFIG_SOC_WIFI_SUPPORTED
    return unsupported("this firmware was built without Wi-Fi (ESPBENCH_WIFI)");
#else
    return unsupported("this chip has no Wi-Fi");
#endif
}
#endif
