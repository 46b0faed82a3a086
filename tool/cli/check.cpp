#include <fmt/format.h>

#include "cli/commands.hpp"
#include "report/advice.hpp"
#include "results/store.hpp"
#include "support/errors.hpp"

namespace espbench::cli {
namespace {

results::ResultFile read_board(const std::string& path) {
    results::ResultFile file = results::load(path);
    if (const auto worth = advice::worth_of(file.run);
        worth == advice::Worth::pc_time || worth == advice::Worth::nothing) {
        throw BadInput(fmt::format(
            "the evidence of '{}' is '{}', and such times are not a chip's. Try --chip.", path,
            name_of(file.run.evidence)));
    }
    return file;
}

// The run's clock, level and accelerators stand in for the sdkconfig's.
sdk::Project project_of(const results::Run& run, sdk::ProjectOptions options) {
    const results::Chip& chip = results::find_chip(run.target);
    std::vector<std::string> units;
    for (const auto& [unit, is_on] : run.accelerators) {
        if (is_on && chip.has(unit)) units.push_back(unit);
    }
    if (!run.accelerators.empty())
        options.accelerators = units.empty() ? "off" : fmt::to_string(fmt::join(units, ","));
    options.cpu_mhz = static_cast<unsigned>(std::clamp(run.cpu_mhz.value_or(0), 0.0, 1e4));
    options.optimization = run.optimization;
    return sdk::Project::open(run.target, options);
}

std::optional<advice::Duty> duty_of(const CheckOptions& options) {
    advice::Duty duty = options.duty;
    if (duty.interval_s == 0) return std::nullopt;
    if (duty.sleep_ma >= duty.idle_ma || duty.idle_ma > duty.active_ma) {
        throw BadInput(
            "the currents should rise from --sleep-ma to --idle-ma to --active-ma. All are in mA: "
            "10 uA is 0.01.");
    }
    duty.round_trip_s = options.round_trip_ms / 1000;
    return duty;
}

advice::Question question_of(const CheckOptions& options) {
    if (options.chips.empty() && options.results.empty())
        throw BadInput("name a chip with --chip, or give a board's own figures with --results.");
    if (options.chain.empty() && options.server.empty())
        throw BadInput(
            "give the server's certificates with --chain, or its address with --server.");
    advice::Question question;
    if (!options.results.empty()) {
        question.board = read_board(options.results);
        question.projects.push_back(project_of(question.board->run, options.project));
    }
    for (const std::string& chip : options.chips)
        question.projects.push_back(sdk::Project::open(chip, options.project));
    if (!options.chain.empty()) question.chain = lab::read_chain(options.chain);
    if (!options.ca.empty()) question.trusted = lab::read_bundle(options.ca);
    if (!options.client_certificate.empty())
        question.client = lab::read_chain(options.client_certificate);
    question.server = options.server;
    question.name = options.name;
    question.heap = options.heap;
    question.duty = duty_of(options);
    return question;
}

}  // namespace

int check(const CheckOptions& options) {
    const advice::Verdict verdict = advice::check(question_of(options));
    fmt::print("{}",
               options.format == "json" ? report::as_json(verdict) : report::as_text(verdict));
    return exit_status(verdict.answer());
}

}  // namespace espbench::cli
