// The command line's grammar, and the one place where errors become an exit status.
#include <algorithm>
#include <cstdio>
#include <exception>
#include <functional>

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include "cli/commands.hpp"
#include "core/sampler.hpp"
#include "support/errors.hpp"
#include "support/os.hpp"
#include "support/strings.hpp"

namespace espbench::cli {
namespace {

using Action = std::function<int()>;

// Adds a subcommand whose options live as long as the parser.
template <class Options>
std::pair<CLI::App&, Options&> add_command(CLI::App& app, Action& action, const char* name,
                                           const char* summary, int (*carry_out)(const Options&)) {
    const auto options = std::make_shared<Options>();
    CLI::App* command = app.add_subcommand(name, summary);
    command->callback([=, &action] { action = [=] { return carry_out(*options); }; });
    return {*command, *options};
}

CLI::Validator one_of(const std::vector<std::string>& choices) {
    return CLI::IsMember(choices, CLI::ignore_case);
}

CLI::Validator not_empty() {
    return {[](const std::string& value) { return value.empty() ? "it is empty" : ""; }, ""};
}

void add_target_options(CLI::App& command, TargetOptions& options) {
    auto* target =
        command
            .add_option("--target", options.target, "A target that needs no board (the default)")
            ->transform(one_of({"host"}));
    command.add_option("--port", options.port, "A board: a serial device, or tcp://HOST:PORT")
        ->type_name("PORT")
        ->check(not_empty())
        ->excludes(target);
    command.add_option("--baud", options.baud_rate, "The serial port's speed")
        ->capture_default_str();
}

void add_selection_options(CLI::App& command, Selection& selection) {
    command.add_option("FILTER", selection.filters,
                       "An id, its start up to a dot or slash (crypto.rsa), or a glob");
    command.add_option("--provider", selection.providers, "Only this library's cases; repeatable")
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
    return !text.empty() && text.size() <= 253 &&
           std::ranges::all_of(text, [](char letter) { return letter > ' ' && letter <= '~'; });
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
    add("--path", options.path, "PATH", "What to GET from it and POST to it (default: /)")
        ->check(text_that(is_path, "a path such as /data"));
    auto* certificate = add("--client-cert", options.client_certificate, "FILE",
                            "The device's certificate chain for it");
    add("--client-key", options.client_key, "FILE", "The key, if that file does not hold it")
        ->needs(certificate);
}

void add_run(CLI::App& app, Action& action) {
    auto [command, options] =
        add_command(app, action, "run", "Measure, save the results and print the table", run);
    add_selection_options(command, options.selection);
    add_target_options(command, options.target);
    command.add_option("--profile", options.profile, "The library's settings")
        ->transform(one_of({"stock"}));
    auto* quick =
        command.add_flag("--quick", options.quick, "Take 3 samples of each case, with every check");
    command.add_option("--samples", options.samples, "Take this many samples of each case")
        ->check(CLI::Range(1U, kMaxSamples))
        ->excludes(quick);
    command
        .add_option("-o,--output", options.output,
                    "The result file (default: last-run.json in the state folder)")
        ->type_name("FILE")
        ->check(not_empty());
    command.add_flag("--details", options.details, "Give each size its own line, and show phases");
    add_server_options(command, options.network, add_lab_options(command, options.network));
    add_network_file_option(command, options.network);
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

void add_report(CLI::App& app, Action& action) {
    auto [command, options] = add_command(app, action, "report", "Show saved results", report);
    command.add_option("FILE", options.files,
                       "Result files (default: the last run that named no file)");
    command.add_option("--only", options.only, "Only the rows that match; repeatable")
        ->type_name("FILTER")
        ->allow_extra_args(false);
    command.add_option("--format", options.format, "The default is table")
        ->transform(one_of({"table", "json"}));
    command.add_option("-o,--output", options.output, "Write there and not to standard output")
        ->type_name("FILE");
    command.add_flag("--details", options.details, "Give each size its own line, and show phases");
}

int parse_and_carry_out(int argc, char** argv) {
    CLI::App app("What an ESP32 can sustain in encryption and secure protocols, and at what cost.",
                 "espbench");
    app.set_version_flag("--version", "espbench " ESPBENCH_VERSION);
    app.footer(
        "Exit status: 0 fine; 1 a case failed or the target was lost; 2 bad usage or bad input.");
    app.require_subcommand(0, 1);
    Action action;
    for (const auto add :
         {add_run, add_list, add_console, add_report, add_pki, add_lab, add_provision})
        add(app, action);
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        return app.exit(request);
    } catch (const CLI::ParseError& error) {
        const auto commands = app.get_subcommands();
        throw BadInput(fmt::format("{}. Try 'espbench {}--help'.", error.what(),
                                   commands.empty() ? "" : commands[0]->get_name() + " "));
    }
    if (!action) {
        fmt::print(stderr, "{}", app.help());
        return kExitBadInput;
    }
    os::catch_interrupts();
    const int status = action();
    if (std::fflush(stdout) != 0 && errno != EPIPE)
        throw BadInput("cannot write to standard output.");
    return status;
}

}  // namespace
}  // namespace espbench::cli

int main(int argc, char** argv) {
    using namespace espbench;
    try {
        return cli::parse_and_carry_out(argc, argv);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "espbench: %s\n", printable(error.what()).c_str());
        return dynamic_cast<const BadInput*>(&error) != nullptr ? kExitBadInput : kExitFailed;
    }
}
