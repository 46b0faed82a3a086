// The logic of wired Ethernet, on a scripted driver.
#include "suites/links/wire.hpp"

#include <functional>
#include <map>

#include <fmt/core.h>

#include "device/links/fixture.hpp"
#include "device/scripted_radio.hpp"
#include "lab/lab.hpp"
#include "suites/links/links.hpp"
#include "suites/wifi/wifi.hpp"
#include "support/servers.hpp"

namespace espbench::test::links {
namespace {

constexpr const char* kW5500 = "w5500,sck=6,mosi=7,miso=2,cs=10,int=4";

class ScriptedEthernet final : public Ethernet {
public:
    bool is_emulated() override { return is_in_emulator; }
    Status start(const EthernetSetup& setup) override {
        EXPECT_FALSE(is_up);
        started_at_mhz.push_back(setup.spi_mhz);
        EB_TRY(require(setup.spi_mhz <= fastest_mhz, "starting Ethernet", "no W5500 answers"));
        is_up = true;
        return {};
    }
    void stop() override { EXPECT_TRUE(std::exchange(is_up, false)); }
    Result<EthernetState> state() override {
        EXPECT_TRUE(is_up);
        EthernetState now{has_cable, link_losses, {}, 100, true, 0};
        if (has_cable && has_dhcp) now.own.address = {192, 0, 2, 7};
        // A chip divides 80 MHz by a whole number.
        if (const unsigned mhz = started_at_mhz.back()) now.spi_khz = 80'000 / ((79 + mhz) / mhz);
        return now;
    }
    void pause(std::uint32_t duration_ms) override { paused_ms += duration_ms; }

    bool is_in_emulator = false;
    unsigned fastest_mhz = 80;
    bool has_cable = true;
    bool has_dhcp = true;
    std::uint32_t link_losses = 0;

    bool is_up = false;
    std::vector<unsigned> started_at_mhz;
    std::uint32_t paused_ms = 0;
};

std::function<Status()> wired_operation;

void some_cases(Catalog& catalog) {
    const auto body = [](Bench& bench) { return bench.measure({.operation = wired_operation}); };
    catalog.add(CaseId("crypto.some"), {Role::hash}, Effort::light, body);
    catalog.set_needs(Needs::lab);
    catalog.add(CaseId("tls.some"), Effort::light, body);
}

class Wired : public ::testing::Test {
protected:
    Wired() {
        state_home();
        settings::begin_run();
        set("ethernet", kW5500);
        wired_operation = [] { return Status{}; };
    }

    void visit(CaseVisitor visitor) {
        Catalog catalog(visitor);
        suites::relay_with_wire(catalog, some_cases, wire);
        suites::clock_sweep_cases(catalog, wire);
    }

    Row measure(std::string_view id = "tls.some", std::string_view variant = "") {
        std::optional<Row> row;
        visit([&](const Case& subject) {
            if (subject.id == id && subject.variant == variant) row = run_case(subject);
        });
        return row.value();
    }

    std::map<std::string, unsigned> ordinals_of_variants() {
        std::map<std::string, unsigned> all;
        visit([&](const Case& subject) {
            if (!subject.variant.empty())
                all[fmt::format("{} {}", subject.id, subject.variant)] = subject.ordinal;
        });
        return all;
    }

    ScriptedEthernet driver;
    suites::Wire wire{driver};
};

TEST_F(Wired, ARowSaysWhatItRanOn) {
    set("ethernet-mhz", "30");
    Row row = measure();
    EXPECT_EQ(condition(row, "interface"), "w5500");
    EXPECT_EQ(condition(row, "spi_mhz"), "26.666");
    EXPECT_EQ(condition(row, "line"), "100 Mbit/s full duplex");
    EXPECT_EQ(condition(row, "polled_every_ms"), "");
    EXPECT_TRUE(measure("crypto.some").conditions.empty());

    set("ethernet", "emac,mdc=23,mdio=18,clock-in=0");
    row = measure();
    EXPECT_EQ(condition(row, "interface"), "emac");
    EXPECT_EQ(condition(row, "spi_mhz"), "");

    set("ethernet", "");
    EXPECT_EQ(condition(measure(), "interface"), "");
    EXPECT_FALSE(driver.is_up);
    driver.is_in_emulator = true;
    EXPECT_EQ(condition(measure(), "interface"), "openeth");
}

TEST_F(Wired, AMissingChipIsAskedOnceInARun) {
    driver.fastest_mhz = 0;
    for (int i = 0; i < 3; ++i)
        EXPECT_EQ(verdict(measure()), "failed: starting Ethernet: no W5500 answers");
    EXPECT_EQ(driver.started_at_mhz.size(), 1U);
    EXPECT_EQ(verdict(measure("crypto.some")), "ok");

    driver.fastest_mhz = 80;
    settings::begin_contact_round();
    EXPECT_EQ(verdict(measure()), "ok");
}

TEST_F(Wired, ACableOrAnAddressIsWaitedForOnceAndTakenWhenItComes) {
    driver.has_cable = driver.has_dhcp = false;
    for (int i = 0; i < 3; ++i) EXPECT_THAT(verdict(measure()), HasSubstr("is the cable plugged"));
    EXPECT_EQ(driver.paused_ms, 10'000U);
    driver.has_cable = true;
    for (int i = 0; i < 3; ++i) EXPECT_THAT(verdict(measure()), HasSubstr("address from DHCP"));
    EXPECT_EQ(driver.paused_ms, 55'000U);
    driver.has_dhcp = true;
    EXPECT_EQ(verdict(measure()), "ok");
    EXPECT_EQ(driver.started_at_mhz.size(), 1U);
}

TEST_F(Wired, CtrlCEndsTheWaitForACable) {
    driver.has_cable = false;
    const auto joined = wire.join([]() -> Status { return failure(nullptr, "Ctrl-C"); });
    EXPECT_EQ(error_of(joined), "Ctrl-C");
    EXPECT_EQ(driver.paused_ms, 0U);
}

TEST_F(Wired, ALinkThatDropsSpoilsTheRowEvenIfItComesBack) {
    wired_operation = [&] {
        driver.link_losses = 1;
        return Status{};
    };
    EXPECT_THAT(verdict(measure()), HasSubstr("the link went down during the case"));
    EXPECT_EQ(verdict(measure()), "ok");
}

TEST_F(Wired, AControllerThatFallsSilentIsStartedAnewOnce) {
    EXPECT_EQ(verdict(measure()), "ok");
    wired_operation = []() -> Status { return timed_out("receiving"); };
    for (int i = 0; i < 4; ++i) EXPECT_EQ(measure().outcome, Outcome::failed);
    EXPECT_EQ(driver.started_at_mhz.size(), 2U);
}

TEST_F(Wired, OnlyADriverThatPollsIsStoppedForOtherCases) {
    measure();
    measure("crypto.some");
    EXPECT_TRUE(driver.is_up);
    set("ethernet", "w5500,sck=6,mosi=7,miso=2,cs=10");
    EXPECT_EQ(condition(measure(), "polled_every_ms"), "1");
    measure("crypto.some");
    EXPECT_FALSE(driver.is_up);
}

TEST_F(Wired, SeveralClocksAreVariantsThatKeepTheirOrdinals) {
    set("ethernet-mhz", "20");
    EXPECT_TRUE(ordinals_of_variants().empty());
    set("ethernet-mhz", "20,8");
    const auto first = ordinals_of_variants();
    EXPECT_EQ(first.size(), 8U);
    set("ethernet-mhz", "40,20,30");
    const auto second = ordinals_of_variants();
    for (const char* name :
         {"link.tcp.send/16384 w5500-20mhz", "link.sustained.receive/200000000 w5500-20mhz"})
        EXPECT_EQ(first.at(name), second.at(name));
    set("ethernet", "emac,mdc=23,mdio=18,clock-in=0");
    EXPECT_TRUE(ordinals_of_variants().empty());
}

TEST_F(Wired, AClockThatFailsCostsOnlyItsOwnRows) {
    const lab::Lab lab(shared_pki(), "127.0.0.1", std::nullopt);
    set("lab", fmt::format("127.0.0.1:{}", lab.block()));
    set("ethernet-mhz", "20,8,40");
    driver.fastest_mhz = 30;
    EXPECT_EQ(condition(measure("link.tcp.send/16384", "w5500-8mhz"), "spi_mhz"), "8");
    EXPECT_EQ(condition(measure("link.tcp.receive/16384", "w5500-8mhz"), "spi_mhz"), "8");
    EXPECT_THAT(verdict(measure("link.tcp.send/16384", "w5500-40mhz")), HasSubstr("no W5500"));
    EXPECT_EQ(condition(measure(), "spi_mhz"), "20");
    EXPECT_THAT(driver.started_at_mhz, ElementsAre(8, 40, 20));
}

TEST_F(Wired, ACaseThatJoinsFindsTheClockOfItsVariant) {
    const auto joining = [&](Bench& bench) -> Status {
        EB_TRY(wire.join());
        return bench.measure({.operation = wired_operation});
    };
    const auto body = [&](Bench& bench) { return wire.run(bench, joining, 8); };
    EXPECT_EQ(verdict(run_case({0, "some", "", "", 0, Effort::light, body})), "ok");
    EXPECT_THAT(driver.started_at_mhz, ElementsAre(8));
}

TEST_F(Wired, TheRadioStaysOffAndNoCaseChangesItsOrdinal) {
    ScriptedRadio radio;
    suites::wifi::Station station(radio);
    set("wifi-variants", "all");
    const auto ordinals = [&](bool is_on_wire) {
        std::map<std::string, unsigned> all;
        const auto note = [&](const Case& subject) {
            all[fmt::format("{} {}", subject.id, subject.variant)] = subject.ordinal;
            if (is_on_wire) {
                EXPECT_EQ(verdict(run_case(subject)), "ok");
            }
        };
        Catalog catalog(note);
        suites::wifi::relay_with_radio(catalog, std::array<Suite, 2>{some_cases, some_cases},
                                       &station, is_on_wire);
        return all;
    };
    const auto on_wire = ordinals(true);
    EXPECT_FALSE(radio.is_on);
    EXPECT_EQ(on_wire.size(), 2U);
    for (const auto& [name, ordinal] : on_wire) EXPECT_EQ(ordinals(false).at(name), ordinal);
}

}  // namespace
}  // namespace espbench::test::links
