// What each format of the report shows. tests/system gives them to the programs that read them.
#include "report/formats.hpp"

#include <algorithm>

#include "report/grid.hpp"
#include "support/errors.hpp"
#include "support/expect.hpp"
#include "support/made_up.hpp"

namespace espbench::test {
namespace {

using report::Report;
using results::ResultFile;
using testing::ContainsRegex;

Report of(const ResultFile& file) {
    return {{{"", file}}, {}};
}

std::string text(const ResultFile& file) {
    return report::text(of(file), report::Detail::compact);
}

std::vector<std::string> every_format(const ResultFile& file) {
    const Report one = of(file);
    return {text(file),         report::markdown(one), report::csv(one),
            report::junit(one), report::gbench(file),  report::html(one)};
}

ResultFile with_rivals() {
    ResultFile file =
        made_up_run({{"crypto.clear", 300}, {"crypto.close", 100}, {"crypto.alone", 1}});
    file.rows.push_back(made_up_row("crypto.clear", 200, "wolfssl"));
    file.rows.push_back(made_up_row("crypto.close", 103, "wolfssl"));
    return file;
}

bool has_winner(const Report& shown) {
    return std::ranges::any_of(report::side_by_side(shown.own()).lines.at(0).cells,
                               &results::Cell::is_winner);
}

TEST(Formats, EachNamesTheEvidenceAndGivesTheReasonForARowWithNoFigure) {
    ResultFile file = made_up_run({{"crypto.a", 1}, {"crypto.b", 1}}, Evidence::emulated);
    file.rows.back().status = Outcome::skipped;
    file.rows.back().reason = "no such unit";
    for (const std::string& output : every_format(file))
        EXPECT_THAT(output, AllOf(HasSubstr("emulated"), HasSubstr("no such unit")));
}

TEST(Formats, AnEstimateComesWithItsRangeEvenInASweep) {
    ResultFile file =
        made_up_run({{"crypto.a/64", 150}, {"crypto.a/1024", 900}}, Evidence::estimated);
    for (results::Row& row : file.rows) row.range = {111, 999};
    for (const std::string& output : every_format(file))
        EXPECT_THAT(output, ContainsRegex("range 111 ns to 999 ns|,111,999,"));
    EXPECT_THAT(report::markdown({{{"a", file}, {"b", file}}, {}}),
                HasSubstr("| crypto.a/64 | 150 ns (111 ns to 999 ns) | 150 ns ("));
}

TEST(Formats, AnEstimateIsNeitherAMedianNorATimeThatElapsed) {
    ResultFile file =
        made_up_run({{"crypto.a", 150}, {"b/64", 1}, {"b/1024", 1}}, Evidence::estimated);
    file.rows[0].range = {111, 999};
    file.rows[1].status = file.rows[2].status = Outcome::skipped;
    EXPECT_THAT(text(file),
                ContainsRegex("estimate .*\ncrypto.a +150 ns +range 111 ns to 999 ns "));
    for (const std::string& output : {text(file), report::junit(of(file))})
        EXPECT_THAT(output, Not(ContainsRegex("median|p95|time=")));
    EXPECT_THAT(report::markdown(of(file)), HasSubstr("| Case | Estimate |"));
}

TEST(GoogleBenchmark, ComputingVariesWithTheSamples) {
    ResultFile file = made_up_run({{"tls.a", 100}});
    file.rows[0].samples = {80, 100, 120};
    file.rows[0].counters = {{"computing", 50}};
    EXPECT_THAT(report::gbench(file), ContainsRegex(R"("cpu_time":40.0.*"cpu_time":60.0)"));
}

TEST(Formats, CountsAreNeverWrittenAsTimes) {
    ResultFile file = made_up_run({{"crypto.a", 2e6}}, Evidence::emulated);
    EXPECT_THAT(text(file), HasSubstr("An emulator's times mean nothing"));
    file.rows.front().unit = Unit::instructions;
    EXPECT_THAT(text(file), HasSubstr("Costs are instructions"));
    EXPECT_THAT(report::junit(of(file)),
                AllOf(HasSubstr("2.00 M instructions"), Not(HasSubstr("time="))));
    EXPECT_THROW(report::gbench(file), BadInput);
}

TEST(Formats, NoControlCharacterOfAFileGetsThrough) {
    const ResultFile file = run_full_of_markup();
    for (const std::string& output : every_format(file)) {
        EXPECT_EQ(output.find('\x1b'), std::string::npos);
        EXPECT_EQ(output.find("\n# ?"), std::string::npos);
    }
    EXPECT_THAT(text(file), Not(HasSubstr("\xc2\x9b")));
}

TEST(Markdown, MarkupOfAFileIsEscaped) {
    const std::string output = report::markdown(of(run_full_of_markup()));
    EXPECT_THAT(output, HasSubstr(R"(\&amp;{{title}}\|\[a\](b)\`)"));
    EXPECT_THAT(output, Not(ContainsRegex(R"([^\][<`&[])")));
}

TEST(SideBySide, MarksTheWinnerOnlyBeyondNoise) {
    EXPECT_THAT(text(with_rivals()),
                ContainsRegex("mbedtls \\(silicon\\) +wolfssl \\(silicon\\)\n"
                              "crypto.clear +300 ns +> 200 ns\ncrypto.close +100 ns +103 ns\n>"));
    EXPECT_THAT(
        report::markdown(of(with_rivals())),
        HasSubstr("| crypto.clear | 300 ns | **200 ns** |\n| crypto.close | 100 ns | 103 ns |"));
    EXPECT_THAT(report::html(of(with_rivals())),
                AllOf(HasSubstr("<mark>200 ns</mark>"), Not(HasSubstr("<mark>100 ns"))));
}

TEST(SideBySide, FiguresOfDifferentKindsOrAnEmulatorsTimesHaveNoWinner) {
    const auto runs = [](Evidence first, Evidence second) {
        return Report{
            {{"a", made_up_run({{"x", 1}}, first)}, {"b", made_up_run({{"x", 9}}, second)}}, {}};
    };
    EXPECT_TRUE(has_winner(runs(Evidence::silicon, Evidence::silicon)));
    EXPECT_FALSE(has_winner(runs(Evidence::host, Evidence::silicon)));
    EXPECT_FALSE(has_winner(runs(Evidence::emulated, Evidence::emulated)));
    Report units = runs(Evidence::silicon, Evidence::silicon);
    units.runs.front().file.rows.front().unit = Unit::instructions;
    EXPECT_FALSE(has_winner(units));
}

TEST(Published, ACaseHasTheRunsFigureAndThenEachSources) {
    Report shown = of(made_up_run({{"crypto.a", 100}, {"crypto.b", 100}}, Evidence::host));
    ResultFile theirs = made_up_run({{"crypto.a", 5000}}, Evidence::published);
    theirs.run.source = "a paper";
    theirs.rows.front().conditions = {{"differs", "\"another key\""}};
    shown.published.push_back({"P1", theirs});
    EXPECT_THAT(
        report::text(shown, report::Detail::compact),
        AllOf(ContainsRegex("\ncrypto.a\n[^\n]* host +100 ns[^\n]*\n +P1: [^\n]* published +5.00 us"
                            "[^\n]*\n +differs: another key\n\nSources"),
              HasSubstr("a paper")));
}

}  // namespace
}  // namespace espbench::test
