// One run of one target, as docs/formats.md describes it.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/evidence.hpp"
#include "core/row.hpp"
#include "core/units.hpp"
#include "results/traits.hpp"

namespace espbench::results {

// In the order in which they were written, which for phases is the order of events.
template <class Value>
using Named = std::vector<std::pair<std::string, Value>>;

// JSON text by name: values of mixed types, and members that a later release added.
using JsonMembers = Named<std::string>;

struct Run {
    std::string target;
    Evidence evidence = Evidence::host;
    std::string source;  // Where figures that espbench did not measure come from.
    std::string model;  // In an estimate: it differs between any two sets of the model's constants.
    std::string processor;
    std::optional<double> cpu_mhz;
    std::string started;
    std::string sdk;
    std::string compiler;
    std::string optimization;
    std::string profile;
    std::string build;
    std::optional<double> clock_resolution;
    std::optional<std::uint64_t> heap_free;
    std::optional<std::uint64_t> heap_free_connected;  // What the network leaves of it.
    Named<std::string> libraries;
    Named<bool> accelerators;
    std::optional<std::vector<std::string>> accelerators_present;
    JsonMembers options;
    Named<double> link;              // The network's own speed, where cases used it.
    std::vector<std::string> notes;  // Sentences that a reader of these figures needs.
    bool complete = true;
    JsonMembers unknown;
};

// One function's part in an operation. An accelerator is named like "[MPI unit]", and has no bytes.
struct FunctionCost {
    std::string name;
    double time = 0;          // In ns per operation, less what it calls.
    double iram_saves = 0;    // The ns of flash-cache misses that moving it to IRAM would save.
    std::uint64_t bytes = 0;  // The size of its code.
};

// A row that is ok has a unit and a median. What else it does not know is empty.
struct Row {
    std::string id;
    std::string provider;
    std::string variant;
    Traits traits;
    Outcome status = Outcome::ok;
    std::string reason;

    Unit unit = Unit::ns;
    std::optional<std::uint64_t> bytes;
    std::optional<std::uint64_t> n;
    std::optional<std::uint64_t> batch;
    std::optional<double> first;
    std::optional<double> min;
    std::optional<double> median;
    std::optional<double> mean;
    std::optional<double> p95;
    std::optional<double> max;
    std::optional<std::array<double, 2>> ci95;
    std::optional<std::array<double, 2>> range;  // What an estimate, or a rounded figure, may be.
    std::optional<bool> noisy;
    std::vector<double> samples;
    // On a PC: how many of the samples each round took, and the reference load's time beside them.
    std::vector<std::uint64_t> rounds;
    std::vector<double> reference;
    // The share of each round's median sample for which the program had the processor.
    std::vector<double> running;
    std::optional<bool> waits;  // It blocks, as for a peer.
    std::string quoted;  // Someone else's figure, in the unit in which it was given: "1525 KiB/s".

    std::optional<std::uint64_t> heap_peak;
    std::optional<std::uint64_t> heap_peak_internal;
    std::optional<std::uint64_t> heap_peak_psram;
    std::optional<std::uint64_t> heap_largest;
    std::optional<std::uint64_t> heap_kept;
    std::optional<std::uint64_t> stack;

    Named<double> phases;
    Named<double> counters;
    // In an estimate: ns per operation by cause, which add up to the median. The causes are
    // multiplying, cache_misses, accelerators, heap, network, flash, other and waiting.
    Named<double> costs;
    // The costliest, and any others that IRAM would help most; the costliest first.
    std::vector<FunctionCost> functions;
    JsonMembers conditions;
    JsonMembers unknown;
};

struct ResultFile {
    Run run;
    std::vector<Row> rows;
    JsonMembers unknown;
};

// One of the files that a report is about.
struct Source {
    std::string name;  // Tells it from the others. A lone run needs none.
    ResultFile file;
};

// A row with no figures for `subject`, which is another row or an entry of a device's list.
Row row_for(const auto& subject, Outcome status, std::string reason = "") {
    Row row;
    row.id = subject.id;
    row.provider = subject.provider;
    row.variant = subject.variant;
    row.traits = subject.traits;
    row.status = status;
    row.reason = std::move(reason);
    return row;
}

template <class Value>
std::optional<Value> find_named(const Named<Value>& values, std::string_view name) {
    const auto found = std::ranges::find(values, name, &Named<Value>::value_type::first);
    return found == values.end() ? std::nullopt : std::optional<Value>(found->second);
}

// Whether it is of a real chip, or of one's firmware or model.
inline bool is_of_a_chip(const Run& run) {
    return run.target.starts_with("esp32");
}

// The two parts of the cost of a row that has a peer.
inline std::optional<double> computing_of(const Row& row) {
    return find_named(row.counters, "computing");
}
inline std::optional<double> waiting_of(const Row& row) {
    return find_named(row.phases, "waiting");
}

// The id less its size.
inline std::string_view operation_of(const Row& row) {
    const std::string_view id = row.id;
    const std::size_t cut = id.find_last_of("./");
    return id.substr(cut + 1) == std::to_string(row.traits.size) ? id.substr(0, cut) : id;
}

}  // namespace espbench::results
