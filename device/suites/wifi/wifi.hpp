// The cases that need a radio (docs/cases.md).
#pragma once

#include <span>

#include "core/catalog.hpp"
#include "suites/wifi/station.hpp"

namespace espbench::suites::wifi {

// wifi.scan, wifi.assoc and wifi.reassoc. Without a station, they are skipped for its reason.
void joining_cases(Catalog& catalog, const Result<Station*>& station);

// Declares the cases of `suites`. With a station their rows also say what the radio was doing, and
// the setting wifi-variants adds the variants "radio-busy" and "power-save". On a wire, no case
// joins Wi-Fi.
void relay_with_radio(Catalog& catalog, std::span<const Suite> suites,
                      const Result<Station*>& station, bool is_on_wire = false);

}  // namespace espbench::suites::wifi
