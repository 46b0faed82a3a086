// The heap that a design must keep free.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "advice/findings/figures.hpp"

namespace espbench::report {

// A finding for each kind of connection that was measured.
std::vector<Finding> heap_to_reserve(const Figures& figures);

struct Reservation {
    std::string action;  // "reserve 56 kB of heap, 17 kB of it in one block"
    Ground ground;
    std::string caveat;
};

// What a TLS client's connection needs at its greediest.
std::optional<Reservation> tls_reservation(const Figures& figures);

// "42 kB". Upwards, since a reserve that is rounded down is too small.
std::string rounded_up(std::uint64_t bytes);

}  // namespace espbench::report
