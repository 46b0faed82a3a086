// The objects that the agent serves. All are read-only scalars.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "protocols/snmp/counters.hpp"
#include "protocols/snmp/engine.hpp"
#include "protocols/snmp/pdu.hpp"

namespace espbench::snmp {

// The texts of the system group (RFC 3418): ASCII, of 255 characters at most. Empty means unknown.
struct System {
    std::string_view description{};
    std::string_view contact{};
    std::string_view name{};
    std::string_view location{};
};

// What the objects are read from, at the moment of one request.
struct Readings {
    const System& system;
    const Engine& engine;
    const Counters& counters;
    std::uint64_t uptime_ms;

    // snmpEngineTime. It would reach its limit after 68 years.
    [[nodiscard]] std::int32_t engine_time() const {
        return static_cast<std::int32_t>(
            std::min<std::uint64_t>(uptime_ms / 1000, ber::kMaxInteger));
    }
};

struct Binding {
    Bytes name;
    Value value;
};

// Both take a valid name. Where there is no object, the value is the exception that says so.
Binding get(Bytes name, const Readings& readings);
Binding get_next(Bytes name, const Readings& readings);

// A counter, as a report carries it.
Binding get(Counter counter, const Readings& readings);

}  // namespace espbench::snmp
