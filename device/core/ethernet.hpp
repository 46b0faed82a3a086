// A wired Ethernet driver, as a port provides it. Each call does one thing and decides nothing: the
// logic is in suites/links/wire.cpp, where it can be tested with no hardware.
#pragma once

#include <cstdint>

#include "core/ethernet_settings.hpp"
#include "core/network.hpp"

namespace espbench {

// How often a W5500 with no interrupt line is asked for frames.
inline constexpr std::uint32_t kW5500PollMs = 1;

struct EthernetSetup {
    EthernetWiring wiring{};
    std::uint8_t spi_mhz = 0;  // For a W5500.

    bool operator==(const EthernetSetup&) const = default;
};

struct EthernetState {
    bool has_link = false;
    std::uint32_t link_losses = 0;  // It only grows.
    Endpoint own{};                 // All zeros until DHCP has answered.
    unsigned mbit_per_s = 0;
    bool is_full_duplex = false;
    std::uint32_t spi_khz = 0;  // What the chip's divider makes of the clock that was asked for.
};

class Ethernet : public Interface {
public:
    // Whether this is an emulator that has a controller of its own.
    virtual bool is_emulated() = 0;

    // Brings a stopped driver up, which begins to look for a link and an address. After a failure
    // it is still stopped.
    virtual Status start(const EthernetSetup& setup) = 0;
    virtual void stop() = 0;
    // Of a driver that is up.
    virtual Result<EthernetState> state() = 0;
    virtual void pause(std::uint32_t duration_ms) = 0;
};

namespace port {

// Null on a target that drives none.
Ethernet* ethernet();

}  // namespace port
}  // namespace espbench
