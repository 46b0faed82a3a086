// The battery's budget, against sums made on paper.
#include <gmock/gmock.h>

#include "advice/check/datasheets.hpp"
#include "made_up_verdict.hpp"
#include "results/cases.hpp"
#include "support/errors.hpp"

namespace espbench::test {
namespace {

using advice::Charge;
using advice::Reason;
using testing::DoubleNear;
using testing::ElementsAre;
using testing::FieldsAre;

const advice::Usage kSensor{.interval_s = 600, .battery_mah = 2000};

Charge charge_of(advice::Costs costs, const advice::Usage& usage,
                 const sdk::Project& project = project_with("esp32c3"),
                 const results::ResultFile* board = nullptr) {
    advice::add_budget(costs, usage, project, {}, board);
    return costs.charge.value();
}

// In mAs for each report, of which 1 makes 144 / 3600 = 0.04 mAh a day.
TEST(Charge, AddsUpTheDatasheetsCurrents) {
    const Charge charge = charge_of(costs_of(1000), kSensor);
    const Charge::Way way = charge.best.value();
    const auto part = [](const char* name, double mas) {
        return FieldsAre(name, DoubleNear(0.04 * mas, 1e-6));
    };
    EXPECT_EQ(way.name, "new");
    EXPECT_THAT(way.parts, ElementsAre(part("boot", 0.361 * 21.47), part("joining", 2.5 * 84),
                                       part("handshake", 1.15 * 84), part("report", 0.05 * 84),
                                       part("sleep", (600 - 4.061) * 0.005)));
    EXPECT_EQ(way.greatest_part().name, "joining");
    // 321.53 mAs; at most 15.48 + 336 + 134.4 + 4.46; at least 2.07 + 140 + 20.67 + 14 + 2.86.
    EXPECT_THAT(way.days.value(),
                FieldsAre(DoubleNear(155.5, 0.1), DoubleNear(102.0, 0.1), DoubleNear(278.4, 0.1)));
    EXPECT_NEAR(charge.kept_connection.mah_per_day.value, 515.4, 0.1);
    EXPECT_EQ(charge.active_ma.basis, "published");
}

// Awake for 2 s to join, 1 s to compute, and four round trips: 4 s in 100, at 100 mA.
TEST(Charge, TheUsersOwnCurrentsAddNothingOfOurs) {
    const Charge charge = charge_of(costs_of(1000), {.interval_s = 100,
                                                     .active_ma = 100,
                                                     .idle_ma = 10,
                                                     .sleep_ma = 0,
                                                     .association_s = 2,
                                                     .round_trip_ms = 250});
    EXPECT_THAT(charge.new_connections.value().mah_per_day,
                FieldsAre(DoubleNear(96, 1e-9), DoubleNear(96, 1e-9), DoubleNear(96, 1e-9)));
    EXPECT_DOUBLE_EQ(charge.kept_connection.mah_per_day.value, 245.4);
    EXPECT_DOUBLE_EQ(charge.sleeping_wins_from_s.value(), 37.75);
    EXPECT_FALSE(charge.best.value().days);
}

TEST(Charge, OneCurrentMayBeGivenAlone) {
    advice::Usage usage = kSensor;
    usage.sleep_ma = 0.105;
    const Charge charge = charge_of(costs_of(1000), usage);
    EXPECT_NEAR(charge.best.value().mah_per_day.value, 0.04 * (321.530 + 595.939 * 0.1), 1e-3);
    EXPECT_EQ(charge.sleep_ma.basis, "given");
    EXPECT_EQ(charge.active_ma.basis, "published");
}

TEST(Charge, CountsEachRoundTripOfTheHandshake) {
    advice::Costs costs = costs_of(1000);
    costs.handshake.value().round_trips = 1;
    EXPECT_NEAR(charge_of(costs, kSensor).best.value().mah_per_day.value, 0.04 * (321.53 - 4.2),
                1e-3);
}

TEST(Charge, ResumesOnlyInABuildThatKeepsTickets) {
    advice::Costs costs = costs_of(1000);
    const sdk::Project keeping = project_with(
        "esp32c3", "CONFIG_ESP_TLS_CLIENT_SESSION_TICKETS=y\nCONFIG_MBEDTLS_HARDWARE_AES=y\n");
    EXPECT_EQ(charge_of(costs, kSensor, keeping).best.value().name, "new");
    costs.times.resumed = results::within(20e6, 0);
    EXPECT_EQ(charge_of(costs, kSensor, keeping).best.value().name, "resumed");
    const Charge without = charge_of(costs, kSensor);
    EXPECT_EQ(without.best.value().name, "new");
    EXPECT_FALSE(without.resumed_connections.value().is_usable);
    EXPECT_EQ(without.sleeping_wins_from_s,
              charge_of(costs_of(1000), kSensor).sleeping_wins_from_s);
}

TEST(Charge, TheBestWayChangesWhereSleepingWins) {
    const double even_s = charge_of(costs_of(1000), kSensor).sleeping_wins_from_s.value();
    EXPECT_EQ(charge_of(costs_of(1000), {.interval_s = even_s * 0.999}).best.value().name, "kept");
    EXPECT_EQ(charge_of(costs_of(1000), {.interval_s = even_s * 1.001}).best.value().name, "new");
    EXPECT_FALSE(charge_of(costs_of(1000), {.interval_s = 4}).new_connections);
}

TEST(Charge, FollowsTheBuildsSleepAndBoot) {
    const Charge charge = charge_of(
        costs_of(1000), kSensor,
        project_with(
            "esp32c3",
            "CONFIG_PM_ENABLE=y\nCONFIG_FREERTOS_USE_TICKLESS_IDLE=y\n"
            "CONFIG_BOOTLOADER_SKIP_VALIDATE_IN_DEEP_SLEEP=y\nCONFIG_MBEDTLS_HARDWARE_AES=y\n"));
    EXPECT_EQ(charge.idle_ma.figure.value, 1.4);
    EXPECT_NEAR(charge.best.value().parts.front().mah_per_day, 0.04 * 0.045 * 21.47, 1e-9);
}

TEST(Charge, TakesABoardsOwnTimeToJoin) {
    results::ResultFile board;
    board.run.evidence = Evidence::silicon;
    results::Row& row = board.rows.emplace_back();
    row.traits = results::cases::associating("cold");
    row.unit = Unit::ns;
    row.median = 0.8e9;
    const Charge charge = charge_of(costs_of(1000), kSensor, project_with("esp32c3"), &board);
    EXPECT_DOUBLE_EQ(charge.association_s.figure.value, 0.8);
    EXPECT_EQ(charge.association_s.basis, "silicon");
}

TEST(Charge, EveryChipWithWifiHasCurrentsInOrder) {
    for (const char* name :
         {"esp32", "esp32s2", "esp32s3", "esp32c2", "esp32c3", "esp32c5", "esp32c6", "esp32c61"}) {
        double below = 0;
        for (const char* current :
             {"deep_sleep_ma", "light_sleep_ma", "slow_clock_ma", "modem_sleep_ma", "awake_ma"}) {
            const auto [value, low, high] =
                advice::datasheet_figure(current, results::find_chip(name)).figure;
            EXPECT_TRUE(below < value && low <= value && value <= high) << name << ' ' << current;
            below = value;
        }
    }
}

TEST(Charge, IsUnknownWithoutWifiOrAHandshakesTime) {
    const auto is_unknown =
        ElementsAre(FieldsAre(Reason::Weight::unknown, "battery", testing::_, testing::_));
    for (const char* chip : {"esp32h2", "esp32p4"}) {
        advice::Costs costs = costs_of(1000);
        EXPECT_THAT(advice::add_budget(costs, kSensor, project_with(chip), {}, nullptr),
                    is_unknown);
        EXPECT_FALSE(costs.charge);
    }
    advice::Costs costs;
    EXPECT_THAT(advice::add_budget(costs, kSensor, project_with("esp32"), {}, nullptr), is_unknown);
    EXPECT_FALSE(costs.charge.value().best);
}

TEST(Usage, RefusesFlagsThatDoNotGoTogether) {
    for (const advice::Usage& usage :
         std::vector<advice::Usage>{{.battery_mah = 2000},
                                    {.sleep_ma = 0.01},
                                    {.link_bits_per_s = 2e6},
                                    {.interval_s = 60, .idle_ma = 10, .sleep_ma = 10},
                                    {.interval_s = 60, .active_ma = 5, .sleep_ma = 10},
                                    {.interval_s = 60, .active_ma = 0}})
        EXPECT_THROW(advice::validate(usage), BadInput);
    EXPECT_NO_THROW(advice::validate({}));
    EXPECT_NO_THROW(advice::validate({.interval_s = 60, .sleep_ma = 0}));
    EXPECT_NO_THROW(advice::validate({.download_bytes = 1000, .round_trip_ms = 20}));
}

}  // namespace
}  // namespace espbench::test
