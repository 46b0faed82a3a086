// The SNMP suite: a file for each family of cases.
#pragma once

#include "core/catalog.hpp"
#include "crypto/provider.hpp"

namespace espbench::suites {

void snmp_key_cases(Catalog& catalog, crypto::Provider& provider);
void snmp_message_cases(Catalog& catalog, crypto::Provider& provider);
void snmp_udp_cases(Catalog& catalog, crypto::Provider& provider);

inline void snmp_cases(Catalog& catalog, crypto::Provider& provider) {
    snmp_key_cases(catalog, provider);
    snmp_message_cases(catalog, provider);
    snmp_udp_cases(catalog, provider);
}

}  // namespace espbench::suites
