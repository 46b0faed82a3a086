#include "results/soak.hpp"

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "results/json.hpp"

namespace espbench::results {
namespace {

Row round_of(const std::vector<double>& samples, std::uint64_t stack = 100) {
    Row row;
    row.samples = samples;
    row.min = std::ranges::min(samples);
    row.max = std::ranges::max(samples);
    row.stack = stack;
    return row;
}

TEST(SoakFigures, AreThoseOfAllRoundsTogether) {
    Soak soak;
    for (int round = 0; round < 98; ++round) soak.add(round_of({1000, 1002}), 0);
    soak.add(round_of({999.125, 5000}, 300), 0);
    soak.add(round_of({7000, 123'456}), 0);
    const Row row = soak.row();
    EXPECT_EQ(row.n, 200U);
    EXPECT_EQ(row.min, 999.125);
    EXPECT_EQ(row.median, 1002);
    EXPECT_EQ(soak.percentile(99), 5000);
    EXPECT_EQ(row.max, 123'456);
    EXPECT_EQ(row.stack, 300U);
}

TEST(SoakFigures, KeepTheWorstOfTheCountersThatFindingsNeed) {
    Soak soak;
    for (const double step : {5, 9, 7}) {
        Row round = round_of({10});
        round.counters = {{"computing", 8}, {"longest_step", step}};
        soak.add(round, 0);
    }
    EXPECT_EQ(soak.row().counters.front(), std::pair(std::string("longest_step"), 9.0));
}

TEST(SoakFigures, DriftLeavesOutSetUpAndRestarts) {
    Row crashed;
    crashed.status = Outcome::failed;
    Soak soak;
    soak.add(round_of({1}), 9000);
    soak.add(round_of({1}), 16);
    soak.add(crashed, -9016);
    soak.add(round_of({1}), 9000);
    soak.add(round_of({1}), 16);
    EXPECT_EQ(soak.heap_drift(), 32);
    EXPECT_EQ(soak.failures(), 1U);
}

TEST(SoakFigures, OutliveAFailedRoundWithoutPassingForThoseOfASoundRow) {
    Row refused;
    refused.status = Outcome::failed;
    refused.reason = "refused";
    Soak soak;
    for (const Row& round : {round_of({10, 10}), refused, round_of({10, 40})}) soak.add(round, 0);
    const Json saved = parse_json(to_json_text(soak.row()));
    EXPECT_EQ(saved.at("status"), "failed");
    EXPECT_FALSE(saved.contains("median"));
    EXPECT_EQ(saved.at("passed_rounds").at("n"), 4);
    EXPECT_EQ(saved.at("passed_rounds").at("max"), 40);
}

}  // namespace
}  // namespace espbench::results
