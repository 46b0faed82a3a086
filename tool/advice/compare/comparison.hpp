// Two runs, row by row. docs/method.md explains the statistics.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "advice/compare/ratio.hpp"
#include "advice/compare/resources.hpp"
#include "advice/compare/setup.hpp"
#include "results/model.hpp"

namespace espbench::advice::compare {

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

// What the two runs' figures have in common.
enum class Footing : std::uint8_t {
    steady,     // They can be taken as they are.
    drifting,   // Both are times from a PC, or from an emulator on one.
    one_model,  // Both are estimates.
    unlike,     // Their evidence or their model differs, so a ratio shows no regression.
};

struct RowComparison {
    const Row* old_row = nullptr;
    const Row* new_row = nullptr;
    Change change = Change::unmeasured;

    std::optional<Ratio> measured{};  // NEW over OLD, as the files have it.
    std::optional<Ratio> judged{};    // The same, as the footing has it.
    // On a PC `judged` leaves out waiting for a peer. If a row has any, this includes it.
    std::optional<Ratio> with_waiting{};
    std::vector<Resource> resources{};
    std::vector<Difference> conditions{};

    [[nodiscard]] const Row& either() const { return new_row != nullptr ? *new_row : *old_row; }
};

struct Comparison {
    const Run* old_run = nullptr;
    const Run* new_run = nullptr;
    std::vector<Difference> setup{};
    std::vector<RowComparison> rows{};  // OLD's in order, and then those that only NEW has.
    Footing footing = Footing::steady;
};

struct CompareOptions {
    bool steady = false;  // The PC's speed is known to be constant, so take nothing for drift.
};

// The result points into both files. Throws BadInput if they have different units, or no case in
// common.
Comparison compare(const ResultFile& old_file, const ResultFile& new_file,
                   const CompareOptions& options = {});

}  // namespace espbench::advice::compare
