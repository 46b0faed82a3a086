// The findings that are not a choice between equals. Each function gives those that the figures
// support.
#pragma once

#include "advice/findings/figures.hpp"

namespace espbench::advice::findings {

// prices.cpp
std::vector<Finding> price_of_validation(const Figures& figures);
std::vector<Finding> price_of_https(const Figures& figures);
std::vector<Finding> price_of_wpa2_key(const Figures& figures);
std::vector<Finding> price_of_snmp_key(const Figures& figures);
std::vector<Finding> software_hashes(const Figures& figures);

// limits.cpp: the time that a design must leave room for.
std::vector<Finding> watchdog_risks(const Figures& figures);
std::vector<Finding> disturbed_cases(const Figures& figures);

// sweeps.cpp: parts each size sweep's cost into what every call pays and what each byte adds.
std::vector<Finding> fixed_and_per_byte_costs(const Figures& figures);

// memory.cpp: a finding for each kind of connection that was measured.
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

// logger.cpp: one design, from a data logger's cases alone. Nothing unless the file has most of
// them.
std::optional<Finding> recommend_for_logger(const results::ResultFile& file);

}  // namespace espbench::advice::findings
