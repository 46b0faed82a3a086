#include "suites/suites.hpp"

#include "suites/codecs/families.hpp"
#include "suites/crypto/families.hpp"
#include "suites/eap/eap.hpp"
#include "suites/harness.hpp"
#include "suites/links/either_network.hpp"
#include "suites/links/links.hpp"
#include "suites/sections.hpp"
#include "suites/snmp/families.hpp"
#include "suites/storage/families.hpp"
#include "suites/tls/families.hpp"
#include "suites/wifi/wake.hpp"
#include "suites/wifi/wifi.hpp"

namespace espbench::suites {
namespace {

// Declares a suite once for each crypto library.
template <void (*Declare)(Catalog&, crypto::Provider&)>
void for_each_provider(Catalog& catalog) {
    for (crypto::Provider* provider : crypto::providers()) {
        catalog.set_provider(provider->name());
        Declare(catalog, *provider);
    }
}

void secure_transport_cases(Catalog& catalog, crypto::Provider& provider) {
    catalog.set_needs(Needs::lab);
    if constexpr (!is_left_out("tls")) {
        for (const auto family : {handshake_cases, session_cases, record_cases})
            family(catalog, provider);
    }
    if constexpr (!is_left_out("https")) https_cases(catalog, provider);
    if constexpr (!is_left_out("syslog")) secure_syslog_cases(catalog, provider);
    if constexpr (!is_left_out("dtls")) dtls_cases(catalog, provider);
    if constexpr (!is_left_out("mqtt")) mqtt_cases(catalog, provider);
}

void sections_with_no_radio(Catalog& catalog) {
    catalog.include(harness_cases);
    if constexpr (!is_left_out("crypto")) {
        catalog.include(for_each_provider<crypto_cases>);
        catalog.include(platform_random_cases);
    }
    catalog.include(link_cases);
    catalog.include(for_each_provider<secure_transport_cases>);
    if constexpr (!is_left_out("https")) catalog.include(plain_http_cases);
    if constexpr (!is_left_out("ota")) catalog.include(for_each_provider<update_cases>);
    if constexpr (!is_left_out("syslog")) catalog.include(plain_syslog_cases);
    if constexpr (!is_left_out("snmp")) catalog.include(for_each_provider<snmp_cases>);
    if constexpr (!is_left_out("eap")) catalog.include(for_each_provider<eap_cases>);
}

void codec_cases(Catalog& catalog) {
    for (const Suite family :
         {record_format_cases, compression_cases, http_codec_cases, websocket_cases, text_cases,
          for_each_provider<base64_cases>, coap_cases, mqtt_codec_cases, snmp_v2c_cases, dns_cases,
          sntp_cases, smtp_cases, redis_cases})
        catalog.include(family);
}

void computing_and_network_cases(Catalog& catalog) {
    on_either_network<sections_with_no_radio>(catalog);
    if (Wire* wire = Wire::of_this_device()) clock_sweep_cases(catalog, *wire);
}

// Last, because they take the network down, and wifi.wake restarts the device.
void radio_cases([[maybe_unused]] Catalog& catalog) {
    if constexpr (!is_left_out("wifi")) {
        Result<wifi::Station*> station = wifi::Station::of_this_device();
        if (station && is_on_wire()) station = unsupported("the setting ethernet keeps Wi-Fi off");
        wifi::joining_cases(catalog, station);
        wifi::wake_cases(catalog, station, port::deep_sleep());
    }
}

// One row stands for each, so that a result file shows what it lacks.
void left_out_sections(Catalog& catalog) {
    for (std::string_view rest = ESPBENCH_LEFT_OUT; !rest.empty();) {
        catalog.add(CaseId(take_until(rest, ','), ".left-out"), Effort::light,
                    [](Bench& /*bench*/) { return unsupported(kLeftOut); });
    }
}

}  // namespace

void all_cases(Catalog& catalog) {
    catalog.include(computing_and_network_cases);
    if constexpr (!is_left_out("codec")) codec_cases(catalog);
    if constexpr (!is_left_out("storage")) storage_cases(catalog);
    catalog.include(radio_cases);
    catalog.include(left_out_sections);
}

}  // namespace espbench::suites
