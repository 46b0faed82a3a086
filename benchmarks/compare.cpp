// Holds `compare --fail-over 10` to its targets on this PC: make benchmark NAME=compare
// Every real run of one build is compared with every other. A failure of the gate is a false alarm.
// Then each row in turn is made 30 % slower, and the gate should name it.
#include <algorithm>

#include "advice/compare/gate.hpp"
#include "support/made_up_runs.hpp"
#include "targets.hpp"

namespace {

using namespace espbench;
using namespace espbench::benchmarks;
using advice::Answer;
using results::ResultFile;

constexpr double kLimitPercent = 10;
constexpr double kSlowdown = 1.3;

struct Counts {
    double pairs = 0;
    double false_alarms = 0;
    double undecided = 0;
    double slowdowns = 0;
    double caught = 0;
    double doubted = 0;
};

// Rows are judged each by itself, so all can be slowed at once.
void try_pair(const ResultFile& before, ResultFile after, Counts& counts) {
    const Answer unchanged =
        judge(advice::compare::compare(before, after), kLimitPercent).outcome();
    ++counts.pairs;
    counts.false_alarms += unchanged == Answer::no ? 1 : 0;
    counts.undecided += unchanged == Answer::unknown ? 1 : 0;

    for (results::Row& row : after.rows) test::slow_down(row, kSlowdown);
    const advice::compare::Comparison slowed = advice::compare::compare(before, after);
    const advice::compare::Judgement judgement = judge(slowed, kLimitPercent);
    counts.slowdowns +=
        static_cast<double>(std::ranges::count(after.rows, Outcome::ok, &results::Row::status));
    for (const advice::compare::Regression& found : judgement.regressions)
        counts.caught += found.what.ends_with("more time") ? 1 : 0;
    for (const advice::compare::Doubt& doubt : judgement.doubts)
        counts.doubted += static_cast<double>(doubt.rows.size());
}

bool check(const test::Command& filters, std::size_t run_count) {
    std::vector<ResultFile> runs(run_count);
    std::ranges::generate(runs, [&] { return measure(filters); });
    Counts counts;
    for (const ResultFile& before : runs) {
        for (const ResultFile& after : runs) {
            if (&before != &after) try_pair(before, after, counts);
        }
    }
    const double false_alarms = 100 * counts.false_alarms / counts.pairs;
    const double caught = 100 * counts.caught / counts.slowdowns;
    fmt::print(
        "{}: {} rows, {} runs; it cannot tell in {:.1f} % of pairs, and passes {:.2f} % of "
        "slowdowns\n",
        fmt::join(filters, " "), runs.front().rows.size(), run_count,
        100 * counts.undecided / counts.pairs,
        100 * (counts.slowdowns - counts.caught - counts.doubted) / counts.slowdowns);
    const bool is_quiet =
        report(false_alarms < 5,
               fmt::format("false alarms in {:.1f} % of pairs (target under 5 %)", false_alarms));
    return report(caught >= 90,
                  fmt::format("a 30 % slowdown caught in {:.1f} % (target 90 %)", caught)) &&
           is_quiet;
}

}  // namespace

int main() {
    fmt::print("Evidence: host\n");
    bool all_met = check({"crypto.hash"}, 20);
    all_met &= check({"crypto"}, 10);
    all_met &= check({"tls", "https"}, 8);
    return all_met ? 0 : 1;
}
