#include "results/compare/gate.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "core/units.hpp"

namespace espbench::results {
namespace {

// So that 101 over 100 reaches 1 %, however the division rounds.
constexpr double kRoundingError = 1e-9;

bool reaches(double ratio, double percent) {
    return ratio >= 1 + percent / 100 - kRoundingError;
}

// Among hundreds of rows, a few intervals miss 1 by chance. Few miss it by half the limit.
bool is_slower_by(const RowComparison& row, double percent) {
    if (row.change != Change::slower) return false;
    return !row.judged ||
           (reaches(row.judged->value, percent) && reaches(row.judged->interval.low, percent / 2));
}

std::string slowdown_in_words(const RowComparison& row) {
    if (!row.judged) return "it used to cost nothing";
    return fmt::format("{} % more {}", format_number((row.judged->value - 1) * 100).view(),
                       row.new_row->unit == "ns" ? "time" : row.new_row->unit);
}

bool has_grown_by(const Resource& resource, double percent) {
    return resource.has_changed() && resource.new_value > resource.old_value &&
           (resource.old_value == 0 || reaches(resource.new_value / resource.old_value, percent));
}

}  // namespace

std::vector<Regression> regressions(const Comparison& comparison, double percent) {
    std::vector<Regression> found;
    for (const RowComparison& row : comparison.rows) {
        const auto add = [&](std::string what) { found.push_back({&row, std::move(what)}); };
        if (row.change == Change::missing) add("it was ok, and now has no row");
        if (row.change == Change::broken) {
            add(fmt::format("it was ok, and now {}: {}", espbench::name_of(row.new_row->status),
                            row.new_row->reason));
        }
        if (is_slower_by(row, percent)) add(slowdown_in_words(row));
        for (const Resource& resource : row.resources) {
            if (has_grown_by(resource, percent))
                add(fmt::format("{} {} -> {}", resource.name, resource.old_value,
                                resource.new_value));
        }
    }
    return found;
}

double least_slowdown_caught(const Comparison& comparison, double percent) {
    const double scatter = comparison.drift.value_or(DriftSummary{}).scatter;
    return std::max(1 + percent / 100, (1 + percent / 200) * scatter);
}

}  // namespace espbench::results
