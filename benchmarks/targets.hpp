// Running the tool, and saying whether a target is met.
#pragma once

#include <chrono>
#include <stdexcept>
#include <string>

#include <fmt/format.h>

#include "results/store.hpp"
#include "support/process.hpp"

namespace espbench::benchmarks {

inline bool report(bool is_met, const std::string& line) {
    fmt::print("{}  {}\n", is_met ? "met   " : "MISSED", line);
    return is_met;
}

inline results::ResultFile measure(test::Command filters) {
    const test::TemporaryFolder folder;
    filters.insert(filters.begin(), {"run", "-o", folder / "results.json"});
    const test::Finished finished = test::run(test::espbench(filters));
    if (finished.status != 0) throw std::runtime_error(finished.err);
    return results::load(folder / "results.json");
}

inline results::ResultFile measure_within(const test::Command& filters, double limit_s,
                                          bool& all_met) {
    const auto start = std::chrono::steady_clock::now();
    results::ResultFile file = measure(filters);
    const double seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    all_met &= report(seconds <= limit_s,
                      fmt::format("run {}: {} rows in {:.1f} s (target {} s)",
                                  fmt::join(filters, " "), file.rows.size(), seconds, limit_s));
    return file;
}

}  // namespace espbench::benchmarks
