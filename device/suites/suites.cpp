#include "suites/suites.hpp"

#include <array>

#include "suites/crypto/families.hpp"
#include "suites/eap/eap.hpp"
#include "suites/harness.hpp"
#include "suites/snmp/families.hpp"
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

void computing_and_network_cases(Catalog& catalog) {
    static constexpr std::array kSuites{
        harness_cases,      for_each_provider<crypto_cases>, platform_random_cases,
        link_cases,         for_each_provider<tls_cases>,    plain_http_cases,
        plain_syslog_cases, for_each_provider<snmp_cases>,   for_each_provider<eap_cases>,
    };
    wifi::relay_with_radio(catalog, kSuites, wifi::Station::of_this_device());
}

// Last, because they take the network down, and wifi.wake restarts the device.
void radio_cases(Catalog& catalog) {
    wifi::joining_cases(catalog, wifi::Station::of_this_device());
    wifi::wake_cases(catalog, wifi::Station::of_this_device(), port::deep_sleep());
}

}  // namespace

void all_cases(Catalog& catalog) {
    catalog.include(computing_and_network_cases);
    catalog.include(radio_cases);
}

}  // namespace espbench::suites
