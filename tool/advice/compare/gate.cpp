#include "advice/compare/gate.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>

#include "core/storage_settings.hpp"
#include "core/units.hpp"
#include "results/storage.hpp"
#include "support/figures.hpp"

namespace espbench::advice::compare {
namespace {

// So that 101 over 100 reaches 1 %, however the division rounds.
constexpr double kRoundingError = 1e-9;
// Among hundreds of rows, a few intervals stray by chance. So a row fails once its interval starts
// at this share of the limit, and passes once it ends under this multiple.
constexpr double kLeastShown = 0.5;
constexpr double kMostLeftOpen = 3;
// Other programs keep a peer from its processor. At a load of 2.5 for each, that has been seen to
// make a row 2.4 times as long.
constexpr double kMostCrowding = 10;

bool reaches(double ratio, double percent) {
    return ratio >= 1 + percent / 100 - kRoundingError;
}

bool has_failed(const Row* row) {
    return row != nullptr && row->status == Outcome::failed;
}

bool was_compared(const RowComparison& row) {
    return row.change == Change::same || row.change == Change::slower ||
           row.change == Change::faster;
}

bool contradicts_itself(const Row& row) {
    if (row.samples.empty()) return false;
    const double middle = median_of(row.samples);
    return std::abs(row.median.value_or(0) - middle) > 0.001 * (1 + middle);
}

bool is_slower_by(const RowComparison& row, double percent) {
    if (row.change != Change::slower) return false;
    return !row.judged || (reaches(row.judged->value, percent) &&
                           reaches(row.judged->interval.low, percent * kLeastShown));
}

bool may_be_slower_by(const Ratio& ratio, double percent) {
    // A count's tolerance is a bound, and does not stray by chance.
    const double left_open = ratio.basis == Basis::tolerance ? percent : percent * kMostLeftOpen;
    return (ratio.value > 1 && reaches(ratio.value, percent)) ||
           (ratio.interval.high > 1 && reaches(ratio.interval.high, left_open));
}

std::string slowdown_in_words(const RowComparison& row) {
    if (!row.judged) return "it used to cost nothing";
    return fmt::format("{} % more {}", format_number((row.judged->value - 1) * 100).view(),
                       row.new_row->unit == Unit::ns ? "time" : name_of(row.new_row->unit));
}

std::string_view why_unsure(const Ratio& ratio, const Run& run) {
    if (ratio.basis == Basis::drifting && worth_of(run) == Worth::nothing)
        return "An emulator's times are its PC's. Count instructions with --target rv32.";
    if (ratio.basis == Basis::drifting) {
        return "Nothing shows that the PC was as fast in both runs. Measure both on one PC, with "
               "this release and without --quick.";
    }
    if (ratio.basis == Basis::tolerance || ratio.basis == Basis::exact)
        return "These counts vary by more than the limit. Raise it, or leave them out with --only.";
    return "These times vary too much for the limit. Take more --samples where nothing else runs, "
           "raise the limit, or leave them out with --only.";
}

// Empty if a file's two rows can be set against each other.
std::string_view why_files_are_unlike(const RowComparison& row, Footing footing) {
    if (!results::is_of_a_file(*row.new_row)) return "";
    for (const char* name : {"file_system", "cache", "bus_bits"}) {
        if (results::find_named(row.old_row->conditions, name) !=
            results::find_named(row.new_row->conditions, name))
            return "These had another file system, cache or bus. Measure both on one medium.";
    }
    if (footing != Footing::drifting || row.new_row->variant != kFolderVariant) return "";
    return "A PC's disk changes its speed with what else uses it. Where nothing does, compare with "
           "--steady; or leave these out with --only.";
}

// The median, which is what is judged, hides rare stalls.
bool stalls_more_by(const RowComparison& row, double percent) {
    const double before = results::sustained_cost(*row.old_row);
    const double after = results::sustained_cost(*row.new_row);
    return results::is_of_a_file(*row.new_row) && after > before &&
           reaches(after / before, percent);
}

class Judge {
public:
    Judge(const Comparison& comparison, double percent)
        : new_run_(*comparison.new_run), footing_(comparison.footing), percent_(percent) {}

    void weigh_status(const RowComparison& row) {
        if (row.change == Change::missing) {
            fail(row, "it was ok, and now has no row");
        } else if (row.change == Change::broken) {
            fail(row, fmt::format("it was ok, and now {}: {}",
                                  espbench::name_of(row.new_row->status), row.new_row->reason));
        } else if (has_failed(row.new_row) && !has_failed(row.old_row)) {
            fail(row, "it is new, and failed: " + row.new_row->reason);
        } else if (has_failed(row.old_row) || has_failed(row.new_row)) {
            doubt(
                "These failed in OLD, so they have no baseline. Mend them and measure OLD again, "
                "or leave them out with --only.",
                &row);
        }
    }

    void weigh_figures(const RowComparison& row) {
        if (contradicts_itself(*row.old_row) || contradicts_itself(*row.new_row)) {
            doubt(
                "The median of these is not that of their samples, so a file has been changed. "
                "Measure again.",
                &row);
        }
        if (const std::string_view why = why_files_are_unlike(row, footing_); !why.empty()) {
            doubt(why, &row);
        } else if (is_slower_by(row, percent_)) {
            fail(row, slowdown_in_words(row));
        } else if (row.with_waiting && row.with_waiting->interval.low >= kMostCrowding &&
                   reaches(row.with_waiting->value, percent_)) {
            fail(row, fmt::format("{} times as long, with its waiting",
                                  format_number(row.with_waiting->value).view()));
        } else if (row.judged && may_be_slower_by(*row.judged, percent_)) {
            doubt(why_unsure(*row.judged, new_run_), &row);
        } else if (row.with_waiting && may_be_slower_by(*row.with_waiting, percent_)) {
            doubt(
                "These compute no longer, but may wait longer for their peer. Other programs cause "
                "that too: measure again where nothing else runs, and compare with --steady.",
                &row);
        } else if (stalls_more_by(row, percent_)) {
            doubt(
                "These usually take no longer, but stalls have raised their mean. Take more "
                "--samples.",
                &row);
        }
        for (const Resource& resource : row.resources) {
            if (resource.is_worse() && reaches(resource.ratio(), percent_))
                fail(row, fmt::format("{} {} -> {}", resource.name, resource.old_value,
                                      resource.new_value));
        }
        if (lacks_a_resource(*row.old_row, *row.new_row))
            doubt("NEW lacks memory figures or counters that OLD has. Measure both alike.", &row);
    }

    void doubt(std::string_view why, const RowComparison* row = nullptr) {
        auto found = std::ranges::find(judgement_.doubts, why, &Doubt::why);
        if (found == judgement_.doubts.end()) found = judgement_.doubts.insert(found, {why});
        if (row != nullptr) found->rows.push_back(row);
    }

    Judgement take() { return std::move(judgement_); }

private:
    void fail(const RowComparison& row, std::string what) {
        judgement_.regressions.push_back({&row, std::move(what)});
    }

    const Run& new_run_;
    Footing footing_;
    double percent_;
    Judgement judgement_;
};

}  // namespace

std::string_view gate_word(Answer answer) {
    constexpr std::array kNames{"passed", "cannot tell", "failed"};
    return kNames.at(static_cast<std::size_t>(answer));
}

Answer Judgement::outcome() const {
    if (!regressions.empty()) return Answer::no;
    return doubts.empty() ? Answer::yes : Answer::unknown;
}

Judgement judge(const Comparison& comparison, double percent) {
    Judge judge(comparison, percent);
    if (comparison.footing == Footing::unlike) {
        judge.doubt(comparison.old_run->evidence == comparison.new_run->evidence
                        ? "The estimates are from two models. Estimate both with this release."
                        : "The runs' evidence differs, so their ratio shows no regression. Make "
                          "both in the same way.");
        return judge.take();
    }
    if (std::ranges::count(comparison.rows, nullptr, &RowComparison::old_row) ==
            std::ssize(comparison.rows) &&
        !comparison.old_run->complete) {
        judge.doubt("There is no baseline for NEW. Measure one, or copy this file to OLD's place.");
        for (const RowComparison& row : comparison.rows) judge.weigh_status(row);
        return judge.take();
    }
    if (!comparison.old_run->complete)
        judge.doubt("OLD was cut short. Finish it with 'run --resume', or measure it again.");
    if (!comparison.new_run->complete)
        judge.doubt("NEW was cut short. Finish it with 'run --resume', or measure it again.");
    if (std::ranges::none_of(comparison.rows, was_compared))
        judge.doubt("No row has figures in both runs. Choose cases that this target can run.");
    for (const RowComparison& row : comparison.rows) {
        was_compared(row) ? judge.weigh_figures(row) : judge.weigh_status(row);
    }
    return judge.take();
}

}  // namespace espbench::advice::compare
