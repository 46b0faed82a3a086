// What the gate fails, what it passes, and what it cannot judge.
#include "results/soak.hpp"
#include "tool/compare/weighing.hpp"

namespace espbench::test {
namespace {

TEST(Gate, ASlowCaseWithFiveSamplesOrThreeIsFlagged) {
    for (const Row& row :
         {row_with("a.b", {100, 101, 99, 102, 98}), row_with("a.b", {100, 101, 99})}) {
        EXPECT_THAT(failures(row, slowed(row, 1.3), 10), ElementsAre("a.b: 30.0 % more time"));
        EXPECT_THAT(failures(row, slowed(row, 1.08), 10), IsEmpty());
        EXPECT_THAT(failures(row, slowed(row, 0.5), 10), IsEmpty());
    }
}

TEST(Gate, WithNoSamplesItUsesTheIntervalsOrElseTheRange) {
    Row row = row_with("a.b", {100});
    row.samples.clear();
    row.ci95 = {{99, 101}};
    EXPECT_THAT(failures(row, slowed(row, 1.2), 10), SizeIs(1));
    row.range = {{75, 300}};
    EXPECT_THAT(failures(row, slowed(row, 1.2), 10), IsEmpty());
}

TEST(Gate, OnePercentOfAnExactCountIsCaught) {
    EXPECT_THAT(failures(count({1000}), count({1010}), 1),
                ElementsAre("a.b: 1.00 % more instructions"));
    EXPECT_THAT(failures(count({1000}), count({1009}), 1), IsEmpty());
    EXPECT_THAT(failures(count({1000}), count({1000}), 0), IsEmpty());
    EXPECT_THAT(failures(count({1000}), count({1001}), 0), SizeIs(1));
    EXPECT_THAT(failures(count({0}), count({1}), 1), SizeIs(1));
}

TEST(Gate, SeededCountsAreComparedSeedBySeed) {
    const Row seeded = count({1000, 1200, 900});
    EXPECT_THAT(failures(seeded, slowed(seeded, 1.01), 1), SizeIs(1));
    EXPECT_THAT(failures(seeded, count({1150, 950, 1050}), 1), IsEmpty());
}

TEST(Gate, ACountThatIsNotExactHasRoomToVary) {
    for (const char* no : {"false", "\"false\""}) {
        Row network = count({1000});
        network.conditions = {{"exact", no}};
        EXPECT_THAT(failures(network, slowed(network, 1.025), 1), IsEmpty());
        EXPECT_THAT(failures(network, slowed(network, 1.05), 1), SizeIs(1));
        const auto gated = [&](double factor) {
            return table(run_with(Evidence::emulated, {network}),
                         run_with(Evidence::emulated, {slowed(network, factor)}));
        };
        EXPECT_THAT(gated(1.02), passes());
        EXPECT_THAT(gated(1.08), cannot_tell("counts vary"));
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
    const ResultFile before = run_with(
        Evidence::silicon, {row_with("a.1", {1}), row_with("a.2", {1}), row_with("a.3", {1})});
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

TEST(Gate, ALargeRatioWithinTheSamplesSpreadIsNeitherFailedNorPassed) {
    const Row luck = row_with("a.b", {10, 30, 50, 90, 200});
    EXPECT_THAT(table(run_with(Evidence::silicon, {luck}),
                      run_with(Evidence::silicon, {slowed(luck, 1.5)})),
                cannot_tell("more --samples.*a\\.b"));
}

TEST(Gate, MemoryThatIsKeptCountsAndTheSummarySaysSo) {
    ResultFile before = run_with(Evidence::silicon, {row_with("a.b", {100, 101, 99})});
    before.rows[0].heap_peak = 40'000;
    ResultFile after = before;
    after.rows[0].heap_kept = 30'000;
    EXPECT_THAT(failures(before, after, 10), ElementsAre("a.b: heap_kept 0 -> 30000"));
    EXPECT_THAT(table(before, after), HasSubstr("0 slower, 1 same; 1 with more memory"));
    after.rows[0].heap_peak.reset();
    EXPECT_THAT(table(before, after), cannot_tell("lacks memory figures"));
}

ResultFile soaked_on_a_pc(double cost, std::int64_t leak) {
    results::Soak soak;
    for (int round = 0; round <= 100; ++round)
        soak.add(round_on_a_pc("a.b", 1, cost * (1 + round % 7 / 1e3)), leak);
    return run_with(Evidence::host, {soak.row()});
}

TEST(Gate, JudgesASoaksTimeAndItsLeak) {
    const ResultFile sound = soaked_on_a_pc(1, 0);
    EXPECT_THAT(table(sound, soaked_on_a_pc(1.01, 0)), passes());
    EXPECT_THAT(failures(sound, soaked_on_a_pc(3, 5000), 10),
                ElementsAre(HasSubstr("more time"), "a.b: heap_drift 0 -> 500000"));
}

TEST(Gate, ANewRowThatFailedFails) {
    const ResultFile before = run_with(Evidence::silicon, {row_with("a.1", {1})});
    ResultFile after = before;
    after.rows.push_back(row_with("a.2", {1}));
    EXPECT_THAT(table(before, after), passes());
    after.rows[1].status = Outcome::failed;
    EXPECT_THAT(failures(before, after, 10), ElementsAre(HasSubstr("a.2: it is new, and failed")));
    EXPECT_THAT(table(after, after), cannot_tell("no baseline.*a\\.2"));
}

TEST(Gate, CannotTellFromARunThatWasCutShortOrHasNoFigures) {
    const ResultFile whole =
        run_with(Evidence::silicon, {row_with("a.1", {1}), row_with("a.2", {1})});
    ResultFile part = whole;
    part.rows.pop_back();
    part.run.complete = false;
    EXPECT_THAT(table(part, whole), cannot_tell("OLD was cut short.*--resume"));
    EXPECT_THAT(failures(whole, part, 10), ElementsAre(HasSubstr("a.2")));

    ResultFile skipped = whole;
    for (Row& row : skipped.rows) row.status = Outcome::skipped;
    EXPECT_THAT(table(skipped, skipped), cannot_tell("No row has figures"));
}

TEST(Gate, TwoEstimatesOfOneModelAreComparedDirectly) {
    EXPECT_THAT(failures(estimate_of(100), estimate_of(200), 10),
                ElementsAre("a.b: 100 % more time"));
    EXPECT_THAT(table(estimate_of(100), estimate_of(105)), passes());
    ResultFile refitted = estimate_of(100);
    refitted.run.model = "2";
    EXPECT_THAT(table(estimate_of(100), refitted), cannot_tell("two models"));
}

TEST(Gate, CannotWeighOneKindOfEvidenceAgainstAnother) {
    for (const double ns : {100, 1000}) {
        const ResultFile measured = run_with(Evidence::silicon, {row_with("a.b", {ns})});
        EXPECT_THAT(table(estimate_of(100), measured), cannot_tell("evidence differs"));
        EXPECT_THAT(table(run_with(Evidence::host, {row_with("a.b", {100})}), measured),
                    cannot_tell("evidence differs"));
    }
}

TEST(GateOnAPc, ASlowerPcIsNoRegression) {
    const ResultFile before = run_on_a_pc(1, 1, 1);
    const ResultFile after = run_on_a_pc(2, 1.25, 2);
    EXPECT_THAT(table(run_on_a_pc(1, 1, 2), after), passes());
    EXPECT_THAT(table(before, after), cannot_tell("nothing else runs"));
    EXPECT_THAT(failures(before, after, 10, {.steady = true}), SizeIs(20));
}

TEST(GateOnAPc, EveryRowBeingSlowerIsNotTakenForTheMachine) {
    for (const double factor : {1.3, 100.0}) {
        ResultFile after = run_on_a_pc(2, 1, 2);
        for (Row& row : after.rows) slow_down(row, factor);
        EXPECT_THAT(failures(run_on_a_pc(1, 1, 1), after, 10), SizeIs(20)) << factor;
    }
}

TEST(GateOnAPc, AFasterPcHidesNoSlowerRow) {
    ResultFile after = run_on_a_pc(2, 1, 1);
    slow_down(after.rows[7], 1.3);
    EXPECT_THAT(failures(run_on_a_pc(1, 1.6, 1), after, 10), ElementsAre(HasSubstr("op.7:")));
}

// A run in which the first row takes `factor` times as long, and computes no longer.
ResultFile held_up(double factor, bool waits) {
    ResultFile file = run_on_a_pc(2, 1, 1);
    slow_down(file.rows[0], factor);
    for (double& share : file.rows[0].running) share /= factor;
    if (waits) file.rows[0].waits = true;
    return file;
}

TEST(GateOnAPc, TimeThatOtherProgramsTakeNeitherFailsARowNorHidesASlowerOne) {
    const ResultFile calm = run_on_a_pc(1, 1, 1);
    EXPECT_THAT(table(calm, held_up(2, false)), passes());
    ResultFile slower = calm;
    slow_down(slower.rows[0], 1.3);
    EXPECT_THAT(failures(held_up(2, false), slower, 10), SizeIs(1));
}

TEST(GateOnAPc, ALongerWaitForAPeerNeverPasses) {
    const ResultFile calm = run_on_a_pc(1, 1, 1);
    EXPECT_THAT(table(calm, held_up(1.02, true)), passes());
    EXPECT_THAT(table(calm, held_up(2, true)), cannot_tell("wait longer.*op\\.0"));
    EXPECT_THAT(failures(calm, held_up(40, true), 10), ElementsAre(HasSubstr("its waiting")));
}

TEST(GateOnAPc, ANeighbourInHalfOfTheRoundsIsNoRegression) {
    std::vector<Row> rounds;
    for (int round = 0; round < 12; ++round)
        rounds.push_back(round % 2 == 0 ? round_on_a_pc("op.0", 1)
                                        : round_on_a_pc("op.0", 1.1, 1.3));
    ResultFile after = run_on_a_pc(2, 1, 1);
    after.rows[0] = results::joined_rounds(rounds);
    EXPECT_THAT(table(run_on_a_pc(1, 1, 1), after), passes());
}

TEST(GateOnAPc, ARowWhoseFastestRoundIsNoSlowerNeitherFailsNorPasses) {
    std::vector<Row> rounds(11, round_on_a_pc("op.0", 1, 1.5));
    rounds[4] = round_on_a_pc("op.0", 1);
    ResultFile after = run_on_a_pc(2, 1, 1);
    after.rows[0] = results::joined_rounds(rounds);
    EXPECT_THAT(table(run_on_a_pc(1, 1, 1), after), cannot_tell("nothing else runs.*op\\.0"));
}

TEST(GateOnAPc, ASlowPathThatMostCallsTakeIsCaught) {
    std::vector<Row> rounds(11, row_with("op.0", {100, 1000, 1000}));
    for (Row& round : rounds) {
        round.reference = {5000};
        round.running = {1};
    }
    ResultFile after = run_on_a_pc(2, 1, 1);
    after.rows[0] = results::joined_rounds(rounds);
    EXPECT_THAT(failures(run_on_a_pc(1, 1, 1), after, 10), ElementsAre(HasSubstr("op.0")));
}

TEST(GateOnAPc, AMedianThatItsSamplesContradictNeverPasses) {
    ResultFile after = run_on_a_pc(2, 1, 1);
    after.rows[0].median = 10'000;
    EXPECT_THAT(table(run_on_a_pc(1, 1, 1), after), cannot_tell("not that of their samples"));
}

TEST(GateOnAPc, WithoutAReferenceLoadOnlyAGrossSlowdownIsJudged) {
    const auto quick = [](double factor) {
        return run_with(Evidence::host, {slowed(row_with("a.b", {100, 101, 102}), factor)});
    };
    EXPECT_THAT(table(quick(1), quick(1.01)), cannot_tell("without --quick"));
    EXPECT_THAT(failures(quick(1), quick(100), 10), SizeIs(1));

    ResultFile elsewhere = run_on_a_pc(2, 1, 1);
    elsewhere.run.processor = "another";
    EXPECT_THAT(table(run_on_a_pc(1, 1, 1), elsewhere), cannot_tell("on one PC"));
}

}  // namespace
}  // namespace espbench::test
