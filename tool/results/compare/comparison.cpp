#include "results/compare/comparison.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>

#include "results/compare/pairing.hpp"
#include "results/lookup.hpp"
#include "support/errors.hpp"

namespace espbench::results {
namespace {

// Sampling stops when a median is known this well.
constexpr double kTimingPrecision = 1.01;

struct MemoryFigure {
    std::string_view name;
    std::optional<std::uint64_t> Row::* member;
    double slack;
};

// A random number can be a word shorter. A full socket or an interrupt deepens the stack.
constexpr auto kMemoryFigures = std::to_array<MemoryFigure>({
    {"heap_peak", &Row::heap_peak, 64},
    {"heap_largest", &Row::heap_largest, 64},
    {"stack", &Row::stack, 512},
});

bool is_ok(const Row* row) {
    return row != nullptr && row->status == Outcome::ok;
}

std::vector<Resource> resources_of(const Row& before, const Row& after) {
    const bool repeats = is_exact(before) && is_exact(after);
    std::vector<Resource> resources;
    for (const auto& [name, member, slack] : kMemoryFigures) {
        const auto old_bytes = before.*member;
        const auto new_bytes = after.*member;
        if (!old_bytes || !new_bytes) continue;
        resources.push_back({name, static_cast<double>(*old_bytes), static_cast<double>(*new_bytes),
                             repeats ? 0 : slack});
    }
    const auto old_trips = find_named(before.counters, "round_trips");
    const auto new_trips = find_named(after.counters, "round_trips");
    if (old_trips && new_trips) resources.push_back({"round_trips", *old_trips, *new_trips, 0.5});
    return resources;
}

RowComparison compare_rows(const Row* before, const Row* after) {
    RowComparison row{before, after};
    if (!is_ok(before)) {
        if (is_ok(after)) row.change = Change::added;
        return row;
    }
    if (!is_ok(after)) {
        row.change = after == nullptr ? Change::missing : Change::broken;
        return row;
    }
    row.change = Change::same;
    if (before->median > 0.0 && after->median > 0.0) {
        row.judged = row.measured = ratio_of(*after, *before);
    } else if (before->median != after->median) {
        row.change = after->median > before->median ? Change::slower : Change::faster;
    }
    row.resources = resources_of(*before, *after);
    row.conditions = condition_differences(*before, *after);
    return row;
}

void check_units(const Row* before, const Row* after) {
    if (!is_ok(before) || !is_ok(after) || before->unit == after->unit) return;
    throw BadInput(
        fmt::format("OLD is in {} and NEW is in {}, and their ratio would mean nothing. Compare "
                    "two runs in one unit.",
                    before->unit, after->unit));
}

// Within these bounds no ratio overflows.
void check_magnitude(const Row* row) {
    if (!is_ok(row) || row->median == 0.0) return;
    const auto [least, most] = std::minmax({fastest_of(*row), row->median.value_or(0)});
    if (least < 1e-6 || most > 1e18)
        throw BadInput(
            fmt::format("the figures of {} are too large or small to be a cost.", row->id));
}

const Row* first_ok_row(const ResultFile& file) {
    const auto found = std::ranges::find(file.rows, Outcome::ok, &Row::status);
    return found == file.rows.end() ? nullptr : &*found;
}

// An emulator's times are its PC's.
bool is_timed_on_a_pc(const ResultFile& file) {
    const Row* row = first_ok_row(file);
    return (file.run.evidence == "host" || file.run.evidence == "emulated") && row != nullptr &&
           row->unit == "ns";
}

void take_out_drift(Comparison& comparison) {
    std::vector<RowComparison*> timed;
    std::vector<Observation> observations;
    for (RowComparison& row : comparison.rows) {
        if (!row.measured) continue;
        timed.push_back(&row);
        observations.push_back({operation_of(row.either()), *row.measured,
                                fastest_of(*row.new_row) / fastest_of(*row.old_row)});
    }
    const auto drift = estimate_drift(observations);
    if (!drift) return;
    comparison.drift = drift->summary;
    for (std::size_t i = 0; i < timed.size(); ++i) timed[i]->judged = drift->net[i];
}

}  // namespace

std::string_view name_of(Change change) {
    constexpr std::array kNames{"same",    "slower", "faster",    "broken",
                                "missing", "added",  "unmeasured"};
    return kNames.at(static_cast<std::size_t>(change));
}

Change change_shown_by(const Ratio& ratio) {
    const double least = ratio.basis == Basis::exact ? 1 : kTimingPrecision;
    if (ratio.interval.low > 1 && ratio.value >= least) return Change::slower;
    if (ratio.interval.high < 1 && ratio.value <= 1 / least) return Change::faster;
    return Change::same;
}

bool Resource::has_changed() const {
    return std::abs(new_value - old_value) > slack;
}

Comparison compare(const ResultFile& old_file, const ResultFile& new_file,
                   const CompareOptions& options) {
    check_units(first_ok_row(old_file), first_ok_row(new_file));
    Comparison comparison{&old_file.run, &new_file.run, setup_differences(old_file, new_file)};
    bool has_a_pair = false;
    for (const auto& [before, after] : pair_rows(old_file, new_file)) {
        check_units(before, after);
        check_magnitude(before);
        check_magnitude(after);
        has_a_pair |= before != nullptr && after != nullptr;
        comparison.rows.push_back(compare_rows(before, after));
    }
    // A run that died before its first row has lost them all, which is a result.
    if (!has_a_pair && (new_file.run.complete || !new_file.rows.empty()))
        throw BadInput("OLD and NEW have no case in common. Run both with the same filters.");

    comparison.is_unsteady = !options.steady && is_timed_on_a_pc(old_file) &&
                             old_file.run.evidence == new_file.run.evidence;
    if (comparison.is_unsteady) take_out_drift(comparison);
    for (RowComparison& row : comparison.rows) {
        if (row.judged) row.change = change_shown_by(*row.judged);
    }
    return comparison;
}

}  // namespace espbench::results
