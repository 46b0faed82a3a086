// Runs from start to file: of one target, of a rack of boards, or of one board in several builds.
// Progress goes to standard error. Bad input throws before a result file is touched.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "results/soak.hpp"
#include "runner/media.hpp"
#include "runner/output_file.hpp"
#include "runner/selection.hpp"
#include "runner/session.hpp"
#include "sdk/flashing.hpp"

namespace espbench::runner {

struct Plan {
    Target target;
    Selection selection;
    std::uint32_t samples = 0;  // 0 for the stopping rule.
    NetworkOptions network;
    MediaOptions media;
    std::string output;  // The file, or the folder for several. Empty for the usual one.
    bool resume = false;
    std::uint32_t soak_s = 0;
};

struct Measured {
    std::string name;              // Which of several it is.
    std::filesystem::path path{};  // Of its file. Empty for a rack's board that never began.
    results::ResultFile file{};
    std::vector<results::Soak> soaks{};
    std::string problem{};     // Why the run ended early or is not saved, and where its rows are.
    bool is_refused = false;   // The problem is bad input.
    std::size_t baseline = 0;  // In a sweep: an earlier run that differs in a single option.

    [[nodiscard]] bool has_failure() const { return !problem.empty() || went_wrong(file); }
};

struct Series {
    std::filesystem::path folder;
    std::vector<Measured> runs{};
};

// Throws BadInput if the target lacks the profile that the plan asks for, or cannot be soaked.
void check_suits(const Plan& plan, const results::Run& run);

// The heart of them all, for a device that answers already. It saves to `output` as it goes.
Measured measure(Session session, Plan plan, OutputFile& output, const std::string& name = "");

// Is shown each result file before any device is opened, and may refuse it by throwing.
using OutputCheck = std::function<void(const std::filesystem::path&)>;

Measured run(const Plan& plan, const OutputCheck& check);
// All the boards at once. One that is lost or refused does not stop the others.
Series run_rack(const Plan& plan, const std::vector<std::string>& ports, const OutputCheck& check);

// Every combination of these is built.
struct Builds {
    std::vector<unsigned> cpu_mhz;
    std::vector<std::string> accelerators;
    std::vector<std::string> profiles;
    std::vector<std::string> sdkconfigs;
};
// It ends at the first run that has a problem.
Series sweep(const Plan& plan, const sdk::BoardOptions& board_options, Builds builds);

}  // namespace espbench::runner
