// The commands that reach a device or serve one.
#include <fmt/core.h>

#include "advice/tune/changes.hpp"
#include "cli/commands.hpp"
#include "cli/grammar/grammar.hpp"
#include "core/sampler.hpp"
#include "core/storage_settings.hpp"
#include "support/strings.hpp"

namespace espbench::cli {
namespace {

using runner::NetworkOptions;

constexpr std::uint32_t kLongestSoakS = 30 * 24 * 3600;

// Returns --port.
CLI::Option* add_target_options(CLI::App& command, runner::Target& options) {
    auto* target = add_choice(command, "--target", options.kind, {"host", "rv32"},
                              "With no board: this PC (the default), or instruction counts");
    auto* program = add_value(command, "--program", options.program, "PATH",
                              "Your own cases: a folder to build, or a program for that target")
                        ->check(CLI::ExistingPath.description(""));
    auto* port = add_text(command, "--port", options.port, "PORT",
                          "A board: a serial device, tcp://HOST:PORT, or auto")
                     ->excludes(target, program);
    command.add_option("--baud", options.baud_rate, "The serial port's speed")
        ->capture_default_str();
    return port;
}

void add_profile_option(CLI::App& command, runner::Target& options) {
    add_choice(command, "--profile", options.profile, {"stock", "tuned"},
               "Mbed TLS's settings: those that rv32 is built with, or that a board must have");
}

void add_selection_options(CLI::App& command, runner::Selection& selection) {
    command.add_option("FILTER", selection.filters,
                       "An id, its start up to a dot or slash (crypto.rsa), or a glob");
    add_value(command, "--provider", selection.providers, "NAME,...",
              "Libraries in place of the default, or all")
        ->delimiter(',')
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
    add_text(command, folder_flag, options.pki, "DIR",
             "The PKI's folder (default: pki in the state folder)");
    return add_value(command, "--address", options.address, "IP",
                     "The address by which the device knows this PC")
        ->check(text_that(lab::is_ipv4_address, "an IPv4 address"));
}

void add_network_file_option(CLI::App& command, NetworkOptions& options) {
    add_text(command, "--network", options.file, "FILE",
             "Wi-Fi and RADIUS settings (default: network.conf in the state folder)");
}

void add_server_options(CLI::App& command, NetworkOptions& options, CLI::Option* address) {
    const auto is_server = [](const std::string& text) {
        return is_one_word(text) && parse_host_and_port(text).has_value();
    };
    const auto is_path = [](const std::string& text) {
        return is_one_word(text) && text.starts_with('/');
    };
    auto* server = add_value(command, "--server", options.server.address, "HOST:PORT",
                             "Your own server, in place of the lab")
                       ->check(text_that(is_server, "HOST:PORT"))
                       ->excludes(address);
    const auto add = [&](const char* flag, std::string& value, const char* type, const char* help) {
        return add_value(command, flag, value, type, help)->needs(server);
    };
    add("--ca", options.ca, "FILE", "The CA that its chain leads to");
    add("--name", options.server.name, "HOST", "The name in its certificate, if not the host's")
        ->check(text_that(is_one_word, "a host name"));
    add("--path", options.server.path, "PATH",
        "What to GET from it (default: /), and the only place that made-up data is POSTed to")
        ->check(text_that(is_path, "a path such as /data"));
    auto* certificate = add("--client-cert", options.client_certificate, "FILE",
                            "The device's certificate chain for it");
    add("--client-key", options.client_key, "FILE", "The key, if that file does not hold it")
        ->needs(certificate);
}

void add_media_options(CLI::App& command, runner::MediaOptions& options) {
    const auto add = [&](const char* name, std::string& value, const char* type, const char* help) {
        const auto& rule = *std::ranges::find(setting::storage_settings(), std::string_view(name),
                                              &setting::AccessSetting::name);
        add_text(command, fmt::format("--{}", name).c_str(), value, type, help)
            ->check([&rule](const std::string& text) {
                Text<200> complaint;
                if (const Status checked = rule.check(text); !checked)
                    describe(checked.error(), complaint);
                return std::string(complaint.view());
            })
            ->excludes("--chip");
    };
    add_text(command, "--dir", options.folder, "DIR",
             "On this PC: the folder that storage.file measures (default: the state folder)")
        ->check(CLI::ExistingDirectory.description(""))
        ->excludes("--chip");
    add(setting::kCard, options.card, "WIRING",
        "A board's SD card, such as spi,sck=6,mosi=7,miso=2,cs=10 or sdmmc,clk=14,cmd=15,d0=2");
    add(setting::kCardMhz, options.card_mhz, "MHZ,...",
        "Its clock (default: 20), and others to sweep");
    add(setting::kMedia, options.media, "NAME,...",
        "card, flash-fat, flash-littlefs or all (default: the card, or without one the flash)");
}

void add_chip_options(CLI::App& command, RunOptions& options) {
    auto* chip = add_text(command, "--chip", options.chips, "CHIP,...",
                          "With no board: estimate for these chips, such as esp32c3,esp32s3")
                     ->delimiter(',')
                     ->allow_extra_args(false);
    for (const char* other : {"--port", "--target", "--resume", "--soak"}) chip->excludes(other);
    for (CLI::Option* option : add_project_options(command, options.project)) option->needs(chip);
    command.get_option("--sdkconfig")->description("Your sdkconfig, or a fragment")->needs(chip);
    add_idf_option(command, options.project)->needs(chip);
}

void add_run(CLI::App& app, Action& action) {
    auto [command, options] =
        add_command(app, action, "run", "Measure, save the results and print the table", run);
    runner::Plan& plan = options.plan;
    add_measuring_options(command, plan);
    add_target_options(command, plan.target)
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
        ->description("A board: a serial device, tcp://HOST:PORT, or auto; repeatable")
        ->each([&ports = options.ports](const std::string& port) { ports.push_back(port); });
    add_profile_option(command, plan.target);
    add_text(command, "-o,--output", plan.output, "FILE",
             "The result file (default: last-run.json in the state folder), or a folder for "
             "several boards or chips");
    auto* details = command.add_flag("--details", options.details,
                                     "Give each size its own line, and show where the time goes");
    command.add_flag("--brief", options.brief, "Print only the answer")->excludes(details);
    add_text(command, "--html", options.html, "FILE", "Write the HTML report there too");
    add_data_rate_option(command, options.data_rate);
    auto* resume = command.add_flag("--resume", plan.resume,
                                    "Measure what the result file lacks, and what failed in it");
    const std::map<std::string, std::uint32_t> seconds{
        {"s", 1}, {"m", 60}, {"min", 60}, {"h", 3600}};
    add_value(command, "--soak", plan.soak_s, "TIME",
              "Repeat the cases for that long: 90s, 30m, 8h")
        ->check(CLI::Range(1U, kLongestSoakS).description(""))
        ->transform(CLI::AsNumberWithUnit(seconds).description(""))
        ->excludes(resume);
    add_chip_options(command, options);
    add_media_options(command, plan.media);
    auto* constant_time =
        command.add_flag("--constant-time", options.constant_time,
                         "On rv32: fail a case whose branches or addresses depend on a secret");
    for (const char* other : {"--port", "--chip", "--server", "--samples", "--quick", "--resume",
                              "--soak", "--brief", "--html"})
        constant_time->excludes(other);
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
    add_value(command, "--listen", options.listen, "ADDRESS",
              "An address of this PC, or 0.0.0.0 for all")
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
    add_choice(command, "--goal", options.goal, {"time", "heap", "flash"}, "What to save")
        ->capture_default_str();
    add_value(command, "--chip", options.chip, "CHIP", "Whose time and heap to estimate")
        ->capture_default_str();
    add_text(command, "--only", options.only, "WORDS",
             "Try only the changes with these in their name");
    add_choice(command, "--allow", options.allowed, advice::known_consents(),
               "Changes that can break what works today")
        ->delimiter(',');
    add_text(command, "-o,--output", options.output, "FILE",
             "The fragment (default: sdkconfig.GOAL)");
}

}  // namespace

void add_measuring_options(CLI::App& command, runner::Plan& plan) {
    add_selection_options(command, plan.selection);
    auto* quick = command.add_flag_callback(
        "--quick", [&plan] { plan.samples = kQuickSamples; },
        "Take 3 samples of each case, with every check");
    command.add_option("--samples", plan.samples, "Take this many samples of each case")
        ->check(CLI::Range(1U, kMaxSamples))
        ->excludes(quick);
    add_server_options(command, plan.network, add_lab_options(command, plan.network));
    add_network_file_option(command, plan.network);
}

void add_device_commands(CLI::App& app, Action& action) {
    for (const auto add : {add_run, add_list, add_console, add_pki, add_lab, add_provision,
                           add_firmware_commands, add_tune})
        add(app, action);
}

}  // namespace espbench::cli
