// What the device's cases say that they are, and that the tool needs nothing else of them.
#include <random>
#include <set>

#include "advice/findings/findings.hpp"
#include "link/device.hpp"
#include "model/counts.hpp"
#include "results/cases.hpp"
#include "support/rows.hpp"
#include "support/topics.hpp"

namespace espbench::test {
namespace {

using advice::findings::Conclusions;

std::vector<link::CaseEntry> cases_of_mbedtls() {
    state_home();
    std::vector<link::CaseEntry> cases = link::Device(link::start_host_device()).cases();
    std::erase_if(cases, [](const link::CaseEntry& entry) {
        return entry.provider != "mbedtls" && entry.provider != kPlatformProvider;
    });
    return cases;
}

// Any figures, under names that say nothing.
results::ResultFile nameless_run(const std::vector<link::CaseEntry>& cases, unsigned seed) {
    std::mt19937 random(seed);
    results::ResultFile file;
    file.run.target = "esp32";
    file.run.evidence = Evidence::silicon;
    file.run.accelerators = {{"sha", true}};
    for (const link::CaseEntry& entry : cases) {
        results::Row& row = file.rows.emplace_back(results::row_for(entry, Outcome::ok));
        row.id = "case" + std::to_string(file.rows.size());
        if (entry.traits.payload() != 0)
            row.id = "sweep" + entry.traits.algorithm + '/' + std::to_string(entry.traits.size);
        row.median = std::exp2(random() % 34);
        row.p95 = 2 * *row.median;
        row.n = 20;
        row.heap_peak = 1000;
    }
    return file;
}

std::vector<advice::findings::Ground> grounds_of(const Conclusions& conclusions) {
    std::vector<advice::findings::Ground> all;
    for (const auto& topic : topics_of(conclusions)) {
        for (const auto& finding : topic.findings)
            all.insert(all.end(), finding.grounds.begin(), finding.grounds.end());
    }
    return all;
}

TEST(Traits, EachCaseStatesARoleAndNoTwoAreAlike) {
    std::set<results::Traits> seen;
    for (const link::CaseEntry& entry : cases_of_mbedtls()) {
        EXPECT_EQ(entry.traits.role == Role::unstated, entry.id == "harness.empty") << entry.id;
        EXPECT_TRUE(seen.insert(entry.traits).second) << entry.id;
    }
    EXPECT_GT(seen.size(), 400U);
}

TEST(Traits, TheRowsOfAnEarlierReleaseGetWhatTheirCasesNowDeclare) {
    const std::vector<link::CaseEntry> cases = cases_of_mbedtls();
    const results::ResultFile released = results::load(in_project("tests/data/released/run.json"));
    ASSERT_GT(released.rows.size(), 400U);
    for (const results::Row& row : released.rows) {
        const auto entry = std::ranges::find(cases, row.id, &link::CaseEntry::id);
        ASSERT_NE(entry, cases.end()) << row.id;
        EXPECT_EQ(row.traits, entry->traits) << row.id;
    }
}

// The tool would fill in from its id what a built-in case leaves out, so the device is asked
// itself.
TEST(Traits, TheDeviceWritesThemInEachRowEvenASkippedOne) {
    state_home();
    const Finished console =
        run({built("espbench-device")},
            "set samples 1\nrun crypto.mac.cmac-aes128/64 wifi.wake.full\nexport json\n");
    EXPECT_THAT(
        console.out,
        AllOf(
            HasSubstr(
                R"("role":"mac","parameters":{"algorithm":"cmac-aes128","size":64},"status":"ok")"),
            HasSubstr(R"("role":"wake","parameters":{"mode":"full"},"status":"skipped")")));
}

TEST(Traits, EveryFindingReachesEachOfItsOptionsWithNoHelpFromIds) {
    const std::vector<link::CaseEntry> cases = cases_of_mbedtls();
    std::set<std::string> topics;
    for (unsigned seed = 0; seed < 12; ++seed) {
        const Conclusions conclusions =
            advice::findings::conclude({{"", nameless_run(cases, seed)}}, {});
        for (const auto& topic : topics_of(conclusions)) topics.insert(topic.title);
        for (const auto& ground : grounds_of(conclusions))
            EXPECT_THAT(in_words(ground), Not(HasSubstr("No figure for")));
        EXPECT_TRUE(conclusions.recommendation);
        // All but the parts of a handshake, which these rows lack.
        EXPECT_EQ(conclusions.overview.lines.size(), 11U);
    }
    EXPECT_EQ(topics.size(), 19U) << testing::PrintToString(topics);
}

TEST(Traits, EachOfALoggersCasesExists) {
    EXPECT_EQ(std::ranges::count_if(cases_of_mbedtls(), results::cases::is_a_loggers,
                                    &link::CaseEntry::traits),
              std::ssize(results::cases::of_a_logger()));
}

TEST(Traits, TheModelHasARowForEachCaseButThoseOfTheRadioAndOfStorage) {
    const model::Counted counts = model::shipped_counts("-O2", false);
    for (const link::CaseEntry& entry : cases_of_mbedtls()) {
        EXPECT_EQ(std::ranges::count(counts.rows, entry.traits,
                                     [](const auto& each) { return each.row.traits; }) != 0,
                  !has(entry.needs, Needs::radio) && entry.effort != Effort::on_request)
            << entry.id;
    }
}

}  // namespace
}  // namespace espbench::test
