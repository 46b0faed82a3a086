// Reading, writing and showing result files.
#include <sstream>

#include <nlohmann/json.hpp>

#include "report/formats.hpp"
#include "results/json.hpp"
#include "runner/progress.hpp"
#include "support/process.hpp"
#include "support/property.hpp"

namespace espbench::test {
namespace {

using results::from_json_text;

// Made-up figures in every form that version 1 allows.
std::string sample() {
    return slurp(in_project("tests/data/results-v1.json"));
}

std::string changed(const std::string& from, const std::string& to) {
    std::string text = sample();
    return text.replace(text.find(from), from.size(), to);
}

std::string complaint(const std::string& text) {
    try {
        from_json_text(text);
    } catch (const results::FormatError& error) {
        return error.what();
    }
    return "";
}

std::string table(const std::string& text, report::Detail detail = report::Detail::compact) {
    return report::table(from_json_text(text), detail);
}

TEST(ResultFile, Version1ComesBackWholeWithMembersThatAreNotKnown) {
    for (const std::string& text : {sample(), slurp(in_project("tests/data/released/run.json"))}) {
        auto written = nlohmann::json::parse(results::to_json_text(from_json_text(text)));
        for (auto& row : written["results"]) {
            row.erase("role");
            row.erase("parameters");
        }
        EXPECT_EQ(written, nlohmann::json::parse(text));
    }
}

TEST(ResultFile, AStatedRoleWinsOverTheIdAndALaterReleasesIsKeptButNotUsed) {
    const auto with = [](const std::string& members) {
        return results::row_from_json(results::parse_json(R"({"id":"crypto.hash.md5/64",)" +
                                                          members + R"("status":"failed"})"));
    };
    EXPECT_EQ(with("").traits,
              (results::Traits{.role = Role::hash, .algorithm = "md5", .size = 64}));
    EXPECT_EQ(with(R"("role":"mac","parameters":{"key":"k","size":9},)").traits,
              (results::Traits{.role = Role::mac, .key = "k", .size = 9}));
    for (const std::string members : {R"("role":"telepathy","parameters":{"key":"k"})",
                                      R"("role":"hash","parameters":{"lanes":4})"}) {
        const results::Row row = with(members + ',');
        EXPECT_EQ(row.traits, results::Traits{.size = 64});
        EXPECT_THAT(results::to_json_text(row), HasSubstr(members));
    }
}

TEST(ResultFile, AByteOrderMarkAndCrLfChangeNothing) {
    std::string windows = "\xef\xbb\xbf";
    for (const char character : sample())
        windows += character == '\n' ? "\r\n" : std::string(1, character);
    EXPECT_EQ(table(windows), table(sample()));
}

TEST(ResultFile, ABadOneGetsItsCause) {
    EXPECT_THAT(complaint(sample().substr(0, 300)), HasSubstr("cut short"));
    EXPECT_THAT(complaint("[1]"), HasSubstr("not espbench's results"));
    EXPECT_THAT(complaint(changed("\"version\": 1", "\"version\": 2")), HasSubstr("version is 2"));
    EXPECT_THAT(complaint(changed("\"evidence\"", "\"x\"")), HasSubstr("\"evidence\""));
    EXPECT_THAT(complaint(changed("emulated", "hearsay")),
                HasSubstr("silicon, host, emulated, published or estimated"));
    EXPECT_THAT(complaint(changed(R"("status": "ok")", R"("status": null)")),
                HasSubstr("\"status\""));
    EXPECT_THAT(complaint(changed("\"results\":", R"("results": null, "x":)")),
                HasSubstr("\"results\""));
    EXPECT_THAT(complaint(changed("\"ns\"", "\"us\"")), HasSubstr("should be ns or instructions"));
    EXPECT_THAT(complaint(changed("\"median\": 2000", "\"median\": \"fast\"")),
                HasSubstr("row 2: \"median\": it should be a number"));
    EXPECT_THAT(complaint(changed("\"median\": 2000", "\"x\": 0")),
                HasSubstr("row 2: it is ok, so it needs"));
    EXPECT_THAT(complaint(changed("\"median\": 2000", R"("median": 2000, "range": [3000, 1000])")),
                HasSubstr("in that order"));
    EXPECT_THAT(complaint(std::string(33, '[') + std::string(33, ']')),
                HasSubstr("nested more than 32"));
    EXPECT_THAT(complaint(std::string(32, '[') + std::string(32, ']')), Not(HasSubstr("nested")));
}

RC_GTEST_PROP(ResultFile, DamageGivesAComplaintOrAHarmlessTable, ()) {
    std::string text = sample();
    const auto piece =
        *rc::gen::element<std::string>("", "0", "-", "\"", "[]", "{}", "null", "1e99", "\\u001b");
    text.replace(*rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, text.size())),
                 *rc::gen::inRange<std::size_t>(0, 6), piece);
    if (complaint(text).empty())
        RC_ASSERT(table(text, report::Detail::full).find('\x1b') == std::string::npos);
}

TEST(Table, OpensWithTheTargetAndItsEvidence) {
    EXPECT_THAT(
        table(sample()),
        AllOf(HasSubstr("esp32c3"), HasSubstr("160 MHz"), HasSubstr("emulated: run in an emulator"),
              HasSubstr("ESP-IDF v5.5.5"), HasSubstr("-Og is ESP-IDF's default"),
              HasSubstr("aes on, sha off, ecc absent"), HasSubstr("Incomplete")));
}

TEST(Table, ASweepTakesOneLineAndARowWithNoFigureGivesItsReason) {
    using testing::ContainsRegex;
    const std::string text = table(sample());
    EXPECT_THAT(text, ContainsRegex("\ncrypto.hash.sha256 +640 +~512 +0 +432\n"));
    EXPECT_THAT(text, ContainsRegex("\ncrypto.hash.sha256/1024 \\(psram\\) +4.00 us .* 256 MB/s"));
    EXPECT_THAT(
        text,
        ContainsRegex("seal +skipped +FAILED.*\n +skipped: no 192-bit keys\n +FAILED: \\?\\[31m"));
    EXPECT_THAT(text, HasSubstr("min 1.00 s, max 9.00 s"));
    EXPECT_THAT(text, HasSubstr("5 ok, 1 skipped, 1 failed."));
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) EXPECT_LE(line.size(), 100U) << line;
}

TEST(Table, AProviderThatTheHeadDoesNotNameIsTaggedEvenAlone) {
    results::ResultFile file = from_json_text(sample());
    file.rows.resize(2);
    for (results::Row& row : file.rows) {
        row.provider = "esp-tls";
        row.conditions = {{"clock", "\"esp_timer\""}};
    }
    EXPECT_THAT(report::table(file, report::Detail::compact),
                testing::ContainsRegex("sha256 \\[esp-tls\\][^\n]*\n    clock esp_timer\n"));
}

TEST(Table, InFullEveryRowHasALineAndItsPhases) {
    EXPECT_THAT(table(sample(), report::Detail::full),
                AllOf(HasSubstr("crypto.hash.sha256/64 "), HasSubstr("111 ns*"),
                      HasSubstr("hello 1.50 ms")));
}

TEST(TimeLeft, LearnsEachEffortsDuration) {
    using Seconds = runner::TimeLeft::Seconds;
    const link::CaseEntry light;
    const link::CaseEntry heavy{"", "", "", Effort::heavy};
    runner::TimeLeft left;
    left.expect({light, heavy}, 2);
    EXPECT_EQ(left.estimate(), std::nullopt);
    left.finished(Effort::light, Seconds(1));
    EXPECT_EQ(left.estimate(), Seconds(21));
    left.finished(Effort::heavy, Seconds(3));
    EXPECT_EQ(left.estimate(), Seconds(4));
}

}  // namespace
}  // namespace espbench::test
