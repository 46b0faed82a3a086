// When a case is measured again, and what its rounds add up to.
#include "results/rounds.hpp"

#include <set>

#include "runner/schedule.hpp"
#include "support/expect.hpp"
#include "support/made_up_runs.hpp"
#include "support/process.hpp"

namespace espbench::test {
namespace {

// The rounds that the plan gives a case whose sample in round `n` takes `cost(n)` ns.
results::Row measured_by_plan(std::uint32_t samples, double (*cost)(std::size_t),
                              double running = 1) {
    const runner::RoundPlan plan(samples, run_with(Evidence::host, {}).run);
    std::vector<results::Row> rounds;
    for (std::optional next = plan.first_samples(); next;) {
        rounds.push_back(row_with("a.b", std::vector(*next, cost(rounds.size()))));
        rounds.back().reference = {5000};
        rounds.back().running = {running};
        next = plan.next_samples(results::joined_rounds(rounds), {});
    }
    return results::joined_rounds(rounds);
}

TEST(Rounds, ASteadyCaseGetsElevenAndIsNotNoisy) {
    const results::Row row = measured_by_plan(0, [](std::size_t) { return 1000.0; });
    EXPECT_EQ(row.rounds.size(), 11U);
    EXPECT_EQ(row.noisy, std::nullopt);
}

TEST(Rounds, SamplesThatAgreeOnlyWithinEachRoundAreNoisy) {
    const results::Row row =
        measured_by_plan(0, [](std::size_t round) { return round % 2 == 0 ? 1000.0 : 2090.0; });
    EXPECT_THAT(row.ci95.value(), ElementsAre(1000, 2090));
    EXPECT_EQ(row.noisy, true);
}

TEST(Rounds, SamplesThatOtherProgramsLengthenAlikeAreNoisy) {
    EXPECT_EQ(measured_by_plan(0, [](std::size_t) { return 1000.0; }, 0.5).noisy, true);
}

TEST(Rounds, ACaseThatNeverSettlesGetsThirtyOne) {
    const auto creeping = [](std::size_t round) { return 1000 + 100 * static_cast<double>(round); };
    EXPECT_EQ(measured_by_plan(0, creeping).rounds.size(), 31U);
}

TEST(Rounds, TheFirstKeepsTheCasesOrderAndEachLaterOneStartsElsewhere) {
    std::set<std::size_t> starts;
    for (std::uint32_t round = 1; round <= 11; ++round)
        starts.insert(runner::first_in_round(round, 200) / 10);
    EXPECT_EQ(runner::first_in_round(1, 200), 0U);
    EXPECT_THAT(starts, AllOf(testing::SizeIs(11), testing::Each(testing::Lt(20U))));
}

TEST(Rounds, ASlowCaseGetsFewer) {
    EXPECT_EQ(measured_by_plan(0, [](std::size_t) { return 3e8; }).rounds.size(), 5U);
    EXPECT_EQ(measured_by_plan(0, [](std::size_t) { return 3e9; }).rounds.size(), 3U);
}

TEST(Rounds, TheSamplesThatWereAskedForAreSharedOut) {
    for (const auto& [samples, rounds] : {std::pair{1U, 1U}, {3U, 1U}, {5U, 5U}, {100U, 11U}}) {
        const results::Row row = measured_by_plan(samples, [](std::size_t) { return 1000.0; });
        EXPECT_EQ(row.n, samples);
        EXPECT_EQ(row.rounds.size(), rounds);
        EXPECT_EQ(row.noisy.value_or(false), rounds == 1);
    }
}

TEST(Rounds, ABoardKeepsItsOwnStoppingRule) {
    const runner::RoundPlan plan(0, run_with(Evidence::silicon, {}).run);
    EXPECT_EQ(plan.first_samples(), 0U);
    EXPECT_EQ(plan.next_samples(row_with("a.b", {1}), {}), std::nullopt);
}

TEST(Backoff, DoublesUpToAMinuteAndEndsWithAPass) {
    const runner::Backoff::Clock::time_point now{};
    runner::Backoff backoff;
    std::vector<std::int64_t> pauses;
    const auto note = [&](Outcome outcome) {
        backoff.note(outcome, now);
        pauses.push_back((backoff.due() - now) / 1s);
    };
    for (int failure = 0; failure < 9; ++failure) note(Outcome::failed);
    note(Outcome::ok);
    note(Outcome::failed);
    EXPECT_THAT(pauses, ElementsAre(0, 1, 2, 4, 8, 16, 32, 60, 60, 0, 0));
}

}  // namespace
}  // namespace espbench::test
