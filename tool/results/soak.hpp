// One case, measured again and again.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "results/model.hpp"

namespace espbench::results {

// Values to four significant digits, so that a night of them takes little memory.
class Tally {
public:
    void add(double value);
    [[nodiscard]] std::uint64_t size() const { return size_; }
    // From 1. It is 0 if there is none of that rank.
    [[nodiscard]] double ranked(std::uint64_t rank) const;
    [[nodiscard]] double percentile(unsigned percent) const;

private:
    std::map<double, std::uint64_t> counts_;
    std::uint64_t size_ = 0;
};

// Percentiles have a Tally's precision; the extremes and the mean are exact.
class Soak {
public:
    // `heap_growth` is what the round left allocated. That of the first is set-up, and is left out.
    void add(const Row& round, std::int64_t heap_growth);

    // The rounds that passed, as one row. Empty if none did.
    [[nodiscard]] std::optional<Row> figures() const;
    // For the result file: failed if any round failed, or was skipped after one had passed.
    [[nodiscard]] Row row() const;

    [[nodiscard]] std::uint64_t rounds() const { return rounds_; }
    [[nodiscard]] std::uint64_t failures() const { return failures_; }
    [[nodiscard]] std::int64_t heap_drift() const { return heap_drift_; }
    [[nodiscard]] double percentile(unsigned percent) const;

private:
    void add_figures(const Row& round);
    [[nodiscard]] std::optional<std::array<double, 2>> interval_around(double middle) const;

    Row latest_;
    std::optional<Row> worst_;  // The extremes of time and memory.
    Tally samples_;
    Tally medians_;  // Of each round, like the next two.
    Tally references_;
    Tally running_;
    double sum_ = 0;
    std::uint64_t rounds_ = 0;
    std::uint64_t failures_ = 0;
    std::string first_failure_;
    bool follows_a_pass_ = false;
    std::int64_t heap_drift_ = 0;
};

}  // namespace espbench::results
