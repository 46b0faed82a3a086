// Building the images of benchmarks/rv32, and counting on them.
#pragma once

#include "targets.hpp"

namespace espbench::benchmarks {

inline std::string build_image(const std::string& target, const std::string& suffix = "") {
    const std::string folder = test::in_project("build-rv32");
    test::Process build({"cmake", "--build", folder, "--target", target});
    const test::Finished finished = build.finish(std::chrono::minutes(30));
    if (finished.status != 0) throw std::runtime_error(finished.out + finished.err);
    return folder + "/bin/" + target + suffix;
}

inline double count(const std::string& id, const std::string& provider) {
    return measure({"--target", "rv32", "--provider", provider, id}).rows.at(0).median.value();
}

// `bare_calls` is an image whose cases call the libraries without their adapters.
inline bool adapters_are_thin(const std::string& bare_calls) {
    const results::ResultFile bare =
        measure({"--target", "rv32", "--program", build_image(bare_calls), "--provider", "all"});
    bool all_met = true;
    for (const results::Row& row : bare.rows) {
        const double added = count(row.id, row.provider) - row.median.value();
        const double percent = 100 * added / *row.median;
        all_met &= report(percent < 2, fmt::format("{:<42}{:<10} adapter {:>+5.0f}: {:+.2f} %",
                                                   row.id, row.provider, added, percent));
    }
    return all_met;
}

}  // namespace espbench::benchmarks
