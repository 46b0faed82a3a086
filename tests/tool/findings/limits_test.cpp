// The watchdog, and cases that the scheduler disturbs.
#include "tool/findings/said.hpp"

namespace espbench::test {
namespace {

TEST(Findings, TheWatchdogCountsComputingAndNotWaiting) {
    ResultFile file = made_up_run({{"crypto.rsa.4096.sign", 6000 * kMs},
                                   {"crypto.rsa.2048.sign", 2000 * kMs},
                                   {"wifi.scan.passive", 9000 * kMs},
                                   {kEcdsaHandshake, 9000 * kMs}});
    file.rows.back().counters = {{"longest_step", 3000 * kMs}};
    EXPECT_THAT(
        said(file, "Watchdog"),
        AllOf(HasSubstr("half of it in 2 cases, and one step outlasts it in 1."),
              HasSubstr(
                  "crypto.rsa.4096.sign 6.00 s (1.20x), tls.handshake.tls12.p256.full 3.00 s.")));
    file.run.evidence = Evidence::emulated;
    EXPECT_EQ(said(file, "Watchdog"), "");
}

TEST(Findings, TheWatchdogHeedsAnEstimatesWholeRange) {
    const auto at = [](double ms) {
        return said(estimated({{"crypto.rsa.4096.sign", ms * kMs}}), "Watchdog");
    };
    EXPECT_EQ(at(1600), "");
    EXPECT_THAT(at(2000), HasSubstr("may take over half of it in 1 case."));
    EXPECT_THAT(at(6000), HasSubstr("and one step probably outlasts it in 1."));
}

TEST(Findings, TheWatchdogHeedsAUsersCryptoCaseThatStatesNoRole) {
    EXPECT_THAT(said(made_up_run({{"crypto.ascon.seal", 6000 * kMs}}), "Watchdog"),
                HasSubstr("outlasts it in 1"));
}

TEST(Findings, TheWatchdogHeedsShortStepsThatAddUp) {
    ResultFile file = made_up_run({{kEcdsaHandshake, 9000 * kMs}});
    file.rows[0].counters = {{"longest_step", 2000 * kMs}, {"computing", 4900 * kMs}};
    EXPECT_EQ(said(file, "Watchdog"), "");
    file.rows[0].counters.back().second = 5100 * kMs;
    EXPECT_THAT(said(file, "Watchdog"), HasSubstr("in 1 case."));
}

TEST(Findings, ADisturbedCaseNeedsEnoughSamplesForAP95) {
    ResultFile file = made_up_run({{"crypto.a", 100},
                                   {"crypto.few", 100},
                                   {"crypto.keygen.rsa2048", 100},
                                   {"crypto.calm", 290}});
    for (Row& row : file.rows) {
        row.p95 = 300;
        row.n = row.id == "crypto.few" ? 19 : 20;
    }
    EXPECT_THAT(
        said(file, "Scheduling"),
        AllOf(HasSubstr("in 1 case."), HasSubstr("crypto.a 300 ns against 100 ns (3.00x)")));
}

}  // namespace
}  // namespace espbench::test
