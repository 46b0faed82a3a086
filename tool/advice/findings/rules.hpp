// The findings that are not a choice between equals. Each function gives its own, if the figures
// support it.
#pragma once

#include <functional>
#include <span>

#include "advice/findings/witnesses.hpp"

namespace espbench::advice::findings {

// prices.cpp
std::optional<Finding> price_of_validation(const Figures& figures);
std::optional<Finding> price_of_name_check(const Figures& figures);
std::optional<Finding> price_of_https(const Figures& figures);
std::optional<Finding> price_of_wpa2_key(const Figures& figures);
std::optional<Finding> price_of_snmp_key(const Figures& figures);
std::optional<Finding> software_hashes(const Figures& figures);

// limits.cpp: the time that a design must leave room for.
std::optional<Finding> watchdog_risks(const Figures& figures);
std::optional<Finding> disturbed_cases(const Figures& figures);

// sweeps.cpp: parts each size sweep's cost into what every call pays and what each byte adds.
std::optional<Finding> fixed_and_per_byte_costs(const Figures& figures);

// rsa_unit.cpp: from every library's rows, where the provider modmult was timed on a chip.
std::optional<Finding> unit_or_software(const Figures& figures);

// memory.cpp: the heap to reserve.
struct HeapQuestion {
    const char* label;  // Of its decision. Empty if few designs need it.
    std::function<std::optional<Finding>(const Figures&)> apply;
};
inline constexpr const char* kTlsHeap = "TLS heap";
// One for each kind of connection.
std::vector<HeapQuestion> heap_questions();
// What a TLS client's connection needs at its greediest, as a step: "reserve 56 kB of heap".
std::optional<Finding> tls_reservation(const Figures& figures);
// "42 kB". Upwards, since a reserve that is rounded down is too small.
Amount rounded_up(std::uint64_t bytes);

// logger.cpp: one design, from a data logger's cases alone. Nothing unless a run has most of them.
std::optional<Recommendation> recommend_for_logger(const Witnesses& witnesses);

// overview.cpp: a column for each source, of which `runs` are the witnesses.
results::Grid overview(const std::vector<results::Source>& sources,
                       std::span<const Witness* const> runs);
// A decision for each set of chips that is the best for something. None without several chips.
std::vector<Decision> choose_a_chip(std::vector<const Witness*> chips);

}  // namespace espbench::advice::findings
