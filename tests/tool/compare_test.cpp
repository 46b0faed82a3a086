// Weighing one run against another.
#include <random>
#include <sstream>

#include "report/comparison/views.hpp"
#include "results/compare/acceleration.hpp"
#include "results/compare/gate.hpp"
#include "results/compare/repeats.hpp"
#include "results/json.hpp"
#include "support/errors.hpp"
#include "support/made_up_runs.hpp"
#include "support/process.hpp"
#include "support/property.hpp"

namespace espbench::test {
namespace {

using results::Change;
using results::compare;
using results::Difference;
using results::ResultFile;
using results::Row;
using testing::ContainsRegex;
using testing::IsEmpty;
using testing::ThrowsMessage;

std::vector<std::string> failures(const ResultFile& before, const ResultFile& after, double percent,
                                  const results::CompareOptions& options = {}) {
    const results::Comparison comparison = compare(before, after, options);
    std::vector<std::string> found;
    for (const auto& [row, what] : regressions(comparison, percent))
        found.push_back(row->either().id + ": " + what);
    return found;
}

std::vector<std::string> failures(const Row& before, const Row& after, double percent) {
    return failures(run_with("silicon", {before}), run_with("silicon", {after}), percent);
}

std::string table(const ResultFile& before, const ResultFile& after) {
    return report::comparison_table(compare(before, after), {"a.json", "b.json", 10});
}

Row slowed(Row row, double factor) {
    slow_down(row, factor);
    return row;
}

Row count(std::vector<double> samples) {
    return row_with("a.b", std::move(samples), "instructions");
}

// 60 operations of three sizes. The PC's speed is `early` for half of the run and then `late`, and
// each row is up to 1 % off.
ResultFile run_on_a_pc(unsigned seed, double early, double late) {
    std::mt19937 random(seed);
    std::vector<Row> rows;
    for (int i = 0; i < 180; ++i) {
        const double luck = 1 + static_cast<double>(random() % 100) / 10'000;
        rows.push_back(
            slowed(row_with("op." + std::to_string(i / 3) + '/' + std::to_string(i % 3 + 1),
                            {100, 100.2, 100.4, 100.6, 100.8, 101}),
                   luck * (i < 90 ? early : late)));
    }
    return run_with("host", rows);
}

TEST(RankInterval, FollowsMannAndWhitneysTable) {
    // Each sample's ratios lie apart from the next one's, so a ratio's rank can be read off it.
    const auto low_rank = [](std::size_t size) {
        std::vector<double> numerators(size);
        std::vector<double> denominators(size);
        std::vector<double> ratios;
        for (std::size_t i = 0; i < size; ++i) {
            numerators[i] = static_cast<double>(i + 1);
            denominators[i] = 1 + static_cast<double>(i) / 1e4;
        }
        for (const double above : numerators) {
            for (const double below : denominators) ratios.push_back(above / below);
        }
        const Interval interval = results::rank_interval(numerators, denominators);
        const auto below =
            std::ranges::count_if(ratios, [&](double r) { return r < interval.low; });
        EXPECT_EQ(below,
                  std::ranges::count_if(ratios, [&](double r) { return r > interval.high; }));
        return below;
    };
    // The critical values of U, two-sided at 5 %.
    EXPECT_EQ(low_rank(3), 0);
    EXPECT_EQ(low_rank(5), 2);
    EXPECT_EQ(low_rank(11), 30);
    EXPECT_EQ(low_rank(20), 127);
    EXPECT_THAT(low_rank(30), testing::AnyOf(316, 317));  // By the normal approximation.
}

TEST(RankInterval, HoldsTheTrueRatioNineteenTimesInTwenty) {
    std::mt19937 random(1);
    const auto skewed = [&](std::size_t size, double scale) {
        std::vector<double> samples(size);
        for (double& sample : samples)
            sample = scale / (0.1 + static_cast<double>(random()) / 0x1p32);
        return samples;
    };
    int held = 0;
    for (int trial = 0; trial < 1000; ++trial) {
        const std::vector<double> numerators = skewed(11, 1.3);
        const Interval interval = results::rank_interval(numerators, skewed(15, 1));
        held += interval.low <= 1.3 && 1.3 <= interval.high ? 1 : 0;
    }
    EXPECT_THAT(held, AllOf(testing::Ge(935), testing::Le(975)));
}

TEST(Gate, ASlowCaseWithFiveSamplesOrThreeIsFlagged) {
    for (const Row& row :
         {row_with("a.b", {100, 101, 99, 102, 98}), row_with("a.b", {100, 101, 99})}) {
        EXPECT_THAT(failures(row, slowed(row, 1.3), 10), ElementsAre("a.b: 30.0 % more time"));
        EXPECT_THAT(failures(row, slowed(row, 1.08), 10), IsEmpty());
        EXPECT_THAT(failures(row, slowed(row, 0.5), 10), IsEmpty());
    }
}

TEST(Gate, ALargeRatioWithinTheSamplesSpreadIsNot) {
    const Row luck = row_with("a.b", {10, 30, 50, 90, 200});
    EXPECT_THAT(failures(luck, slowed(luck, 1.5), 10), IsEmpty());
}

TEST(Gate, WithNoSamplesItUsesTheIntervalsOrElseTheRange) {
    Row row = row_with("a.b", {100});
    row.samples.clear();
    row.ci95 = {{99, 101}};
    EXPECT_THAT(failures(row, slowed(row, 1.2), 10), testing::SizeIs(1));
    row.range = {{75, 300}};
    EXPECT_THAT(failures(row, slowed(row, 1.2), 10), IsEmpty());
}

TEST(Gate, OnePercentOfAnExactCountIsCaught) {
    EXPECT_THAT(failures(count({1000}), count({1010}), 1),
                ElementsAre("a.b: 1.00 % more instructions"));
    EXPECT_THAT(failures(count({1000}), count({1009}), 1), IsEmpty());
    EXPECT_THAT(failures(count({1000}), count({1000}), 0), IsEmpty());
    EXPECT_THAT(failures(count({1000}), count({1001}), 0), testing::SizeIs(1));
    EXPECT_THAT(failures(count({0}), count({1}), 1), testing::SizeIs(1));
}

TEST(Gate, SeededCountsAreComparedSeedBySeed) {
    const Row seeded = count({1000, 1200, 900});
    EXPECT_THAT(failures(seeded, slowed(seeded, 1.01), 1), testing::SizeIs(1));
    EXPECT_THAT(failures(seeded, count({1150, 950, 1050}), 1), IsEmpty());
}

TEST(Gate, ACountThatIsNotExactHasRoomToVary) {
    for (const char* no : {"false", "\"false\""}) {
        Row network = count({1000});
        network.conditions = {{"exact", no}};
        EXPECT_THAT(failures(network, slowed(network, 1.025), 1), IsEmpty());
        EXPECT_THAT(failures(network, slowed(network, 1.05), 1), testing::SizeIs(1));
    }
}

TEST(Gate, MemoryAndRoundTripsCountToo) {
    Row before = row_with("a.b", {100, 101, 99});
    before.heap_peak = 1000;
    before.heap_largest = 0;
    before.stack = 1000;
    before.counters = {{"round_trips", 1}};
    Row after = before;
    after.heap_peak = 1200;
    after.heap_largest = 512;
    after.stack = 1400;
    after.counters = {{"round_trips", 2}};
    EXPECT_THAT(failures(before, after, 10),
                ElementsAre("a.b: heap_peak 1000 -> 1200", "a.b: heap_largest 0 -> 512",
                            "a.b: round_trips 1 -> 2"));
    EXPECT_THAT(failures(after, before, 10), IsEmpty());
}

TEST(Gate, ARowThatUsedToPassMustStill) {
    const ResultFile before =
        run_with("silicon", {row_with("a.1", {1}), row_with("a.2", {1}), row_with("a.3", {1})});
    ResultFile after = before;
    after.rows[0].status = Outcome::failed;
    after.rows[0].reason = "wrong answer";
    after.rows[1].status = Outcome::skipped;
    after.rows[2].variant = "psram";
    EXPECT_THAT(
        failures(before, after, 1000),
        ElementsAre(HasSubstr("failed: wrong answer"), HasSubstr("skipped"), HasSubstr("no row")));
    EXPECT_THAT(failures(after, after, 10), IsEmpty());
}

TEST(Drift, ThatRowsShareIsNoRegressionAndIsNamed) {
    const ResultFile before = run_on_a_pc(1, 1, 1);
    const ResultFile after = run_on_a_pc(2, 1.5, 2);
    EXPECT_THAT(failures(before, after, 10), IsEmpty());
    EXPECT_THAT(table(before, after),
                ContainsRegex("drifts.*\\(1\\.[45].. to [12]\\.[09].. along"));
    EXPECT_EQ(failures(before, after, 10, {.steady = true}).size(), before.rows.size());
}

TEST(Drift, DoesNotHideOneSlowerCaseOrAllTheSizesOfOne) {
    const ResultFile before = run_on_a_pc(1, 1, 1);
    ResultFile after = run_on_a_pc(2, 0.6, 2);
    for (const std::size_t index : {10U, 150U, 151U, 152U}) slow_down(after.rows[index], 1.3);
    EXPECT_THAT(failures(before, after, 10),
                ElementsAre(HasSubstr("op.3/2"), HasSubstr("op.50/1"), HasSubstr("op.50/2"),
                            HasSubstr("op.50/3")));
}

TEST(Drift, ABurstThatSpreadOneRowsSamplesIsNoRegression) {
    const ResultFile before = run_on_a_pc(1, 1, 1);
    ResultFile after = run_on_a_pc(2, 1, 1);
    after.rows[10] = row_with(after.rows[10].id, {140, 146, 150, 151, 153, 158});
    EXPECT_THAT(failures(before, after, 10), IsEmpty());
    EXPECT_THAT(failures(before, after, 10, {.steady = true}), testing::SizeIs(1));
}

TEST(Drift, ANoisyPairSaysWhatItCannotCatch) {
    const ResultFile before = run_on_a_pc(1, 1, 1);
    ResultFile after = run_on_a_pc(2, 1, 1);
    for (std::size_t i = 0; i < after.rows.size(); i += 4) slow_down(after.rows[i], 1.4);
    EXPECT_THAT(table(before, after), AllOf(HasSubstr("too noisy"), HasSubstr("Passed")));
}

TEST(Drift, AChipHasNone) {
    ResultFile before = run_on_a_pc(1, 1, 1);
    ResultFile after = run_on_a_pc(2, 1.3, 1.3);
    before.run.evidence = after.run.evidence = "silicon";
    EXPECT_EQ(failures(before, after, 10).size(), before.rows.size());
}

TEST(Repeats, GiveEachRowsFastestRunAndKeepAFailure) {
    std::vector repeats{
        run_with("host", {row_with("a.1", {10}), row_with("a.2", {30}), row_with("a.3", {1})}),
        run_with("host", {row_with("a.1", {20}), row_with("a.2", {15}), row_with("a.3", {2})})};
    repeats[1].rows[2].status = Outcome::failed;
    const ResultFile merged = results::fastest_rows_of(repeats);
    EXPECT_EQ(merged.rows.at(0).median, 10);
    EXPECT_EQ(merged.rows.at(1).median, 15);
    EXPECT_EQ(merged.rows.at(2).status, Outcome::failed);
    repeats[1].run.build = "another";
    EXPECT_THROW(results::fastest_rows_of(repeats), BadInput);
}

TEST(Compare, RefusesTwoUnitsNothingInCommonAndAbsurdFigures) {
    const ResultFile timed = run_with("host", {row_with("a.b", {1})});
    const ResultFile counted = run_with("emulated", {count({1})});
    const ResultFile other = run_with("host", {row_with("c.d", {1})});
    EXPECT_THAT([&] { compare(timed, counted); },
                ThrowsMessage<BadInput>(HasSubstr("instructions")));
    EXPECT_THAT([&] { compare(timed, other); }, ThrowsMessage<BadInput>(HasSubstr("in common")));
    EXPECT_THROW(compare(timed, run_with("host", {row_with("a.b", {1e300})})), BadInput);
}

TEST(Compare, PairsTwoLibrariesOnlyIfNeitherRunHasBoth) {
    const ResultFile ours = run_with("silicon", {row_with("a.b", {100})});
    ResultFile theirs = run_with("published", {row_with("a.b", {50})});
    theirs.rows[0].provider = "wolfssl";
    EXPECT_THAT(table(ours, theirs),
                ContainsRegex("a.b \\[mbedtls -> wolfssl\\].* 0.500 +untested"));
    theirs.rows.push_back(ours.rows[0]);
    const results::Comparison comparison = compare(ours, theirs);
    EXPECT_EQ(comparison.rows.at(0).change, Change::same);
    EXPECT_EQ(comparison.rows.at(1).change, Change::added);
}

TEST(Compare, ListsWhatDiffersBetweenTheSetUpsFirst) {
    ResultFile before = run_with("silicon", {row_with("a.b", {100})});
    before.run.cpu_mhz = 240;
    before.run.accelerators = {{"aes", true}, {"sha", true}};
    before.run.options = {{"FLASH_MHZ", "80"}};
    before.rows[0].conditions = {{"rssi_dbm", "\"-50\""}, {"group", "\"x25519\""}};
    ResultFile after = before;
    after.run.cpu_mhz = 239.5;
    EXPECT_THAT(compare(before, after).setup, IsEmpty());

    after.run.cpu_mhz = 160;
    after.run.sdk = "ESP-IDF v6.0";
    after.run.accelerators[1].second = false;
    after.run.options = {{"FLASH_MHZ", "40"}};
    after.rows[0].conditions = {{"rssi_dbm", "-78"}, {"group", "\"p256\""}};
    EXPECT_THAT(compare(before, after).setup,
                ElementsAre(Difference{"accelerator sha", "on", "off"},
                            Difference{"clock", "240 MHz", "160 MHz"},
                            Difference{"SDK", "", "ESP-IDF v6.0"},
                            Difference{"option FLASH_MHZ", "80", "40"},
                            Difference{"RSSI", "-50 dBm", "-78 dBm"}));
    EXPECT_THAT(table(before, after),
                ContainsRegex(
                    "evidence silicon.*accelerator sha: on -> off.*a\\.b .*group: x25519 -> p256"));
}

TEST(Acceleration, GivesTheGainAndWhereHardwareStartsToWinWhicheverRunIsOld) {
    // In software 10 ns a byte; in hardware 2,000 ns and 2 ns a byte. They are even at 250 bytes.
    ResultFile off = run_with("silicon", {row_with("crypto.bignum.mul.256", {10})});
    ResultFile on = run_with("silicon", {row_with("crypto.bignum.mul.256", {20})});
    for (const int size : {1000, 100, 4000}) {
        off.rows.push_back(row_with("a.b/" + std::to_string(size), {10.0 * size}));
        on.rows.push_back(row_with("a.b/" + std::to_string(size), {2000 + 2.0 * size}));
    }
    off.run.accelerators = {{"aes", false}};
    on.run.accelerators = {{"aes", true}};
    for (const std::string& text : {table(off, on), table(on, off)}) {
        EXPECT_THAT(text, ContainsRegex("crypto.bignum.mul +software wins\n +256 bits: 0.500\n"));
        EXPECT_THAT(text, ContainsRegex("a.b +hardware wins from 1000 B; even at about 250 B\n"
                                        " +100 B: 0.455, 1000 B: 2.500, 4000 B: 4.000\n"));
    }
    EXPECT_THAT(acceleration(compare(on, on)), IsEmpty());
}

TEST(Acceleration, IsNotCreditedWithAnotherClockOrBuild) {
    ResultFile off = run_with("silicon", {row_with("a.b", {30})});
    off.run.accelerators = {{"aes", false}};
    off.run.cpu_mhz = 80;
    off.run.optimization = "-Og";
    ResultFile on = off;
    on.run.accelerators = {{"aes", true}};
    ASSERT_THAT(acceleration(compare(off, on)), testing::SizeIs(1));
    for (const auto change : std::initializer_list<void (*)(results::Run&)>{
             [](results::Run& run) { run.cpu_mhz = 240; },
             [](results::Run& run) { run.optimization = "-O2"; },
             [](results::Run& run) { run.evidence = "estimated"; },
             [](results::Run& run) { run.libraries[0].second = "4.1.0"; }}) {
        ResultFile other = on;
        change(other.run);
        EXPECT_THAT(table(off, other),
                    AllOf(HasSubstr("No gain is given"), Not(HasSubstr("Gain from"))));
    }
}

TEST(Compare, ShowsNoChangeWhereTheRangesOfEstimatesOverlap) {
    const auto estimate = [](double figure, bool is_accelerated) {
        ResultFile file = run_with("estimated", {row_with("a.b", {figure})});
        file.run.accelerators = {{"aes", is_accelerated}};
        file.rows[0].samples.clear();
        file.rows[0].range = {figure / 1.5, figure * 1.5};
        return file;
    };
    EXPECT_THAT(table(estimate(100, true), estimate(200, false)),
                AllOf(HasSubstr("0 slower, 1 same"), HasSubstr("2.000  no difference is shown"),
                      HasSubstr("a model's gains"), Not(HasSubstr("median"))));
    EXPECT_THAT(table(estimate(100, true), estimate(300, false)), HasSubstr("hardware wins"));
    const auto measured = [](double ns) { return run_with("silicon", {row_with("a.b", {ns})}); };
    EXPECT_THAT(failures(estimate(100, true), measured(140), 10), IsEmpty());
    EXPECT_THAT(failures(estimate(100, true), measured(170), 10), testing::SizeIs(1));
}

TEST(ComparisonTable, AnotherNegotiatedGroupIsAChange) {
    const ResultFile before = run_with("silicon", {row_with("a.b", {1})});
    ResultFile after = before;
    EXPECT_FALSE(report::shows_a_change(compare(before, after).rows.at(0)));
    after.rows[0].conditions = {{"group", "\"p256\""}};
    EXPECT_TRUE(report::shows_a_change(compare(before, after).rows.at(0)));
}

TEST(ComparisonTable, FitsATerminalAndPassesItNoControlCharacter) {
    const ResultFile after =
        results::from_json_text(slurp(in_project("tests/data/results-v1.json")));
    ResultFile before = after;
    before.rows[4] = row_with(after.rows[4].id, {1});
    before.rows[0].id = before.run.sdk = before.run.source = "\x1b[2J";
    const std::string text = table(before, after);
    EXPECT_THAT(text, AllOf(Not(HasSubstr("\x1b")), HasSubstr("emulated: not a measurement")));
    std::istringstream lines(text + table(run_on_a_pc(1, 1, 1), run_on_a_pc(2, 1, 2)));
    for (std::string line; std::getline(lines, line);) EXPECT_LE(line.size(), 100U) << line;
}

RC_GTEST_PROP(Compare, SwappingTheRunsInvertsEachRatioAndItsInterval, ()) {
    const auto any_row = [] {
        const auto samples =
            *rc::gen::nonEmpty(rc::gen::container<std::vector<int>>(rc::gen::inRange(1, 1000)));
        return row_with("a.b", {samples.begin(), samples.end()});
    };
    const Row one = any_row();
    const Row other = any_row();
    const results::Ratio forth = results::ratio_of(one, other);
    const results::Ratio back = results::ratio_of(other, one);
    RC_ASSERT(forth.interval.low <= forth.value && forth.value <= forth.interval.high);
    RC_ASSERT(std::abs(forth.value * back.value - 1) < 1e-9);
    RC_ASSERT(std::abs(forth.interval.low * back.interval.high - 1) < 1e-9);
    RC_ASSERT(failures(one, one, 0).empty());
}

}  // namespace
}  // namespace espbench::test
