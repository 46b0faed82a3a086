// The commands that reach a device or serve one.
#include "cli/grammar/device.hpp"

#include <fmt/core.h>

#include "advice/tune/changes.hpp"
#include "cli/tune.hpp"
#include "core/sampler.hpp"
#include "support/strings.hpp"

namespace espbench::cli {
namespace {

constexpr std::uint32_t kLongestSoakS = 30 * 24 * 3600;

// Returns --port.
CLI::Option* add_target_options(CLI::App& command, TargetOptions& options) {
    auto* target = command
                       .add_option("--target", options.target,
                                   "With no board: this PC (the default), or instruction counts")
                       ->transform(one_of({"host", "rv32"}));
    auto* program = command
                        .add_option("--program", options.program,
                                    "Your own device program, built for that target")
                        ->type_name("FILE")
                        ->check(CLI::ExistingFile.description(""));
    auto* port = command
                     .add_option("--port", options.port,
                                 "A board: a serial device, tcp://HOST:PORT, or auto")
                     ->type_name("PORT")
                     ->check(not_empty())
                     ->excludes(target, program);
    command.add_option("--baud", options.baud_rate, "The serial port's speed")
        ->capture_default_str();
    return port;
}

CLI::Option* add_profile_option(CLI::App& command, TargetOptions& options) {
    return command
        .add_option("--profile", options.profile,
                    "Mbed TLS's settings: those that rv32 is built with, or that a board must have")
        ->transform(one_of({"stock", "tuned"}));
}

void add_selection_options(CLI::App& command, Selection& selection) {
    command.add_option("FILTER", selection.filters,
                       "An id, its start up to a dot or slash (crypto.rsa), or a glob");
    command
        .add_option("--provider", selection.providers,
                    "A library in place of the default, or all; repeatable")
        ->type_name("NAME")
        ->allow_extra_args(false);
}

CLI::Validator text_that(bool (*is_valid)(const std::string&), const char* should_be) {
    return {[=](const std::string& value) {
                return is_valid(value) ? "" : fmt::format("'{}' should be {}", value, should_be);
            },
            ""};
}

bool is_one_word(const std::string& text) {
    return is_word(text) && text.size() <= 253;
}

CLI::Option* add_lab_options(CLI::App& command, NetworkOptions& options,
                             const char* folder_flag = "--pki") {
    command
        .add_option(folder_flag, options.pki, "The PKI's folder (default: pki in the state folder)")
        ->type_name("DIR")
        ->check(not_empty());
    return command
        .add_option("--address", options.address, "The address by which the device knows this PC")
        ->type_name("IP")
        ->check(text_that(lab::is_ipv4_address, "an IPv4 address"));
}

void add_network_file_option(CLI::App& command, NetworkOptions& options) {
    command
        .add_option("--network", options.file,
                    "Wi-Fi and RADIUS settings (default: network.conf in the state folder)")
        ->type_name("FILE")
        ->check(not_empty());
}

void add_server_options(CLI::App& command, NetworkOptions& options, CLI::Option* address) {
    const auto is_server = [](const std::string& text) {
        return is_one_word(text) && parse_host_and_port(text).has_value();
    };
    const auto is_path = [](const std::string& text) {
        return is_one_word(text) && text.starts_with('/');
    };
    auto* server =
        command.add_option("--server", options.server, "Your own server, in place of the lab")
            ->type_name("HOST:PORT")
            ->check(text_that(is_server, "HOST:PORT"))
            ->excludes(address);
    const auto add = [&](const char* flag, std::string& value, const char* type, const char* help) {
        return command.add_option(flag, value, help)->type_name(type)->needs(server);
    };
    add("--ca", options.ca, "FILE", "The CA that its chain leads to");
    add("--name", options.name, "HOST", "The name in its certificate, if not the host's")
        ->check(text_that(is_one_word, "a host name"));
    add("--path", options.path, "PATH",
        "What to GET from it (default: /), and the only place that made-up data is POSTed to")
        ->check(text_that(is_path, "a path such as /data"));
    auto* certificate = add("--client-cert", options.client_certificate, "FILE",
                            "The device's certificate chain for it");
    add("--client-key", options.client_key, "FILE", "The key, if that file does not hold it")
        ->needs(certificate);
}

void add_run(CLI::App& app, Action& action) {
    auto [command, options] =
        add_command(app, action, "run", "Measure, save the results and print the table", run);
    add_measuring_options(command, options);
    add_target_options(command, options.target)
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
        ->description("A board: a serial device, tcp://HOST:PORT, or auto; repeatable")
        ->each([&ports = options.ports](const std::string& port) { ports.push_back(port); });
    add_profile_option(command, options.target)->each([&run = options](const std::string& name) {
        run.profile = name;
    });
    command
        .add_option("-o,--output", options.output,
                    "The result file (default: last-run.json in the state folder), or a folder for "
                    "several boards")
        ->type_name("FILE")
        ->check(not_empty());
    command.add_flag("--details", options.details, "Give each size its own line, and show phases");
    command.add_option("--html", options.html, "Write the HTML report there too")
        ->type_name("FILE")
        ->check(not_empty());
    auto* resume = command.add_flag("--resume", options.resume,
                                    "Measure what the result file lacks, and what failed in it");
    const std::map<std::string, std::uint32_t> seconds{
        {"s", 1}, {"m", 60}, {"min", 60}, {"h", 3600}};
    command.add_option("--soak", options.soak_s, "Repeat the cases for that long: 90s, 30m, 8h")
        ->type_name("TIME")
        ->check(CLI::Range(1U, kLongestSoakS).description(""))
        ->transform(CLI::AsNumberWithUnit(seconds).description(""))
        ->excludes(resume);
}

void add_list(CLI::App& app, Action& action) {
    auto [command, options] = add_command(app, action, "list", "Name the cases", list);
    add_selection_options(command, options.selection);
    add_target_options(command, options.target);
}

void add_console(CLI::App& app, Action& action) {
    auto [command, options] =
        add_command(app, action, "console", "Type at the device's own console", console);
    add_target_options(command, options);
    add_profile_option(command, options);
}

void add_pki(CLI::App& app, Action& action) {
    auto [command, options] =
        add_command(app, action, "pki", "Make the lab's keys and certificates", pki);
    add_lab_options(command, options, "--dir");
}

void add_lab(CLI::App& app, Action& action) {
    auto [command, options] =
        add_command(app, action, "lab", "Run the lab's servers, for a bare console", serve_lab);
    command.add_option("--listen", options.listen, "An address of this PC, or 0.0.0.0 for all")
        ->type_name("ADDRESS")
        ->capture_default_str();
    command.add_option("--first-port", options.first_port, "The first of its 20 ports")
        ->capture_default_str()
        ->check(CLI::Range(1024, 65535 - kLabBlockSize));
    add_lab_options(command, options.network);
    add_network_file_option(command, options.network);
}

void add_provision(CLI::App& app, Action& action) {
    auto [command, options] = add_command(
        app, action, "provision", "Store the lab's address and credentials on a device", provision);
    add_target_options(command, options.target);
    add_lab_options(command, options.network);
    add_network_file_option(command, options.network);
}

void add_tune(CLI::App& app, Action& action) {
    auto [command, options] =
        add_command(app, action, "tune", "Find the settings that make a handshake cheap", tune);
    command.add_option("--goal", options.goal, "What to save")
        ->transform(one_of({"time", "heap", "flash"}))
        ->capture_default_str();
    command.add_option("--allow", options.allowed, "Changes that can break what works today")
        ->delimiter(',')
        ->transform(one_of(advice::known_consents()));
    command.add_option("-o,--output", options.output, "The fragment (default: sdkconfig.GOAL)")
        ->type_name("FILE")
        ->check(not_empty());
}

}  // namespace

void add_measuring_options(CLI::App& command, RunOptions& options) {
    add_selection_options(command, options.selection);
    auto* quick =
        command.add_flag("--quick", options.quick, "Take 3 samples of each case, with every check");
    command.add_option("--samples", options.samples, "Take this many samples of each case")
        ->check(CLI::Range(1U, kMaxSamples))
        ->excludes(quick);
    add_server_options(command, options.network, add_lab_options(command, options.network));
    add_network_file_option(command, options.network);
}

void add_device_commands(CLI::App& app, Action& action) {
    for (const auto add : {add_run, add_list, add_console, add_pki, add_lab, add_provision,
                           add_firmware_commands, add_tune})
        add(app, action);
}

}  // namespace espbench::cli
