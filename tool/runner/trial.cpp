#include "runner/trial.hpp"

#include <chrono>
#include <cstring>

#include <fmt/core.h>

#include "emulator/machine.hpp"
#include "support/errors.hpp"
#include "support/os.hpp"
#include "support/strings.hpp"

namespace espbench::runner {

Trial run_trial(std::shared_ptr<const emulator::Image> image, const trial::Plan& plan,
                const TrialInputs& inputs) {
    constexpr std::chrono::seconds kTrialPatience(120);
    emulator::Machine machine(std::move(image));
    auto& stored = machine.settings();
    stored = inputs;
    stored[trial::kPlan].assign(reinterpret_cast<const char*>(&plan), sizeof plan);
    std::string said;
    try {
        said = machine.read(kTrialPatience);
        if (said == "\n") said = machine.read(kTrialPatience);  // A trap's message starts so.
    } catch (const link::DeviceStuck& cause) {
        said = cause.what();
    }
    if (os::interrupted()) throw RunAborted("interrupted");
    Trial outcome;
    const std::string& report = stored[trial::kReport];
    if (!report.empty() && report.size() != sizeof outcome.report)
        throw RunAborted("the trial client is from another build. Run 'make build'");
    if (report.empty()) {
        throw RunAborted(fmt::format("the trial client did not finish ({})",
                                     said.empty() ? "it ran too long" : printable(trim(said))));
    }
    std::memcpy(&outcome.report, report.data(), report.size());
    if (const auto& first = machine.recorder().first()) {
        outcome.full = first->work;
        outcome.heap_kept = first->heap_kept;
    }
    if (const auto& latest = machine.recorder().latest(); latest && outcome.report.resumed)
        outcome.resumed = latest->work;
    return outcome;
}

}  // namespace espbench::runner
