// The model's prices, on work that is made up, and its fit.
#include "model/estimates.hpp"
#include "model/fit.hpp"
#include "model/rows.hpp"
#include "support/expect.hpp"
#include "support/made_up.hpp"
#include "support/process.hpp"
#include "support/strings.hpp"

namespace espbench::test {
namespace {

using model::Observation;
using model::PriceList;
using results::Event;
using results::Kind;
using results::Work;

sdk::Setup setup_of(const char* chip, const char* accelerators, sdk::Version idf = {5, 5, 5}) {
    return sdk::Project::open(chip, {.accelerators = accelerators, .idf = idf}).setup();
}

Work with_events(Event event, double count) {
    Work work;
    work.counts[event] = count;
    return work;
}

double cycles_for(const Work& work, const sdk::Setup& setup) {
    const model::Pricing pricing(setup);
    return pricing.time_of(pricing.terms_of({{work}})) * setup.cpu_mhz / 1000;
}

TEST(Prices, EveryChipHasEachOfThem) {
    const std::string text = slurp(in_project("data/model/prices.txt"));
    for (const auto& row : rows_of(text)) {
        if (row[0] == "source") continue;
        for (const std::string chip : {"", "s2", "s3", "c2", "c3", "c5", "c6", "c61", "h2", "p4"})
            EXPECT_GE(PriceList::shipped().find(row[0], results::find_chip("esp32" + chip)).value,
                      0);
    }
    EXPECT_THROW(PriceList::parse(text + "core.jump * 1 5% measured nobody"), BadInput);
}

// The figures are passportsim's, of a real C3.
TEST(Prices, AC3sAreThoseThatWereMeasured) {
    const sdk::Setup c3 = setup_of("esp32c3", "on");
    Work high = with_events(Event::high_multiplies, 1000);
    high.counts[Event::instructions] = 1000;
    EXPECT_NEAR(cycles_for(high, c3), 5000, 1);
    const Work all_ones{.job = {Kind::power, {64, 64, 64}}, .calls = 1, .units = 4096};
    EXPECT_NEAR(cycles_for(all_ones, c3) / 35'156'148, 1, 0.005);
}

TEST(Prices, AHeldUnitsProductIsNeverTheStandIns) {
    Work product{.job = {Kind::unit_product, {8}}, .calls = 1};
    sdk::Setup s3 = setup_of("esp32s3", "on");
    s3.cpu_mhz = 240;
    const double cycles = cycles_for(product, s3);
    // ProtoCore's takes 1,386 cycles. It also writes the modulus and M', at 15 cycles a word.
    EXPECT_NEAR((cycles + 9 * 15) / 1386, 1, 0.15);
    product.counts[Event::instructions] = 1e6;
    EXPECT_EQ(cycles_for(product, s3), cycles);
    EXPECT_THROW(cycles_for(product, setup_of("esp32s3", "off")), model::NoEstimate);
    EXPECT_THROW(cycles_for(product, setup_of("esp32c2", "on")), model::NoEstimate);
}

TEST(Prices, ACountOfTheStandInIsNoEstimateOfTheUnit) {
    results::ResultFile counts = made_up_run({}, Evidence::emulated);
    counts.run.target = "rv32";
    counts.run.optimization = "-Og";
    for (const char* provider : {"libsodium", "modmult"}) {
        counts.rows.push_back(made_up_row("crypto.ecdh.x25519.agree", 5e6, provider));
        counts.rows.back().unit = Unit::instructions;
    }
    const auto rows = model::estimate_run(sdk::Project::open("esp32c3", {}), counts).rows;
    EXPECT_EQ(rows.at(0).status, Outcome::ok);
    EXPECT_THAT(rows.at(1).reason, HasSubstr("run --chip"));
}

TEST(Prices, AMissFollowsTheFlashsModeAndFrequency) {
    const auto line_ns = [](const char* chip, const char* lines) {
        return flash_bus_of(sdk::Sdkconfig::parse(lines, ""), results::find_chip(chip)).line_ns();
    };
    EXPECT_EQ(line_ns("esp32c3", ""), 1900);
    EXPECT_EQ(line_ns("esp32", ""), 3800);
    EXPECT_EQ(
        line_ns("esp32", "CONFIG_ESPTOOLPY_FLASHFREQ_80M=y\nCONFIG_ESPTOOLPY_FLASHFREQ_40M=n"),
        1900);
    EXPECT_EQ(
        line_ns("esp32c3", "CONFIG_ESPTOOLPY_FLASHMODE_QIO=y\nCONFIG_ESPTOOLPY_FLASHMODE=\"dio\""),
        1050);

    sdk::Setup c3 = setup_of("esp32c3", "off");
    const double usual = cycles_for(with_events(Event::misses_16k, 100), c3);
    c3.flash.mhz = 40;
    EXPECT_NEAR(cycles_for(with_events(Event::misses_16k, 100), c3) / usual, 2, 1e-9);
    EXPECT_EQ(cycles_for(with_events(Event::misses_32k, 100), c3), 0);
}

TEST(Prices, RsaTakesThePathOfTheSdk) {
    const auto unit_for = [](const Work& work, const sdk::Setup& setup) {
        return model::Pricing(setup).unit_for(work);
    };
    const Work verifying{.job = {Kind::public_power, {64, 64, 1}}, .calls = 1, .units = 19};
    EXPECT_EQ(unit_for(verifying, setup_of("esp32s3", "on")), "MPI");
    EXPECT_EQ(unit_for(verifying, setup_of("esp32c3", "on")), "");
    EXPECT_EQ(unit_for(verifying, setup_of("esp32s3", "on", {6, 0, 2})), "MPI");
    EXPECT_EQ(unit_for(verifying, setup_of("esp32c3", "on", {6, 0, 2})), "MPI");
    EXPECT_EQ(unit_for(verifying, setup_of("esp32c3", "on", {5, 3, 1})), "MPI");
    EXPECT_EQ(unit_for(verifying, setup_of("esp32c3", "on", {5, 3, 5})), "");

    Work too_long = with_events(Event::instructions, 1000);
    too_long.job = {Kind::public_power, {128, 128, 1}};
    sdk::Setup later = setup_of("esp32c3", "on", {6, 0, 2});
    later.is_work_of_mbedtls4 = true;  // So that only the path differs.
    EXPECT_NEAR(cycles_for(too_long, later) / cycles_for(too_long, setup_of("esp32c3", "on")), 1.8,
                0.05);

    const Work half_of_4096{.job = {Kind::power, {64, 128, 71}}, .calls = 1, .units = 3400};
    EXPECT_EQ(unit_for(half_of_4096, setup_of("esp32c3", "on")), "MPI");
    EXPECT_EQ(unit_for(half_of_4096, setup_of("esp32c3", "on", {5, 5, 3})), "");
    sdk::Setup no_fallback = setup_of("esp32c3", "on", {5, 5, 3});
    no_fallback.mpi_falls_back = false;
    EXPECT_THROW(unit_for(half_of_4096, no_fallback), model::NoEstimate);
}

TEST(Prices, ALongHashGoesByDmaOnEveryChipThatHasIt) {
    const sdk::Setup p4 = setup_of("esp32p4", "on");
    const Work hash{.job = {Kind::sha256, {8}}, .calls = 1, .units = 256};
    EXPECT_THAT(model::Pricing(p4).terms_of({{hash}}), testing::Contains(testing::Key("sha.dma")));
}

TEST(Prices, ALongTransferFillsTheProjectsWindow) {
    sdk::Setup c3 = setup_of("esp32c3", "on");
    const auto heap = [&] {
        return model::estimate_row({{}, {{.job = {Kind::receive, {4}}, .units = 65'536}}},
                                   model::Pricing(c3))
            .heap_peak;
    };
    EXPECT_EQ(heap(), 5 * 1600);
    c3.segments_to_receive = 45;
    EXPECT_EQ(heap(), 46 * 1600);
}

TEST(Prices, OneThatNobodyHasMeasuredWidensTheRangeOrSkipsTheRow) {
    const auto row_for = [](const Work& work, const char* chip) {
        const sdk::Setup setup = setup_of(chip, "on");
        return model::estimate_row({{}, {work}}, model::Pricing(setup));
    };
    const auto width = [](const results::Row& row) {
        const auto [low, high] = row.range.value_or(std::array{1.0, 1.0});
        return high / low;
    };
    const Work point{.job = {Kind::point, {}, 3, true}, .calls = 1};
    const results::Row measured = row_for(point, "esp32c6");
    const results::Row unmeasured = row_for(point, "esp32c5");
    EXPECT_THAT(measured.conditions, ElementsAre());
    EXPECT_THAT(unmeasured.conditions, ElementsAre(testing::Pair("unmeasured", "\"ecc.point\"")));
    EXPECT_GT(width(unmeasured), 1.5 * width(measured));
    EXPECT_THAT(row_for({.job = {Kind::gcm}, .calls = 1}, "esp32s2").reason, HasSubstr("gcm.call"));
}

TEST(Prices, AChipWithNoWifiGetsNoTimeForWhatOnlyWaits) {
    const auto row_for = [](const char* chip, double instructions) {
        const sdk::Setup setup = setup_of(chip, "on");
        const Work answer{.job = {Kind::receive}, .calls = 1};
        return model::estimate_row({{}, {answer, with_events(Event::instructions, instructions)}},
                                   model::Pricing(setup));
    };
    EXPECT_EQ(row_for("esp32c3", 1e3).status, Outcome::ok);
    for (const char* chip : {"esp32h2", "esp32p4"}) {
        EXPECT_EQ(row_for(chip, 1e3).reason, "nobody has measured the network on this chip");
        EXPECT_THAT(row_for(chip, 1e7).conditions,
                    ElementsAre(testing::Pair("unmeasured", HasSubstr("the network"))));
    }
}

// A figure of an S3 that takes `cpi` cycles for each instruction.
Observation figure(const std::string& source, double cpi) {
    Observation seen;
    seen.source = source;
    seen.setup = setup_of("esp32s3", "off");
    seen.load.parts = {{{{}, {with_events(Event::instructions, 160'000)}}}};
    seen.value = cpi * 1e6;
    return seen;
}

PriceList unfitted() {
    return PriceList::parse(slurp(in_project("data/model/prices.txt")));
}

TEST(Fit, FindsAPriceInSpiteOfAWrongSourceAndMovesNoOther) {
    const PriceList fitted = model::fit(
        unfitted(), {figure("a", 1.3), figure("b", 1.3), figure("c", 1.3), figure("wrong", 13)});
    const model::Price& price = fitted.find("core.instruction", results::find_chip("esp32s3"));
    EXPECT_NEAR(price.value, 1.3, 0.05);
    EXPECT_FALSE(price.is_unmeasured());
    EXPECT_TRUE(fitted.find("core.instruction", results::find_chip("esp32")).is_unmeasured());
}

TEST(Fit, LeavesAMeasuredPriceAlone) {
    Observation slow = figure("a", 2);
    slow.setup = setup_of("esp32c3", "off");
    EXPECT_EQ(model::fit(unfitted(), {slow}).find("core.instruction", *slow.setup.chip).value, 1);
}

TEST(Fit, IsCheckedOnlyOnSourcesThatItHasNotSeen) {
    const std::vector observations{figure("a", 0.8), figure("a", 0.8), figure("b", 1.2)};
    for (const auto& [seen, estimate] : model::cross_validate(unfitted(), observations)) {
        EXPECT_NEAR(estimate.value_or(results::Bounded{}).value / 1e6,
                    seen->source == "a" ? 1.2 : 0.8, 0.06);
    }
}

}  // namespace
}  // namespace espbench::test
