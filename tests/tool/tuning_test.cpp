// The choices of `espbench tune`, on made-up costs.
#include "advice/tune/tuning.hpp"

#include <map>

#include <gmock/gmock.h>

#include "report/advice.hpp"
#include "support/process.hpp"

namespace espbench::advice {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using Options = std::vector<std::string>;

// Each option saves its own time, and takes as much heap. Two together save less
// than their sum, so that a combination cannot be worked out.
Cost made_up(const Options& options, const std::string& id) {
    const std::map<std::string, double> savings{{"A", 10},   {"B", 30},     {"B2", 20},
                                                {"TINY", 1}, {"SLOW", -15}, {"UNSAFE", 50}};
    double saved = options.size() > 1 ? -5 : 0;
    for (const std::string& option : options) {
        if (!savings.contains(option)) throw VariantFailed("it does not build");
        saved += savings.at(option);
    }
    return {.ns = id == kHandshake ? 100 - saved : 5, .heap = 100 + saved, .flash = 1};
}

const std::vector<Change> kChanges{
    {.name = "a", .options = {"A"}, .price = "Costs a little."},
    {.name = "b2", .options = {"B2"}, .rivals = "b"},
    {.name = "b", .options = {"B"}, .rivals = "b"},
    {.name = "tiny", .options = {"TINY"}},
    {.name = "slow", .options = {"SLOW"}},
    {.name = "broken", .options = {"BROKEN"}},
    {.name = "unsafe", .options = {"UNSAFE"}, .warning = "No forward secrecy."},
    {.name = "resume", .call = "resume()", .handshake = "another"},
};

std::vector<std::string> names(const std::vector<Trial>& trials) {
    std::vector<std::string> found;
    for (const Trial& trial : trials) found.push_back(trial.change.name);
    return found;
}

TEST(Tuning, RanksOnlyWhatWorksAndHelps) {
    const Tuning tuning = tune(Goal::time, kChanges, made_up);
    EXPECT_THAT(names(tuning.ranked), ElementsAre("resume", "unsafe", "b", "b2", "a"));
    EXPECT_THAT(names(tuning.unhelpful), ElementsAre("tiny", "slow"));
    EXPECT_THAT(names(tuning.failed), ElementsAre("broken"));
    EXPECT_THAT(report::describe(tuning), HasSubstr("broken: it does not build"));
    EXPECT_THAT(report::describe(tuning), HasSubstr("WARNING  No forward secrecy."));
}

TEST(Tuning, MeasuresTheBestSafeSettingsTogether) {
    const Tuning tuning = tune(Goal::time, kChanges, made_up);
    EXPECT_THAT(tuning.combined.change.options, ElementsAre("B", "A"));
    EXPECT_EQ(tuning.combined.handshake.after.ns, 65);
    EXPECT_THAT(
        report::fragment(tuning),
        testing::ContainsRegex("# b: time -30.0 %[^\n]*\nB\n\n# a: [^\n]* Costs a little.\nA\n"));
    EXPECT_THAT(report::fragment(tuning), Not(HasSubstr("B2")));
}

TEST(Tuning, WhatTheComponentMakesPointlessStaysOut) {
    const std::vector<Change> changes{{.name = "tables", .options = {"T"}},
                                      {.name = "level", .options = {"L"}},
                                      {.name = "component", .options = {"C"}, .comes_first = true}};
    const std::map<Options, double> times{
        {{}, 100}, {{"T"}, 70}, {{"C"}, 60}, {{"C", "T"}, 60}, {{"C", "L"}, 30}};
    const Tuning tuning = tune(
        Goal::time, changes,
        [&](const Options& options, const std::string&) { return Cost{times.at(options), 1, 1}; });
    EXPECT_THAT(names(tuning.ranked), ElementsAre("component", "level"));
    EXPECT_THAT(names(tuning.unhelpful), ElementsAre("tables"));
    EXPECT_EQ(tuning.combined.handshake.after.ns, 30);
}

TEST(Tuning, AnotherGoalTurnsTheAdviceRound) {
    EXPECT_THAT(tune(Goal::heap, kChanges, made_up).combined.change.options, ElementsAre("SLOW"));
}

// Every option helps every goal, and the smallest records most.
Cost all_help(const Options& options, const std::string& /*id*/) {
    double cost = 1000;
    for (const std::string& option : options) cost *= option.ends_with("=2048") ? 0.5 : 0.9;
    return {cost, cost, cost};
}

TEST(Tuning, NothingThatCanBreakAProductEntersAFragmentUnasked) {
    for (const Goal goal : {Goal::time, Goal::heap, Goal::flash}) {
        const Tuning tuning = tune(goal, known_changes(), all_help);
        EXPECT_THAT(tuning.combined.change.options, Not(testing::IsEmpty()));
        EXPECT_THAT(report::fragment(tuning),
                    Not(testing::ContainsRegex("\nCONFIG_[A-Z0-9_]*(CONTENT_LEN|CLIENT_ONLY|=n)")));
    }
}

TEST(Tuning, WhatIsLeftOutIsOfferedWithItsGainAndPrice) {
    const Tuning tuning = tune(Goal::heap, known_changes(), all_help);
    for (const std::string& text : {report::describe(tuning), report::fragment(tuning)}) {
        EXPECT_THAT(text,
                    testing::AllOf(HasSubstr("2048 bytes (peak heap -50.0 %)"),
                                   HasSubstr("incoming-2k."), HasSubstr("The connection fails"),
                                   HasSubstr("existing"), HasSubstr("menuconfig")));
    }
}

TEST(Tuning, AConsentLetsInOnlyWhatItNames) {
    const Tuning tuning = tune(Goal::heap, known_changes(), all_help, {"incoming-4k"});
    EXPECT_THAT(tuning.combined.change.options,
                testing::Contains(HasSubstr("CONTENT_LEN")).Times(1));
    EXPECT_THAT(report::fragment(tuning), HasSubstr("\nCONFIG_MBEDTLS_SSL_IN_CONTENT_LEN=4096\n"));
    EXPECT_THAT(report::fragment(tuning), HasSubstr("incoming-2k"));
    EXPECT_THAT(report::fragment(tune(Goal::heap, known_changes(), all_help, {"incoming-2k"})),
                Not(HasSubstr("incoming-4k")));
}

TEST(Tuning, OnlyItsOwnFragmentIsReplaced) {
    const std::string own =
        report::fragment(tune(Goal::flash, known_changes(), all_help, known_consents()));
    EXPECT_TRUE(report::may_replace(own));
    EXPECT_FALSE(report::may_replace(own + "CONFIG_FREERTOS_HZ=1000\n"));
    EXPECT_FALSE(report::may_replace(own + "# CONFIG_BT_ENABLED is not set\n"));
}

TEST(Tuning, EveryOptionIsOneThatProfilesAreNamedBy) {
    const std::string stock = test::slurp(test::in_project("firmware/sdkconfig.stock"));
    for (const Change& change : known_changes()) {
        for (const std::string& option : change.options) {
            EXPECT_THAT(stock, HasSubstr('\n' + option.substr(0, option.find('=') + 1)));
            EXPECT_THAT(stock, Not(HasSubstr(option + '\n')));
        }
    }
}

}  // namespace
}  // namespace espbench::advice
