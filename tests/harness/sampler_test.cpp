#include <array>

#include "harness/sampler_fixture.hpp"

namespace espbench::test {
namespace {

constexpr std::uint64_t kMs = 1'000'000;

TEST_F(SamplerTest, TimesTheFirstCallApartAndEachIterationByItself) {
    const std::array<std::uint64_t, 7> durations{1400, 1000, 980, 1110, 990, 1020, 7777};
    measure_durations([&](std::size_t call) { return durations.at(call); }, 5);
    EXPECT_EQ(row.first, 1400);
    EXPECT_THAT(samples, ElementsAre(1000, 980, 1110, 990, 1020));
    EXPECT_EQ(row.summary, (Summary{5, 980, 1000, 1020, 1110, 1110, std::nullopt}));
    EXPECT_EQ(row.batch, 1U);
    EXPECT_TRUE(row.noisy);
}

TEST_F(SamplerTest, SumsTheRunningTimeAndTheWaitsOfTheSamplesAlone) {
    static ThreadUse use;
    scripted().target.thread_use = [] { return use; };
    const std::array<double, 5> running{100, 900, 700, 800, 50};
    std::size_t call = 0;
    const auto operation = [&] {
        use = {use.running_ns + running.at(call++), use.waits + 1};
        return spend(2000);
    };
    Sampler sampler({.samples = 3});
    must(sampler.measure({.operation = operation}, row));
    EXPECT_EQ(sampler.thread_use().value().running_ns, 900 + 700 + 800);
    EXPECT_EQ(sampler.thread_use().value().waits, 3U);
}

TEST_F(SamplerTest, AnIterationThatIsRecoveredFromLeavesNoSample) {
    const std::array<std::uint64_t, 8> durations{1400, 0, 1000, 0, 0, 980, 0, 1};
    std::size_t call = 0;
    std::size_t recoveries_left = 0;
    const auto measure_flaky = [&] {
        call = 0;
        measure({.before = [] { return fine(); },
                 .operation = [&]() -> Status {
                     const std::uint64_t duration = durations.at(call++);
                     EB_TRY(spend(duration == 0 ? 9999 : duration));
                     return require(duration != 0, "trying", "bad luck");
                 },
                 .recover = [&](const Error& error) -> Status {
                     if (recoveries_left-- == 0) return error;
                     return spend(5555);
                 }},
                {.samples = 2});
    };
    recoveries_left = 4;
    measure_flaky();
    EXPECT_THAT(samples, ElementsAre(1000, 980));
    ASSERT_EQ(row.counters.size(), 1U);
    EXPECT_EQ(row.counters[0].name, "dropped");
    EXPECT_EQ(row.counters[0].value, 4);
    EXPECT_TRUE(row.memory);

    recoveries_left = 2;
    measure_flaky();
    EXPECT_STREQ(row.reason.c_str(), "trying: bad luck");
}

TEST_F(SamplerTest, APhasesMedianCoversEverySampleOfALongSeries) {
    double call = 0;
    must(run(
        [&](Bench& bench) {
            return bench.measure({.operation = [&] {
                bench.probe().add_phase("falling", 100 - call++);
                return spend(1000);
            }});
        },
        {.samples = 15}));
    EXPECT_EQ(row.phases[0].value, 100 - 8);
}

TEST_F(SamplerTest, MoreConditionsThanARowHoldsFailTheRow) {
    constexpr std::string_view kNames = "abcdefghijklmnopqrstuvwxyz";
    for (const std::size_t count : {kMaxConditions, kMaxConditions + 1}) {
        must(run([&](Bench& bench) {
            for (std::size_t i = 0; i < count; ++i) bench.probe().note(kNames.substr(i, 1), i);
            return bench.measure({.operation = [] { return spend(1000); }});
        }));
        EXPECT_EQ(row.conditions.size(), count == kMaxConditions ? count : 0);
    }
    EXPECT_THAT(row.reason.c_str(), HasSubstr("too many phases, counters or conditions"));
}

TEST_F(SamplerTest, TheLongestStepIsNotSharedOutAmongABatch) {
    must(run([](Bench& bench) {
        const auto four_operations = [&] {
            for (int i = 0; i < 4; ++i) {
                bench.probe().phase("work");
                must(spend(1000));
            }
            return fine();
        };
        return bench.measure({.operation = four_operations, .operations = 4});
    }));
    EXPECT_EQ(row.summary.median, 1000);
    EXPECT_EQ(std::ranges::find(row.counters, "longest_step", &NamedFigure::name)->value, 1000);
}

TEST_F(SamplerTest, StopsAtElevenWhenTheMedianIsKnown) {
    measure_durations([](std::size_t call) { return 10'000 + call; });
    EXPECT_EQ(row.summary,
              (Summary{11, 10'001, 10'006, 10'006, 10'011, 10'011, Interval{10'002, 10'010}}));
    EXPECT_FALSE(row.noisy);
}

TEST_F(SamplerTest, GoesOnUntilTheIntervalIsWithinOnePercent) {
    // The interval leaves out three samples at each end from 15 samples on.
    measure_durations([](std::size_t call) { return call <= 3 ? 20'000U : 10'000U; });
    EXPECT_EQ(row.summary.count, 15U);
    EXPECT_EQ(row.summary.ci95, (Interval{10'000, 10'000}));
    EXPECT_FALSE(row.noisy);
}

TEST_F(SamplerTest, GivesUpAt101AndMarksTheRowNoisy) {
    measure_durations([](std::size_t call) { return 1000 + 500 * (call % 2); });
    EXPECT_EQ(row.summary.count, 101U);
    EXPECT_TRUE(row.noisy);
}

TEST_F(SamplerTest, GivesUpWhenTheBudgetEnds) {
    measure_durations([](std::size_t call) { return (call % 2 == 0 ? 40 : 60) * kMs; });
    EXPECT_EQ(row.summary.count, 20U);
    EXPECT_TRUE(row.noisy);
}

TEST_F(SamplerTest, SlowOperationsGetFewerSamples) {
    for (const auto& [duration, count] :
         {std::pair{200 * kMs, 11U}, {201 * kMs, 5U}, {2000 * kMs, 5U}, {2001 * kMs, 3U}}) {
        measure_durations([ns = duration](std::size_t /*call*/) { return ns; });
        EXPECT_EQ(row.summary.count, count) << duration;
        EXPECT_FALSE(row.noisy);
    }
}

TEST_F(SamplerTest, AnExactCountNeedsOneSampleAndNoBatch) {
    scripted().target.exact_clock = true;
    measure_durations([](std::size_t /*call*/) { return 7U; });
    EXPECT_THAT(samples, ElementsAre(7));
    EXPECT_FALSE(row.noisy);
}

TEST_F(SamplerTest, ACountThatSettlesAfterItsFirstCallIsExactToo) {
    scripted().target.exact_clock = true;
    measure_durations([](std::size_t call) { return call == 0 ? 90U : 7U; });
    EXPECT_THAT(samples, ElementsAre(7));
}

TEST_F(SamplerTest, ACountThatVariesGetsThreeSamples) {
    scripted().target.exact_clock = true;
    measure_durations([](std::size_t call) { return 1000 + call; });
    EXPECT_THAT(samples, ElementsAre(1001, 1002, 1003));
}

TEST_F(SamplerTest, OneTimedSampleIsNoisy) {
    measure_durations([](std::size_t /*call*/) { return 5000U; }, 1);
    EXPECT_TRUE(row.noisy);
}

TEST_F(SamplerTest, BatchesOnlyWhatIsTooShortForTheClock) {
    scripted().resolution_ns = 10;
    measure_durations([](std::size_t /*call*/) { return 1000U; });
    EXPECT_EQ(row.batch, 1U);
    // The first trial is interrupted, and looks long enough.
    measure_durations([](std::size_t call) { return call == 1 ? 5000U : 30U; });
    EXPECT_EQ(row.batch, 64U);
    EXPECT_EQ(row.summary, (Summary{11, 30, 30, 30, 30, 30, Interval{30, 30}}));
}

TEST_F(SamplerTest, StepsAroundTheOperationAreOrderedAndUntimed) {
    std::string order;
    const auto step = [&](char name, std::uint64_t ns) {
        return [&order, name, ns] {
            order += name;
            return spend(ns);
        };
    };
    measure({.before = step('b', 900),
             .operation = step('O', 5),
             .check = step('?', 900),
             .after = step('a', 900)},
            {.samples = 2});
    EXPECT_EQ(order,
              "bO?a"
              "bOa"
              "bO?a"
              "bOa");
    EXPECT_THAT(samples, ElementsAre(5, 5));
}

TEST_F(SamplerTest, FiguresArePerOperation) {
    measure(
        {.operation = [] { return spend(1000); }, .check = [] { return fine(); }, .operations = 3},
        {.samples = 1});
    EXPECT_EQ(row.first, 333.333);
    EXPECT_EQ(row.summary.median, 333.333);
    EXPECT_EQ(row.batch, 3U);
}

TEST_F(SamplerTest, AnAnswerThatGoesWrongLateFailsTheRowAndLeavesNoFigure) {
    int checks = 0;
    measure({.operation = [] { return spend(1000); },
             .check = [&] { return require(++checks == 1, kChecking, "wrong"); }});
    EXPECT_EQ(row.outcome, Outcome::failed);
    EXPECT_EQ(row.reason.view(), "checking the answer: wrong");
    EXPECT_EQ(row.summary, Summary{});
    EXPECT_EQ(row.first, 0);
}

TEST_F(SamplerTest, ErrorsKeepTheStepTheCodeAndTheExplanation) {
    must(run([](Bench& bench) -> Status {
        bench.explanation().print("try again");
        return failure("signing", "bad key", -0x4080);
    }));
    EXPECT_EQ(row.reason.view(), "signing: bad key (-0x4080); try again");
}

TEST_F(SamplerTest, WhatIsUnsupportedIsSkipped) {
    must(run([](Bench& /*bench*/) -> Status { return unsupported("no such unit"); }));
    EXPECT_EQ(row.outcome, Outcome::skipped);
    EXPECT_EQ(row.reason.view(), "no such unit");
}

TEST_F(SamplerTest, ACaseThatMeasuresNothingFails) {
    must(run([](Bench& /*bench*/) { return fine(); }));
    EXPECT_EQ(row.outcome, Outcome::failed);
}

TEST_F(SamplerTest, LackOfMemoryFailsTheCase) {
    scripted().has_memory = false;
    must(run([](Bench& bench) -> Status {
        EB_TRY(bench.input());
        return {};
    }));
    EXPECT_EQ(row.reason.view(), "allocating a buffer: out of memory");
}

TEST_F(SamplerTest, AFailureThatHidesALackOfMemorySaysSo) {
    must(run([](Bench& /*bench*/) -> Status {
        ++scripted().refused_allocations;
        return failure("verifying", "not trusted");
    }));
    EXPECT_EQ(row.reason.view(),
              "verifying: not trusted; memory ran out, which may be the real cause");
}

TEST_F(SamplerTest, ALackOfMemoryIsNeverASkip) {
    must(run([](Bench& /*bench*/) -> Status {
        ++scripted().refused_allocations;
        return unsupported("it is compiled out");
    }));
    EXPECT_EQ(row.outcome, Outcome::failed);
    EXPECT_THAT(row.reason.c_str(), HasSubstr("memory ran out"));
}

TEST_F(SamplerTest, AnInterruptionGivesNoRow) {
    int calls = 0;
    const Status status = run(
        [](Bench& bench) {
            return bench.measure(
                {.operation = [] { return spend(1000); }, .check = [] { return fine(); }});
        },
        {.between = [&]() -> Status {
            return ++calls < 4 ? Status{} : Error{nullptr, "stop", 0, Error::Kind::interrupted};
        }});
    EXPECT_EQ(error_of(status), "stop");
}

TEST_F(SamplerTest, TheRowNamesAFallbackClock) {
    scripted().fallback = "esp_timer";
    measure_durations([](std::size_t /*call*/) { return 5000U; });
    ASSERT_EQ(row.conditions.size(), 1U);
    EXPECT_EQ(row.conditions[0].name, "clock");
    EXPECT_EQ(row.conditions[0].value.view(), "esp_timer");
}

std::vector<std::pair<std::string_view, double>> pairs(std::span<const NamedFigure> figures) {
    std::vector<std::pair<std::string_view, double>> list;
    for (const auto& [name, value] : figures) list.emplace_back(name, value);
    return list;
}

TEST_F(SamplerTest, PhasesAndCountersAreMediansWithWaitingApart) {
    using testing::Pair;
    const std::array<std::uint64_t, 5> waits{1, 900, 700, 100, 1};
    std::size_t call = 0;
    must(run(
        [&](Bench& bench) {
            Probe& probe = bench.probe();
            return bench.measure(
                {.operation =
                     [&] {
                         probe.phase("hello");
                         must(spend(200));
                         must(probe.waiting([&] { return spend(waits.at(call++)); }));
                         must(spend(150));
                         probe.phase("finish");
                         probe.count("bytes", 5);
                         probe.count("bytes", 6);
                         return spend(300);
                     },
                 .check = [] { return fine(); }});
        },
        {.samples = 3}));
    EXPECT_EQ(row.summary.median, 1350);
    EXPECT_THAT(pairs(row.phases),
                ElementsAre(Pair("hello", 350), Pair("waiting", 700), Pair("finish", 300)));
    EXPECT_THAT(pairs(row.counters),
                ElementsAre(Pair("bytes", 11), Pair("computing", 650), Pair("longest_step", 300)));
}

}  // namespace
}  // namespace espbench::test
