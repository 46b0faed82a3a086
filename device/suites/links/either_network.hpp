// Declares a suite so that its cases run on whichever network the device has.
#pragma once

#include <array>

#include "suites/links/wire.hpp"
#include "suites/wifi/wifi.hpp"

namespace espbench::suites {

inline bool is_on_wire() {
    Wire* wire = Wire::of_this_device();
    return wire != nullptr && wire->is_chosen();
}

template <Suite Cases>
void on_either_network(Catalog& catalog) {
    static constexpr std::array<Suite, 1> kWired{[](Catalog& inner) {
        Wire* wire = Wire::of_this_device();
        wire != nullptr ? relay_with_wire(inner, Cases, *wire) : Cases(inner);
    }};
    wifi::relay_with_radio(catalog, kWired, wifi::Station::of_this_device(), is_on_wire());
}

}  // namespace espbench::suites
