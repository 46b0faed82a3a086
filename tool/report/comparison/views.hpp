// A comparison, for a person and for a script.
#pragma once

#include <optional>
#include <string>

#include "results/compare/comparison.hpp"

namespace espbench::report {

struct ComparisonView {
    std::string old_name;
    std::string new_name;
    std::optional<double> fail_over{};  // In percent. With it, a view ends in the gate's verdict.
    bool only_changes = false;
};

// For a terminal of 100 columns.
std::string comparison_table(const results::Comparison& comparison, const ComparisonView& view);

std::string comparison_json(const results::Comparison& comparison, const ComparisonView& view);

// Whether a view of only the changes has the row.
bool shows_a_change(const results::RowComparison& row);

}  // namespace espbench::report
