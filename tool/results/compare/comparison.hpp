// Two runs, row by row. docs/compare.md explains the statistics.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "results/compare/drift.hpp"
#include "results/compare/ratio.hpp"
#include "results/compare/setup.hpp"
#include "results/model.hpp"

namespace espbench::results {

enum class Change : std::uint8_t {
    same,  // No change is shown, which is not to say that there is none.
    slower,
    faster,
    broken,   // It was ok, and has failed or was skipped.
    missing,  // It was ok, and has no row.
    added,    // It is ok, and was not.
    unmeasured,
};

std::string_view name_of(Change change);

// Slower or faster if the interval leaves out 1 and, unless the ratio is of exact counts, it is
// beyond the 1 % to which times are measured.
Change change_shown_by(const Ratio& ratio);

// A figure that is counted and not timed: bytes of memory, or round trips.
struct Resource {
    std::string_view name;
    double old_value = 0;
    double new_value = 0;
    double slack = 0;  // By how much two runs of one build can differ.

    [[nodiscard]] bool has_changed() const;
};

struct RowComparison {
    const Row* old_row = nullptr;
    const Row* new_row = nullptr;
    Change change = Change::unmeasured;

    std::optional<Ratio> measured{};  // NEW over OLD, as the files have it.
    std::optional<Ratio> judged{};    // The same, less the machine's drift and with its doubt.
    std::vector<Resource> resources{};
    std::vector<Difference> conditions{};

    [[nodiscard]] const Row& either() const { return new_row != nullptr ? *new_row : *old_row; }
};

struct Comparison {
    const Run* old_run = nullptr;
    const Run* new_run = nullptr;
    std::vector<Difference> setup{};
    std::vector<RowComparison> rows{};    // OLD's in order, and then those that only NEW has.
    bool is_unsteady = false;             // Both are times from a PC, whose speed drifts.
    std::optional<DriftSummary> drift{};  // Where there are rows enough to tell it.
};

struct CompareOptions {
    bool steady = false;  // The PC's speed is known to be constant, so take nothing for drift.
};

// The result points into both files. Throws BadInput if they have different units, or no case in
// common.
Comparison compare(const ResultFile& old_file, const ResultFile& new_file,
                   const CompareOptions& options = {});

}  // namespace espbench::results
