#include "advice/compare/comparison.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "results/pairing.hpp"
#include "support/errors.hpp"

namespace espbench::advice::compare {
namespace {

bool is_ok(const Row* row) {
    return row != nullptr && row->status == Outcome::ok;
}

RowComparison compare_rows(const Row* before, const Row* after, const Comparison& comparison) {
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
        if (comparison.footing == Footing::one_model) {
            const double value = row.measured->value;
            row.judged = {value, {value, value}, Basis::model};
        } else if (comparison.footing == Footing::drifting) {
            const bool is_one_pc = comparison.old_run->processor == comparison.new_run->processor;
            row.judged = net_ratio_of(*after, *before, is_one_pc, Clock::running);
            if (before->waits || after->waits)
                row.with_waiting = net_ratio_of(*after, *before, is_one_pc, Clock::wall);
        }
        row.change = change_shown_by(*row.judged);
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
                    name_of(before->unit), name_of(after->unit)));
}

// Within these bounds no ratio overflows.
void check_magnitude(const Row* row) {
    if (!is_ok(row) || row->median == 0.0) return;
    const auto is_absurd = [](double figure) {
        return figure > 0 && (figure < 1e-6 || figure > 1e18);
    };
    if (is_absurd(row->median.value_or(0)) || is_absurd(row->min.value_or(0)) ||
        std::ranges::any_of(row->samples, is_absurd) ||
        std::ranges::any_of(row->reference, is_absurd) ||
        std::ranges::any_of(row->running, is_absurd))
        throw BadInput(
            fmt::format("the figures of {} are too large or small to be a cost.", row->id));
}

const Row* first_ok_row(const ResultFile& file) {
    const auto found = std::ranges::find(file.rows, Outcome::ok, &Row::status);
    return found == file.rows.end() ? nullptr : &*found;
}

Footing footing_of(const ResultFile& old_file, const Run& after, const CompareOptions& options) {
    const Run& before = old_file.run;
    const bool are_of_chips =
        may_be_measured_on_a_chip(worth_of(before)) && may_be_measured_on_a_chip(worth_of(after));
    if ((before.evidence != after.evidence && !are_of_chips) || before.model != after.model)
        return Footing::unlike;
    if (before.evidence == Evidence::estimated) return Footing::one_model;
    const Row* row = first_ok_row(old_file);
    const bool is_timed_on_a_pc = !are_of_chips && row != nullptr && row->unit == Unit::ns;
    return is_timed_on_a_pc && !options.steady ? Footing::drifting : Footing::steady;
}

}  // namespace

std::string_view name_of(Change change) {
    constexpr std::array kNames{"same",    "slower", "faster",    "broken",
                                "missing", "added",  "unmeasured"};
    return kNames.at(static_cast<std::size_t>(change));
}

Change change_shown_by(const Ratio& ratio) {
    const double least =
        ratio.basis == Basis::exact || ratio.basis == Basis::model ? 1 : 1 + kTimeNoise;
    if (ratio.interval.low > 1 && ratio.value >= least) return Change::slower;
    if (ratio.interval.high < 1 && ratio.value <= 1 / least) return Change::faster;
    return Change::same;
}

Comparison compare(const ResultFile& old_file, const ResultFile& new_file,
                   const CompareOptions& options) {
    check_units(first_ok_row(old_file), first_ok_row(new_file));
    Comparison comparison{&old_file.run, &new_file.run, setup_differences(old_file, new_file)};
    comparison.footing = footing_of(old_file, new_file.run, options);
    bool has_a_pair = false;
    for (const auto& [before, after] : pair_rows(old_file, new_file)) {
        check_units(before, after);
        check_magnitude(before);
        check_magnitude(after);
        has_a_pair |= before != nullptr && after != nullptr;
        comparison.rows.push_back(compare_rows(before, after, comparison));
    }
    // A run that died before its first row has lost them all, which is a result.
    const auto died_at_once = [](const ResultFile& file) {
        return !file.run.complete && file.rows.empty();
    };
    if (!has_a_pair && !died_at_once(old_file) && !died_at_once(new_file))
        throw BadInput("OLD and NEW have no case in common. Run both with the same filters.");
    return comparison;
}

}  // namespace espbench::advice::compare
