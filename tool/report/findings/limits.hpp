// What a design must leave room for. Each function gives the findings that it can support.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "report/findings/figures.hpp"

namespace espbench::report {

std::vector<Finding> heap_to_reserve(const Figures& figures);
std::vector<Finding> watchdog_risks(const Figures& figures);
std::vector<Finding> disturbed_cases(const Figures& figures);

struct Reservation {
    std::string action;  // "reserve 41 kB of heap, 17 kB of it in one block"
    Ground ground;
    std::string caveat;
};

// What a TLS client's connection needs at its greediest.
std::optional<Reservation> tls_reservation(const Figures& figures);

}  // namespace espbench::report
