// The GPIOs and SPI buses that settings name, which a card and an Ethernet chip may share.
#pragma once

#include <initializer_list>

#include <driver/spi_common.h>

#include "core/result.hpp"

namespace espbench::port {

struct SpiPins {
    int sck;
    int mosi;
    int miso;

    bool operator==(const SpiPins&) const = default;
};

// Refuses a GPIO that the chip lacks, or that its flash, PSRAM or console has. It ignores kNoPin.
Status check_pins(std::initializer_list<int> pins, const char* step);

// The bus that has these pins already, or else a free one. Release it once for each claim.
Result<spi_host_device_t> claim_spi_bus(const SpiPins& pins);
void release_spi_bus(spi_host_device_t host);

}  // namespace espbench::port
