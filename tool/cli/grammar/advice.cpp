// The commands that speak of a chip with no board at hand.
#include "cli/check.hpp"
#include "cli/estimate.hpp"
#include "cli/grammar/grammar.hpp"

namespace espbench::cli {
namespace {

std::vector<CLI::Option*> add_project_options(CLI::App& command, sdk::ProjectOptions& options) {
    command
        .add_option("--sdkconfig", options.sdkconfig,
                    "Your sdkconfig, or a fragment; the rest is ESP-IDF's defaults")
        ->type_name("FILE")
        ->check(not_empty());
    return {command
                .add_option("--accelerators", options.accelerators,
                            "on, off, or those to turn on: aes,sha,mpi,ecc,gcm,ecdsa")
                ->type_name("LIST")
                ->check(not_empty()),
            command.add_option("--cpu-mhz", options.cpu_mhz, "The clock")
                ->type_name("N")
                ->check(CLI::Range(1, 1000).description(""))};
}

CLI::Option* add_file(CLI::App& command, const char* name, std::string& path, const char* help) {
    return command.add_option(name, path, help)->type_name("FILE")->check(not_empty());
}

void add_estimate(CLI::App& app, Action& action) {
    auto [command, options] =
        add_command(app, action, "estimate", "Estimate each case's time on a chip", estimate);
    command.add_option("FILE", options.counts,
                       "Counts from 'run --target rv32' (default: built in)");
    command.add_option("--chip", options.chip, "Such as esp32c3")->type_name("CHIP")->required();
    add_project_options(command, options.project);
    add_only_option(command, options.only);
    command.add_flag("--details", options.details, "Give every row a line, with its phases");
    add_file(command, "-o,--output", options.output, "Save the result file there");
}

void add_heap_options(CLI::App& command, CheckOptions& options) {
    const auto add_size = [&](const char* name, std::uint64_t& size, const char* help) {
        command.add_option(name, size, help)
            ->type_name("BYTES")
            ->check(number_from(1, 1U << 30U))
            ->transform(CLI::AsSizeValue(true).description(""));
    };
    add_size("--heap", options.heap, "The heap that is free before connecting: 48428, 48kB, 47KiB");
    add_size("--largest-block", options.largest_block, "The largest block of it");
}

void add_battery_options(CLI::App& command, CheckOptions& options) {
    const auto add_number = [&](const char* name, auto& number, const char* unit, double least,
                                const char* help) {
        return command.add_option(name, number, help)
            ->type_name(unit)
            ->check(number_from(least, 1e7))
            ->group("For the charge per day");
    };
    auto* interval = add_number("--interval", options.interval_s, "SECONDS", 0.001,
                                "From one report to the next");
    for (auto* current :
         {add_number("--active-ma", options.active_ma, "MA", 0, "While it joins and reports"),
          add_number("--idle-ma", options.idle_ma, "MA", 0, "Connected, between reports"),
          add_number("--sleep-ma", options.sleep_ma, "MA", 0, "Asleep")}) {
        interval->needs(current);
        current->needs(interval);
    }
    add_number("--association", options.association_s, "SECONDS", 0,
               "From waking to having an address (default: the board's, or 2.5)")
        ->needs(interval);
    add_number("--round-trip", options.round_trip_ms, "MS", 0, "To the server (default: 50)")
        ->needs(interval);
}

void add_check(CLI::App& app, Action& action) {
    auto [command, options] = add_command(
        app, action, "check", "Tell whether a server's certificates will work on a chip", check);
    auto* chips = command.add_option("--chip", options.chips, "One or more, such as esp32c3")
                      ->type_name("CHIP")
                      ->delimiter(',');
    auto* board =
        add_file(command, "--results", options.results, "Take the times from a board's run")
            ->excludes(chips);
    auto* chain = add_file(command, "--chain", options.chain,
                           "The server's certificates: PEM, DER or PKCS#7, in any order");
    command.add_option("--server", options.server, "Fetch them from the server")
        ->type_name("HOST:PORT")
        ->check(not_empty())
        ->excludes(chain);
    add_file(command, "--ca", options.ca, "What the device trusts");
    command
        .add_option("--name", options.name, "The name that it expects (default: the server's host)")
        ->type_name("HOST");
    add_file(command, "--client-cert", options.client_certificate,
             "The device's own certificates; no key is needed");
    for (CLI::Option* option : add_project_options(command, options.project))
        board->excludes(option);
    add_heap_options(command, options);
    command.add_option("--format", options.format, "The default is table")
        ->transform(one_of({"table", "json"}));
    add_battery_options(command, options);
}

// For `make model`, and so left out of the help.
void add_model(CLI::App& app, Action& action) {
    auto [count, counting] =
        add_command(app, action, "count-work", "Renew the model's counts", count_work);
    count.group("")->add_option("DIR", counting.folder)->required();
    count.add_option("BUILD", counting.builds);
    auto [fit, fitting] = add_command(app, action, "fit-model", "Fit the model", fit_model);
    fit.group("")->add_option("DIR", fitting.folder)->required();
}

}  // namespace

void add_advice_commands(CLI::App& app, Action& action) {
    for (const auto add : {add_estimate, add_check, add_model}) add(app, action);
}

}  // namespace espbench::cli
