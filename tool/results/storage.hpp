// What the rows of files, flash and clocked buses say.
#pragma once

#include <optional>
#include <string>

#include "results/model.hpp"

namespace espbench::results {

// An operation on a file of a real medium, which the row's variant names.
inline bool is_of_a_file(const Row& row) {
    return row.traits.role == Role::storage && row.traits.protocol == "file";
}

// One of a file system or a database on a device in RAM, which counts what is done to it.
bool is_of_a_counting_device(const Row& row);

// Whether its provider is a rival of the run's cryptographic libraries. A file system is not.
bool is_of_a_crypto_library(const Row& row);

// The variant "sdspi-20mhz" has the kind "sdspi" and the clock that was asked for. A row that
// failed has nothing else that tells them.
struct Medium {
    std::string kind;
    std::optional<double> mhz;
};
Medium medium_of(const Row& row);
// The clock that the bus really had, where the row tells, or else the one asked for.
std::optional<double> bus_mhz(const Row& row);

// The mean, since the median would hide rare stalls. A row with no mean gives its median.
inline double sustained_cost(const Row& row) {
    return row.mean.value_or(row.median.value_or(0));
}

// The longest that one operation took, with its flush, in ns.
inline std::optional<double> worst_stall(const Row& row) {
    return find_named(row.counters, "worst");
}

// The bytes that a row of writes leaves unflushed at most. Nothing if it never flushes meanwhile.
std::optional<double> bytes_between_flushes(const Row& row);

// The bytes programmed for each byte written.
std::optional<double> write_amplification(const Row& row);
// For each operation.
std::optional<double> erased_sectors(const Row& row);

}  // namespace espbench::results
