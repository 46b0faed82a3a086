// Made-up runs, and what `compare` says of them.
#pragma once

#include <random>
#include <string>
#include <vector>

#include "report/comparison/views.hpp"
#include "results/rounds.hpp"
#include "support/errors.hpp"
#include "support/expect.hpp"
#include "support/made_up_runs.hpp"

namespace espbench::test {

using advice::compare::Change;
using advice::compare::compare;
using results::ResultFile;
using results::Row;
using testing::ContainsRegex;
using testing::IsEmpty;
using testing::SizeIs;
using testing::ThrowsMessage;

inline std::vector<std::string> failures(const ResultFile& before, const ResultFile& after,
                                         double percent,
                                         const advice::compare::CompareOptions& options = {}) {
    const advice::compare::Comparison comparison = compare(before, after, options);
    std::vector<std::string> found;
    for (const auto& [row, what] : judge(comparison, percent).regressions)
        found.push_back(row->either().id + ": " + what);
    return found;
}

inline std::vector<std::string> failures(const Row& before, const Row& after, double percent) {
    return failures(run_with(Evidence::silicon, {before}), run_with(Evidence::silicon, {after}),
                    percent);
}

// With a gate at 10 %.
inline std::string table(const ResultFile& before, const ResultFile& after) {
    std::vector<report::ComparedPair> pairs{{"a.json", "b.json", compare(before, after)}};
    pairs[0].judgement = judge(pairs[0].comparison, 10);
    return report::comparison_table(pairs, {10});
}

inline auto passes() {
    return AllOf(HasSubstr("Passed"), Not(HasSubstr("CANNOT TELL")), Not(HasSubstr("FAILED at")));
}

inline auto cannot_tell(const std::string& why) {
    return AllOf(ContainsRegex("CANNOT TELL.*" + why), Not(HasSubstr("Passed")),
                 Not(HasSubstr("FAILED at")));
}

inline Row slowed(Row row, double factor) {
    slow_down(row, factor);
    return row;
}

inline Row count(std::vector<double> samples) {
    return row_with("a.b", std::move(samples), Unit::instructions);
}

// One round of a case that costs 100 ns while the PC takes 5,000 ns for the reference load.
inline Row round_on_a_pc(const std::string& id, double slowness, double luck = 1) {
    Row row = slowed(row_with(id, {100, 100.2, 100.4}), slowness * luck);
    row.reference = {5000 * slowness};
    row.running = {1};
    return row;
}

// 20 cases in 11 rounds. The PC's slowness is `early` in six rounds and then `late`, and each round
// of a case is up to 1 % off.
inline ResultFile run_on_a_pc(unsigned seed, double early, double late) {
    std::mt19937 random(seed);
    std::vector<Row> rows;
    for (int i = 0; i < 20; ++i) {
        std::vector<Row> rounds;
        for (int round = 0; round < 11; ++round) {
            const double luck = 1 + static_cast<double>(random() % 100) / 10'000;
            rounds.push_back(
                round_on_a_pc("op." + std::to_string(i), round < 6 ? early : late, luck));
        }
        rows.push_back(results::joined_rounds(rounds));
    }
    return run_with(Evidence::host, rows);
}

inline ResultFile estimate_of(double figure) {
    ResultFile file = run_with(Evidence::estimated, {row_with("a.b", {figure})});
    file.run.model = "1";
    file.rows[0].samples.clear();
    file.rows[0].range = {figure / 1.5, figure * 1.5};
    return file;
}

}  // namespace espbench::test
