#include "model/virtual_run.hpp"

#include <algorithm>
#include <ctime>
#include <map>
#include <memory>
#include <optional>

#include <fmt/format.h>

#include "core/wall_time.hpp"
#include "model/builds.hpp"
#include "model/estimates.hpp"
#include "model/left_out.hpp"
#include "runner/recording.hpp"
#include "sdk/own_program.hpp"
#include "sdk/rv32_image.hpp"
#include "support/strings.hpp"

namespace espbench::model {
namespace {

namespace fs = std::filesystem;
using Lines = std::vector<std::string>;

std::vector<sdk::Project> open_projects(const std::vector<std::string>& chips,
                                        const sdk::ProjectOptions& options) {
    std::vector<sdk::Project> projects;
    for (const std::string& name : chips) {
        const results::Chip& chip = results::find_chip(name);
        if (std::ranges::none_of(projects,
                                 [&](const auto& other) { return &other.chip() == &chip; }))
            projects.push_back(sdk::Project::open(name, options));
    }
    return projects;
}

// It then has its own settings, whatever the project's are.
bool is_built_already(const runner::Plan& plan) {
    return !plan.target.program.empty() && !sdk::is_project(plan.target.program);
}

// Only a profile's image has the optional libraries.
fs::path image_for(const Lines& build, const runner::Plan& plan) {
    if (is_built_already(plan)) return plan.target.program;
    if (!plan.target.program.empty()) return sdk::build_for_rv32(plan.target.program, build);
    if (!runner::asks_for_optional_library(plan.selection)) return sdk::image_with(build);
    if (!build.empty() && !std::ranges::is_permutation(build, sdk::tuned_lines())) {
        throw BadInput(fmt::format(
            "the optional libraries are built in the stock and tuned profiles alone, and this is "
            "{}. Try without --provider.",
            fmt::join(build, ", ")));
    }
    return sdk::Rv32Image::of_profile(build.empty() ? "stock" : "tuned").file();
}

Lines build_for(const sdk::Project& project, const runner::Plan& plan) {
    if (is_built_already(plan)) return {};
    return plan.network.server.address.empty() ? build_options(project)
                                               : build_options_with_offer(project);
}

// Of the cases that any of the projects with this build can run.
runner::Recording record_for(const Lines& build, const std::vector<const sdk::Project*>& projects,
                             const runner::Plan& plan, runner::Preparation& preparation) {
    const auto choose = [&](const results::Run& image, std::vector<link::CaseEntry> offered) {
        if (is_built_already(plan)) runner::check_suits(plan, image);
        return select(plan.selection, std::move(offered));
    };
    const auto excuse = [&](const link::CaseEntry& entry) {
        const auto can_run = [&](const sdk::Project* each) {
            return why_left_out(entry, *each).empty();
        };
        return std::ranges::any_of(projects, can_run) ? "" : why_left_out(entry, *projects.front());
    };
    return runner::record(image_for(build, plan), preparation, choose, excuse);
}

// Returns the run's problem, if it has one.
std::string save(const results::ResultFile& file, const runner::Recording& recording,
                 runner::OutputFile& output) {
    output.save(file);
    if (!output.problem().empty()) return "These rows are not saved: " + output.problem();
    if (recording.problem.empty()) return "";
    return fmt::format("{}The {} finished rows are in {}.", recording.problem, file.rows.size(),
                       output.path().string());
}

}  // namespace

runner::Series run_on_chips(const runner::Plan& plan, const std::vector<std::string>& chips,
                            sdk::ProjectOptions options, const runner::OutputCheck& check) {
    options.profile = plan.target.profile;
    const std::vector<sdk::Project> projects = open_projects(chips, options);
    std::map<Lines, std::vector<const sdk::Project*>> builds;
    for (const sdk::Project& project : projects)
        builds[build_for(project, plan)].push_back(&project);

    std::unique_ptr<runner::OutputFile> lone;
    std::optional<runner::OutputFolder> folder;
    if (projects.size() > 1) {
        folder.emplace(plan.output, "last-chips");
    } else {
        lone.reset(new auto(runner::output_file(plan.output, false)));
    }
    const auto output_for = [&](const sdk::Project& project) -> runner::OutputFile& {
        return lone ? *lone : folder->file_for(std::string(project.chip().name));
    };
    for (const sdk::Project& project : projects) check(output_for(project).path());

    runner::Preparation preparation(plan.network);
    const std::string started(format_utc(std::time(nullptr)).view());
    std::map<Lines, runner::Recording> recordings;
    for (const auto& [build, sharers] : builds)
        recordings[build] = record_for(build, sharers, plan, preparation);

    runner::Series series{folder ? folder->path() : fs::path()};
    for (const sdk::Project& project : projects) {
        const runner::Recording& recording = recordings.at(build_for(project, plan));
        results::ResultFile file = estimate_recording(project, recording.run, recording.rows);
        file.run.started = started;
        if (is_built_already(plan) && !options.sdkconfig.empty()) {
            file.run.notes.emplace_back(
                "The program's optimisation level and Mbed TLS are its own, and not the "
                "sdkconfig's.");
        }
        runner::OutputFile& output = output_for(project);
        series.runs.push_back({.name = folder ? std::string(project.chip().name) : "",
                               .path = output.path(),
                               .file = file,
                               .problem = save(file, recording, output)});
    }
    return series;
}

}  // namespace espbench::model
