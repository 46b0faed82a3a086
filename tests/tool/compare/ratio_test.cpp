// The interval of one cost over another.
#include "support/property.hpp"
#include "tool/compare/weighing.hpp"

namespace espbench::test {
namespace {

TEST(RankInterval, FollowsMannAndWhitneysTable) {
    // Each sample's ratios lie apart from the next one's, so a ratio's rank can be read off it.
    const auto low_rank = [](std::size_t size) {
        std::vector<double> numerators(size);
        std::vector<double> denominators(size);
        std::vector<double> ratios;
        for (std::size_t i = 0; i < size; ++i) {
            numerators[i] = static_cast<double>(i + 1);
            denominators[i] = 1 + static_cast<double>(i) / 1e4;
        }
        for (const double above : numerators) {
            for (const double below : denominators) ratios.push_back(above / below);
        }
        const Interval interval = advice::compare::rank_interval(numerators, denominators);
        const auto below =
            std::ranges::count_if(ratios, [&](double r) { return r < interval.low; });
        EXPECT_EQ(below,
                  std::ranges::count_if(ratios, [&](double r) { return r > interval.high; }));
        return below;
    };
    // The critical values of U, two-sided at 5 %.
    EXPECT_EQ(low_rank(3), 0);
    EXPECT_EQ(low_rank(5), 2);
    EXPECT_EQ(low_rank(11), 30);
    EXPECT_EQ(low_rank(20), 127);
    EXPECT_THAT(low_rank(30), testing::AnyOf(316, 317));  // By the normal approximation.
}

TEST(RankInterval, HoldsTheTrueRatioNineteenTimesInTwenty) {
    std::mt19937 random(1);
    const auto skewed = [&](std::size_t size, double scale) {
        std::vector<double> samples(size);
        for (double& sample : samples)
            sample = scale / (0.1 + static_cast<double>(random()) / 0x1p32);
        return samples;
    };
    int held = 0;
    for (int trial = 0; trial < 1000; ++trial) {
        const std::vector<double> numerators = skewed(11, 1.3);
        const Interval interval = advice::compare::rank_interval(numerators, skewed(15, 1));
        held += interval.low <= 1.3 && 1.3 <= interval.high ? 1 : 0;
    }
    EXPECT_THAT(held, AllOf(testing::Ge(935), testing::Le(975)));
}

RC_GTEST_PROP(Compare, SwappingTheRunsInvertsEachRatioAndItsInterval, ()) {
    const auto any_row = [] {
        const auto samples =
            *rc::gen::nonEmpty(rc::gen::container<std::vector<int>>(rc::gen::inRange(1, 1000)));
        return row_with("a.b", {samples.begin(), samples.end()});
    };
    const Row one = any_row();
    const Row other = any_row();
    const advice::compare::Ratio forth = advice::compare::ratio_of(one, other);
    const advice::compare::Ratio back = advice::compare::ratio_of(other, one);
    RC_ASSERT(forth.interval.low <= forth.value && forth.value <= forth.interval.high);
    RC_ASSERT(std::abs(forth.value * back.value - 1) < 1e-9);
    RC_ASSERT(std::abs(forth.interval.low * back.interval.high - 1) < 1e-9);
    RC_ASSERT(failures(one, one, 0).empty());
}

}  // namespace
}  // namespace espbench::test
