#include <fmt/format.h>

#include "advice/check/choice.hpp"
#include "advice/check/sdk_bundle.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "report/advice.hpp"
#include "results/store.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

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

std::vector<sdk::Project> projects_of(const CheckOptions& options) {
    std::vector<std::string> chips = options.chips;
    if (chips.empty() && !options.project.sdkconfig.empty()) {
        if (const auto named = sdk::chip_of(options.project.sdkconfig)) chips = {*named};
    }
    if (chips.empty())
        throw BadInput("name a chip with --chip, or give a board's own figures with --results.");
    std::vector<sdk::Project> projects;
    projects.reserve(chips.size());
    for (const std::string& chip : chips) {
        sdk::Project project = sdk::Project::open(chip, options.project);
        const auto is_same = [&](const sdk::Project& other) {
            return &other.chip() == &project.chip();
        };
        if (std::ranges::none_of(projects, is_same)) projects.push_back(std::move(project));
    }
    return projects;
}

void check_names(const lab::Greeting& greeting) {
    constexpr std::size_t kLongestName = 255;
    constexpr std::size_t kMostProtocols = 16;
    const auto is_bad = [](const std::string& name) {
        return name.empty() || name.size() > kLongestName;
    };
    if (greeting.name.size() > kLongestName) throw BadInput("--name has at most 255 bytes.");
    if (greeting.protocols.size() > kMostProtocols ||
        std::ranges::any_of(greeting.protocols, is_bad))
        throw BadInput("--alpn takes up to 16 protocols, each of 1 to 255 bytes.");
}

advice::Connection connection_of(const CheckOptions& options, const sdk::Project& project) {
    using advice::KeyPlace;
    using advice::PinnedVersion;
    check_names(options.greeting);
    advice::Connection connection{.greeting = options.greeting,
                                  .key_place = options.key_in == "ds"      ? KeyPlace::ds
                                               : options.key_in == "ecdsa" ? KeyPlace::ecdsa
                                                                           : KeyPlace::software,
                                  .pinned = options.tls_version == "1.2"   ? PinnedVersion::tls12
                                            : options.tls_version == "1.3" ? PinnedVersion::tls13
                                                                           : PinnedVersion::none};
    if (!options.ca.empty()) {
        connection.trusted = std::make_shared<lab::Chain>(lab::read_bundle(options.ca));
    } else if (options.trust == "bundle") {
        connection.trusted = advice::bundle_of(
            project, std::filesystem::path(options.project.sdkconfig).parent_path());
    }
    if (!options.client_certificate.empty())
        connection.client =
            std::make_shared<lab::Chain>(lab::read_chain(options.client_certificate));
    if (!options.client_key.empty()) {
        const lab::Identity own =
            lab::read_identity(options.client_certificate, options.client_key);
        connection.client_key = lab::to_pem(own.key.get());
    }
    return connection;
}

advice::Question question_of(const CheckOptions& options) {
    advice::Question question;
    if (options.results.empty()) {
        question.projects = projects_of(options);
    } else {
        question.board = read_board(options.results);
        question.projects = {project_of(question.board->run, options.project)};
    }
    if (options.chain.empty() && options.server.empty())
        throw BadInput(
            "give the server's certificates with --chain, or its address with --server.");
    if (options.heap.free != 0 && options.heap.largest_block > options.heap.free)
        throw BadInput("--largest-block is a part of --heap, and cannot be more.");
    advice::validate(options.usage);
    if (!options.chain.empty())
        question.chain = std::make_shared<lab::Chain>(lab::read_chain(options.chain));
    question.server = options.server;
    question.connection = connection_of(options, question.projects.front());
    if (!options.trust.empty())
        question.trust = options.trust == "pem" ? advice::Trust::pem : advice::Trust::bundle;
    question.heap = options.heap;
    question.usage = options.usage;
    question.wants_advice = !options.no_advice;
    return question;
}

std::string view_of(const advice::Verdict& verdict, std::string_view format) {
    if (format == "json") return report::as_json(verdict);
    if (format == "markdown") return report::as_markdown(verdict);
    return format == "html" ? report::as_html(verdict) : report::as_text(verdict);
}

// Of several chips, that which is the one to choose.
void write_fragment(const advice::Verdict& verdict, const std::string& path) {
    const std::string_view chosen = advice::choose(verdict).value_or(advice::Choice()).chip;
    const advice::ChipVerdict& chip = *std::ranges::max_element(
        verdict.chips, {}, [&](const auto& each) { return each.setup.chip->name == chosen; });
    write_file(path, report::fragment(chip));
    fmt::print(stderr, "The fragment for the {} is in {}.\n", chip.setup.chip->name, path);
}

}  // namespace

int check(const CheckOptions& options) {
    advice::Question question = question_of(options);
    for (const std::string& output : {options.output, options.fragment}) {
        check_spares(output, {options.chain, options.ca, options.client_certificate,
                              options.client_key, options.project.sdkconfig, options.results});
    }
    if (is_one_file(options.output, options.fragment))
        throw BadInput("-o and --fragment name one file. Give each its own.");
    if (!options.output.empty()) check_writable(options.output);
    if (!options.fragment.empty()) check_holds_only_a_fragment(options.fragment, "--fragment");

    const advice::Verdict verdict = advice::check(std::move(question));
    deliver(view_of(verdict, options.format), options.output);
    flush_output();
    if (!options.fragment.empty()) write_fragment(verdict, options.fragment);
    return exit_status(verdict.answer());
}

}  // namespace espbench::cli
