// Two runs side by side, and the table of them.
#include <sstream>

#include "advice/compare/acceleration.hpp"
#include "results/json.hpp"
#include "support/process.hpp"
#include "tool/compare/weighing.hpp"

namespace espbench::test {
namespace {

using advice::compare::Difference;

TEST(Compare, RefusesTwoUnitsNothingInCommonAndAbsurdFigures) {
    const ResultFile timed = run_with(Evidence::host, {row_with("a.b", {1})});
    const ResultFile counted = run_with(Evidence::emulated, {count({1})});
    const ResultFile other = run_with(Evidence::host, {row_with("c.d", {1})});
    EXPECT_THAT([&] { compare(timed, counted); },
                ThrowsMessage<BadInput>(HasSubstr("instructions")));
    EXPECT_THAT([&] { compare(timed, other); }, ThrowsMessage<BadInput>(HasSubstr("in common")));
    EXPECT_THROW(compare(timed, run_with(Evidence::host, {row_with("a.b", {1e300})})), BadInput);
}

TEST(Compare, PairsTwoLibrariesOnlyIfNeitherRunHasBoth) {
    const ResultFile ours = run_with(Evidence::silicon, {row_with("a.b", {100})});
    ResultFile theirs = run_with(Evidence::published, {row_with("a.b", {50})});
    theirs.rows[0].provider = "wolfssl";
    EXPECT_THAT(table(ours, theirs),
                ContainsRegex("a.b \\[mbedtls -> wolfssl\\].* 0.500 +untested"));
    theirs.rows.push_back(ours.rows[0]);
    const advice::compare::Comparison comparison = compare(ours, theirs);
    EXPECT_EQ(comparison.rows.at(0).change, Change::same);
    EXPECT_EQ(comparison.rows.at(1).change, Change::added);
}

TEST(Compare, ListsWhatDiffersBetweenTheSetUpsFirst) {
    ResultFile before = run_with(Evidence::silicon, {row_with("a.b", {100})});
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
    ResultFile off = run_with(Evidence::silicon, {row_with("crypto.bignum.mul.256", {10})});
    ResultFile on = run_with(Evidence::silicon, {row_with("crypto.bignum.mul.256", {20})});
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
    ResultFile off = run_with(Evidence::silicon, {row_with("a.b", {30})});
    off.run.accelerators = {{"aes", false}};
    off.run.cpu_mhz = 80;
    off.run.optimization = "-Og";
    ResultFile on = off;
    on.run.accelerators = {{"aes", true}};
    ASSERT_THAT(acceleration(compare(off, on)), SizeIs(1));
    for (const auto change : std::initializer_list<void (*)(results::Run&)>{
             [](results::Run& run) { run.cpu_mhz = 240; },
             [](results::Run& run) { run.optimization = "-O2"; },
             [](results::Run& run) { run.evidence = Evidence::estimated; },
             [](results::Run& run) { run.libraries[0].second = "4.1.0"; }}) {
        ResultFile other = on;
        change(other.run);
        EXPECT_THAT(table(off, other),
                    AllOf(HasSubstr("No gain is given"), Not(HasSubstr("Gain from"))));
    }
}

TEST(Compare, ShowsNoChangeWithinTheRangeOfAnEstimate) {
    const auto measured = [](double ns) {
        return run_with(Evidence::silicon, {row_with("a.b", {ns})});
    };
    EXPECT_THAT(table(estimate_of(100), measured(140)),
                AllOf(HasSubstr("0 slower, 1 same"), Not(HasSubstr("median"))));
    EXPECT_THAT(table(estimate_of(100), measured(170)), HasSubstr("1 slower"));
}

TEST(Acceleration, OfEstimatesShowsOnlyWhereTheirRangesPart) {
    const auto estimate = [](double figure, bool is_accelerated) {
        ResultFile file = estimate_of(figure);
        file.run.accelerators = {{"aes", is_accelerated}};
        return file;
    };
    EXPECT_THAT(table(estimate(100, true), estimate(200, false)),
                AllOf(HasSubstr("2.000  no difference is shown"), HasSubstr("a model's gains")));
    EXPECT_THAT(table(estimate(100, true), estimate(300, false)), HasSubstr("hardware wins"));
}

TEST(ComparisonTable, AnotherNegotiatedGroupIsAChange) {
    const ResultFile before = run_with(Evidence::silicon, {row_with("a.b", {1})});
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

}  // namespace
}  // namespace espbench::test
