// What the network carries with no TLS in the way, and an update. docs/links.md says what each
// figure includes.
#pragma once

#include "core/catalog.hpp"
#include "crypto/provider.hpp"
#include "suites/links/wire.hpp"

namespace espbench::suites {

void link_cases(Catalog& catalog);
// link.tcp and link.sustained again at each clock, if the settings give a W5500 several.
void clock_sweep_cases(Catalog& catalog, Wire& wire);
void update_cases(Catalog& catalog, crypto::Provider& provider);

}  // namespace espbench::suites
