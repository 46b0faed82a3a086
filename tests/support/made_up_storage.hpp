// Rows of files, flash and links with made-up figures. Their ids are no real case's.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "support/made_up.hpp"

namespace espbench::test {

inline results::Row row_at_rate(const results::Traits& traits, double bytes_per_s,
                                std::string variant) {
    const double mean = traits.size * 1e9 / bytes_per_s;
    // Half of the time goes to rare stalls, which the median hides.
    results::Row row =
        made_up_row("case." + traits.action + traits.mode + '/' + std::to_string(traits.size),
                    mean / 2, "platform");
    row.traits = traits;
    row.variant = std::move(variant);
    row.mean = mean;
    return row;
}

inline results::Row written(const std::string& mode, std::uint32_t size, double bytes_per_s,
                            std::string variant = "sdspi-20mhz", double worst_ms = 100) {
    results::Row row = row_at_rate({Role::storage, "file", "", "", "", "", "write", mode, size},
                                   bytes_per_s, std::move(variant));
    row.counters = {{"p99", worst_ms * kMs / 4}, {"worst", worst_ms * kMs}, {"timed", 512}};
    return row;
}

inline results::Row sent_on_w5500(int mhz, double bytes_per_s, const std::string& mode = "") {
    return row_at_rate({Role::transfer, "", "tcp", "", "", "", "send", mode, 16384}, bytes_per_s,
                       "w5500-" + std::to_string(mhz) + "mhz");
}

// A flushed record on the counting device.
inline results::Row appended(const std::string& protocol, std::uint32_t size, double erases,
                             double programmed_bytes) {
    results::Row row = made_up_row("case." + protocol + '/' + std::to_string(size), 5000,
                                   protocol == "fat" ? "fatfs" : protocol);
    row.traits = {Role::storage, protocol, "", "", "", "", "append", "durable", size};
    row.counters = {{"erased_bytes", erases * 4096}, {"programmed_bytes", programmed_bytes}};
    return row;
}

// It takes 5 s.
inline results::Row update_with(const results::Named<double>& phases_ms) {
    results::Row row = made_up_row("case.update/262144", 5000 * kMs);
    row.traits = {Role::update, "http", "tls", "", "", "", "download", "", 262144};
    for (const auto& [name, ms] : phases_ms) row.phases.emplace_back(name, ms * kMs);
    return row;
}

inline results::Row failed(const results::Row& row, std::string reason = "a byte is wrong") {
    return results::row_for(row, Outcome::failed, std::move(reason));
}

inline results::ResultFile run_of(std::vector<results::Row> rows,
                                  Evidence evidence = Evidence::silicon) {
    results::ResultFile file = made_up_run({}, evidence);
    if (evidence == Evidence::host) file.run.target = "linux";
    file.rows = std::move(rows);
    return file;
}

}  // namespace espbench::test
