// The method, on workloads whose times are scripted.
#include "suites/storage/passes.hpp"

#include "device/storage/fixture.hpp"

namespace espbench::test {
namespace {

constexpr double kMs = 1e6;

class Scripted final : public suites::Workload {
public:
    // `time_of` takes the number of the pass, with the trials, and that of the operation in it.
    explicit Scripted(std::function<double(std::size_t, std::uint32_t)> time_of, double closing = 0)
        : time_of_(std::move(time_of)), closing_(closing) {}

    Status begin_pass(std::uint32_t operations) override {
        lengths.push_back(operations);
        done_ = 0;
        return {};
    }
    Result<double> operate() override { return time_of_(lengths.size() - 1, done_++); }
    Result<double> end_pass() override { return closing_; }
    Status finish() override { return verdict; }

    Row measure(std::uint32_t most, std::uint32_t step = 1, std::uint32_t samples = 0) {
        return row_of(512, samples, [&](Bench& bench) {
            return measure_in_passes(bench, *this, {limits_of("sdspi", samples), most, step});
        });
    }

    std::vector<std::uint32_t> lengths;
    Status verdict;

private:
    std::function<double(std::size_t, std::uint32_t)> time_of_;
    double closing_;
    std::uint32_t done_ = 0;
};

TEST(Passes, ARareStallIsInTheMeanAndIsTheWorst) {
    Scripted card(
        [](std::size_t pass, std::uint32_t i) { return pass == 10 && i == 7 ? 271 * kMs : kMs; });
    const Row row = card.measure(100'000);
    EXPECT_THAT(card.lengths, ElementsAre(1, 2, 4, 8, 16, 32, 64, 128, 256, 900, 900, 900));
    EXPECT_EQ(row.batch, 900U);
    EXPECT_EQ(row.summary.median, kMs);
    EXPECT_EQ(row.summary.mean, 1.1 * kMs);
    EXPECT_EQ(counter_of(row, "timed"), 2700);
    EXPECT_EQ(counter_of(row, "p99"), kMs);
    EXPECT_EQ(counter_of(row, "worst"), 271 * kMs);

    Scripted early([](std::size_t pass, std::uint32_t) { return pass == 0 ? 90 * kMs : kMs; });
    EXPECT_EQ(counter_of(early.measure(100), "worst"), 90 * kMs);
}

TEST(Passes, TheP99IsTheNearestRankOfAllOperations) {
    for (const std::uint32_t length : {1U, 33U, 34U, 100U, 233U}) {
        const auto time_of = [](std::size_t pass, std::uint32_t i) {
            return static_cast<double>((pass * 1000 + i) * 7919 % 10007 + 1);
        };
        Scripted medium(time_of);
        const Row row = medium.measure(length);
        std::vector<double> times;
        for (std::size_t pass = medium.lengths.size() - 3; pass < medium.lengths.size(); ++pass) {
            for (std::uint32_t i = 0; i < length; ++i) times.push_back(time_of(pass, i));
        }
        std::ranges::sort(times);
        EXPECT_EQ(counter_of(row, "p99"), percentile(times, 99)) << length;
    }
}

TEST(Passes, TheClosingFlushCountsInTheRateAndAsAStall) {
    Scripted cached([](std::size_t, std::uint32_t) { return 1000; }, 10 * kMs);
    const Row row = cached.measure(100);
    EXPECT_EQ(row.summary.mean, 1000 + 10 * kMs / 100);
    EXPECT_EQ(counter_of(row, "worst"), 1000 + 10 * kMs);
}

TEST(Passes, AreWholeStepsAndFewerWhereAStepIsLong) {
    const auto slow = [](std::size_t, std::uint32_t) { return 50 * kMs; };
    Scripted usual(slow);
    EXPECT_EQ(usual.measure(8, 128).summary.count, 1U);
    EXPECT_THAT(usual.lengths, ElementsAre(128, 128));
    EXPECT_EQ(Scripted(slow).measure(8, 128, 4).summary.count, 4U);
    EXPECT_EQ(Scripted(slow).measure(1000, 8).batch, 16U);
}

TEST(Passes, AFailedCheckLeavesNoFigure) {
    Scripted medium([](std::size_t, std::uint32_t) { return kMs; });
    medium.verdict = failure(kChecking, "wrong");
    const Row row = medium.measure(10);
    EXPECT_EQ(row.outcome, Outcome::failed);
    EXPECT_EQ(row.summary.count, 0U);
    EXPECT_TRUE(row.counters.empty());
}

}  // namespace
}  // namespace espbench::test
