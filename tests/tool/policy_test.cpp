// The rules that the findings, the gate and `check` share.
#include "advice/policy.hpp"

#include "advice/compare/gate.hpp"
#include "support/expect.hpp"
#include "support/made_up_runs.hpp"

namespace espbench::test {
namespace {

TEST(Policy, OnlyAChipOrItsModelTellsAChipsTime) {
    for (const auto& [evidence, target, tells] : {std::tuple{Evidence::silicon, "esp32", true},
                                                  {Evidence::estimated, "esp32", true},
                                                  {Evidence::published, "esp32", true},
                                                  {Evidence::published, "unknown", false},
                                                  {Evidence::emulated, "esp32", false},
                                                  {Evidence::host, "linux", false}}) {
        results::Run run;
        run.evidence = evidence;
        run.target = target;
        EXPECT_EQ(tells_a_chips_time(advice::worth_of(run)), tells) << name_of(evidence);
        EXPECT_FALSE(tells_a_chips_time(advice::worth_of(run, Unit::instructions)));
    }
}

TEST(Policy, AWinnerAndTheGateAgreeOnWhatIsNoiseInACountWithAPeer) {
    for (const auto& [count, differs] : {std::pair{1029.0, false}, {1032.0, true}}) {
        auto before = run_with(Evidence::emulated, {row_with("a", {1000}, Unit::instructions)});
        auto after = run_with(Evidence::emulated, {row_with("a", {count}, Unit::instructions)});
        before.rows[0].conditions = after.rows[0].conditions = {{"exact", "false"}};
        const std::array<advice::Entrant, 2> both{
            {{&before.run, before.rows.data()}, {&after.run, after.rows.data()}}};
        EXPECT_EQ(advice::winner_of(both) != nullptr, differs);
        EXPECT_EQ(advice::compare::compare(before, after).rows[0].change ==
                      advice::compare::Change::slower,
                  differs);
    }
}

TEST(Policy, TheWatchdogsRiskRisesWithTheStepAndWithTheWhole) {
    using enum advice::WatchdogRisk;
    const auto risk = [](double step, double whole, double doubt = 0) {
        return advice::watchdog_risk(results::within(step, doubt), results::within(whole, doubt),
                                     10);
    };
    EXPECT_EQ(risk(4.9, 10), none);
    EXPECT_EQ(risk(5, 10), long_step);
    EXPECT_EQ(risk(4, 4, 0.25), long_step);
    EXPECT_EQ(risk(1, 9, 0.25), steps_add_up);
    EXPECT_EQ(risk(10.1, 10.1), outlasts);
}

}  // namespace
}  // namespace espbench::test
