#pragma once

#include "core/catalog.hpp"
#include "crypto/provider.hpp"

namespace espbench::suites {

// eap.*: our own peer against a RADIUS server, with no access point (docs/cases.md).
void eap_cases(Catalog& catalog, crypto::Provider& provider);

}  // namespace espbench::suites
