// Holds `compare --fail-over 10` to its targets on this PC: make benchmark NAME=compare
// Real runs of one build are paired at random. Any failure of the gate is a false alarm. Then one
// row's samples are made 30 % slower, and the gate should name that row.
#include <algorithm>
#include <random>
#include <span>

#include "results/compare/gate.hpp"
#include "results/compare/repeats.hpp"
#include "support/made_up_runs.hpp"
#include "targets.hpp"

namespace {

using namespace espbench;
using namespace espbench::benchmarks;
using results::ResultFile;

constexpr double kLimitPercent = 10;
constexpr double kSlowdown = 1.3;
constexpr int kTrials = 200;

struct Rates {
    double false_alarms = 0;
    double caught = 0;
    double least_caught = 0;  // The median of what the comparisons say of themselves.
};

Rates try_pairs(std::vector<ResultFile> runs, std::size_t runs_a_side) {
    std::mt19937 random(1);
    Rates rates;
    std::vector<double> least;
    for (int trial = 0; trial < kTrials; ++trial) {
        std::ranges::shuffle(runs, random);
        const ResultFile before = results::fastest_rows_of(std::span(runs).first(runs_a_side));
        ResultFile after = results::fastest_rows_of(std::span(runs).last(runs_a_side));
        const results::Comparison unchanged = results::compare(before, after);
        if (!regressions(unchanged, kLimitPercent).empty()) rates.false_alarms += 100.0 / kTrials;
        least.push_back(100 * (least_slowdown_caught(unchanged, kLimitPercent) - 1));

        results::Row& victim = after.rows[random() % after.rows.size()];
        test::slow_down(victim, kSlowdown);
        const results::Comparison slowed = results::compare(before, after);
        const auto is_victim = [&](const auto& found) { return found.row->new_row == &victim; };
        if (std::ranges::any_of(regressions(slowed, kLimitPercent), is_victim))
            rates.caught += 100.0 / kTrials;
    }
    std::ranges::sort(least);
    rates.least_caught = median(least);
    return rates;
}

bool check(const test::Command& filters, std::size_t run_count) {
    std::vector<ResultFile> runs(run_count);
    std::ranges::generate(runs, [&] { return measure(filters); });
    bool all_met = true;
    for (const std::size_t runs_a_side : {1U, 5U}) {
        const Rates rates = try_pairs(runs, runs_a_side);
        fmt::print("{}: {} rows, {} of {} runs a side; it says that it catches {:.0f} %\n",
                   fmt::join(filters, " "), runs.front().rows.size(), runs_a_side, run_count,
                   rates.least_caught);
        all_met &= report(rates.false_alarms < 5,
                          fmt::format("false alarms in {:.1f} % of pairs (target under 5 %)",
                                      rates.false_alarms));
        all_met &=
            report(rates.caught >= 95,
                   fmt::format("a 30 % slowdown caught in {:.1f} % (target 95 %)", rates.caught));
    }
    return all_met;
}

}  // namespace

int main() {
    fmt::print("Evidence: host\n");
    bool all_met = check({"crypto.hash"}, 30);
    all_met &= check({"crypto.mac", "crypto.aead"}, 30);
    all_met &= check({"crypto"}, 12);
    return all_met ? 0 : 1;
}
