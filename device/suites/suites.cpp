#include "suites/suites.hpp"

#include <array>

#include "suites/crypto/families.hpp"
#include "suites/harness.hpp"
#include "suites/snmp/families.hpp"
#include "suites/tls/families.hpp"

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

}  // namespace

std::span<const Suite> all() {
    static constexpr std::array kSuites{
        harness_cases,      for_each_provider<crypto_cases>, platform_random_cases,
        link_cases,         for_each_provider<tls_cases>,    plain_http_cases,
        plain_syslog_cases, for_each_provider<snmp_cases>,
    };
    return kSuites;
}

void all_cases(Catalog& catalog) {
    for (const Suite suite : all()) catalog.include(suite);
}

}  // namespace espbench::suites
