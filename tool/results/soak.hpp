// One case, measured again and again.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "results/model.hpp"

namespace espbench::results {

// Samples are tallied to four significant digits, so that a night of them takes little memory.
// Percentiles have that precision; the extremes and the mean are exact.
class Soak {
public:
    // `heap_growth` is what the round left allocated. That of the first is set-up, and is left out.
    void add(const Row& round, std::int64_t heap_growth);

    // The rounds that passed, as one row. Empty if none did.
    [[nodiscard]] std::optional<Row> figures() const;
    // For the result file: failed, with no figures, if any round failed.
    [[nodiscard]] Row row() const;

    [[nodiscard]] std::uint64_t rounds() const { return rounds_; }
    [[nodiscard]] std::uint64_t failures() const { return failures_; }
    [[nodiscard]] std::int64_t heap_drift() const { return heap_drift_; }
    [[nodiscard]] double percentile(unsigned percent) const;

private:
    void add_figures(const Row& round);

    Row latest_;
    std::optional<Row> worst_;  // The extremes of time and memory.
    std::map<double, std::uint64_t> tally_;
    std::uint64_t samples_ = 0;
    double sum_ = 0;
    std::uint64_t rounds_ = 0;
    std::uint64_t failures_ = 0;
    std::string first_failure_;
    bool follows_a_pass_ = false;
    std::int64_t heap_drift_ = 0;
};

}  // namespace espbench::results
