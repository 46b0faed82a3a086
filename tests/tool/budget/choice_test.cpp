#include "advice/check/choice.hpp"

#include <gmock/gmock.h>

#include "made_up_verdict.hpp"

namespace espbench::test {
namespace {

using testing::HasSubstr;

advice::Choice chosen_of(const advice::Verdict& verdict) {
    return advice::choose(verdict).value();
}

TEST(Choice, OneChipLeavesNone) {
    EXPECT_FALSE(advice::choose(verdict_of({chip_that_says_yes("esp32", 100)})));
}

TEST(Choice, GoesByTheHandshakeWithTheAdvice) {
    advice::Verdict verdict =
        verdict_of({chip_that_says_yes("esp32", 1000), chip_that_says_yes("esp32c3", 500),
                    chip_that_says_yes("esp32c6", 560)});
    const advice::Choice close = chosen_of(verdict);
    EXPECT_EQ(close.chip, "esp32c3");
    EXPECT_THAT(close.rivals, testing::ElementsAre("esp32c6"));
    EXPECT_THAT(close.why, HasSubstr("do not separate it from the esp32c6,"));

    verdict.chips[2].advice.with_all = costs_of(97, 0.2);
    const advice::Choice clear = chosen_of(verdict);
    EXPECT_EQ(clear.chip, "esp32c6");
    EXPECT_EQ(clear.by, "handshake");
    EXPECT_THAT(clear.rivals, testing::IsEmpty());
}

// 3.9 s at 100 mA outweigh 4.2 s at 78: with boot and sleep, 407 mAs for each report against 342.
TEST(Choice, GoesByTheBatteryIfThatWasAsked) {
    const advice::Usage usage{.interval_s = 600, .battery_mah = 2000};
    const advice::Choice choice = chosen_of(verdict_of(
        {chip_that_says_yes("esp32", 1200, usage), chip_that_says_yes("esp32c6", 1500, usage)}));
    EXPECT_EQ(choice.chip, "esp32c6");
    EXPECT_EQ(choice.by, "battery");
    EXPECT_THAT(choice.why, HasSubstr("150 days against 120 days"));
}

TEST(Choice, IsOnlyOfChipsThatCanSayYes) {
    advice::Verdict verdict =
        verdict_of({chip_that_says_yes("esp32", 1000), chip_that_says_yes("esp32c3", 100)});
    advice::ChipVerdict& fast = verdict.chips[1];
    fast.answer = advice::Answer::no;
    EXPECT_EQ(chosen_of(verdict).chip, "esp32");

    fast.is_mended = true;
    EXPECT_EQ(chosen_of(verdict).chip, "esp32c3");
    EXPECT_TRUE(chosen_of(verdict).needs_fixes);
    EXPECT_THAT(chosen_of(verdict).why, HasSubstr("only after its fixes"));

    fast.reasons.push_back({advice::Reason::Weight::unknown, "download", "It may fail."});
    EXPECT_EQ(chosen_of(verdict).chip, "esp32");

    fast.is_mended = false;
    fast.answer = verdict.chips[0].answer = advice::Answer::unknown;
    EXPECT_EQ(chosen_of(verdict).chip, "");

    fast.trust = advice::Trust::pem;
    fast.trusts = {{advice::Trust::pem, advice::Answer::yes, {}},
                   {advice::Trust::bundle, advice::Answer::no, {}}};
    EXPECT_THAT(chosen_of(verdict).why, HasSubstr("only with PEM"));
}

TEST(Choice, IsNotMadeAgainstAnUnknownFigure) {
    advice::Verdict verdict =
        verdict_of({chip_that_says_yes("esp32", 1000), chip_that_says_yes("esp32c3", 100)});
    verdict.chips[1].costs.times.full.reset();
    EXPECT_EQ(chosen_of(verdict).chip, "");
    EXPECT_THAT(chosen_of(verdict).why, HasSubstr("unknown on the esp32c3"));
}

}  // namespace
}  // namespace espbench::test
