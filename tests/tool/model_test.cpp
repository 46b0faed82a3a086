// The model's fit, on figures that are made from known constants.
#include "model/fit.hpp"
#include "support/expect.hpp"

namespace espbench::test {
namespace {

using model::Observation;
using model::Work;

constexpr double kCpi = 1.6;

sdk::Setup setup_of(const char* chip, const char* accelerators) {
    return sdk::Project::open(chip, {.accelerators = accelerators, .cpu_mhz = 160}).setup();
}

Work plain(double instructions) {
    return {.phase = "", .curve = "", .kind = "other", .instructions = instructions};
}

// A figure of a C3 that takes `cpi` cycles for each instruction.
Observation figure(const std::string& source, double cpi) {
    Observation seen;
    seen.source = source;
    seen.setup = setup_of("esp32c3", "off");
    seen.load.work = {plain(160'000)};
    seen.value = cpi * 1e6;
    return seen;
}

TEST(Fit, FindsAConstantInSpiteOfAWrongSource) {
    const model::Model model = model::fit(
        {figure("a", kCpi), figure("b", kCpi), figure("c", kCpi), figure("wrong", 10 * kCpi)});
    const auto estimate = model.estimate({{plain(320'000)}}, 0, setup_of("esp32c3", "off"));
    EXPECT_NEAR(estimate.value / (2 * kCpi * 1e6), 1, 0.06);
}

TEST(Fit, LendsOneCoresSpeedToAnother) {
    const model::Model model = model::fit({figure("a", kCpi)});
    EXPECT_NEAR(model.estimate({{plain(160'000)}}, 0, setup_of("esp32s2", "off")).value / 1e6, kCpi,
                0.05);
}

TEST(Fit, DeclinesAUnitThatNoFigureTouches) {
    const Work hash{"", "", "sha256", 0, 1, 16, 50'000};
    EXPECT_THROW(
        (void)model::fit({figure("a", kCpi)}).estimate({{hash}}, 0, setup_of("esp32c3", "on")),
        model::NoEstimate);
}

TEST(Fit, IsCheckedOnlyOnSourcesThatItHasNotSeen) {
    const std::vector observations{figure("a", kCpi), figure("a", kCpi), figure("b", 2 * kCpi)};
    for (const auto& [seen, estimate] : model::cross_validate(observations)) {
        EXPECT_NEAR(estimate.value_or(results::Bounded{}).value / seen->value,
                    seen->source == "a" ? 2 : 0.5, 0.05);
    }
}

}  // namespace
}  // namespace espbench::test
