// The commands that show, weigh and make result files, with no device.
#include "cli/compare.hpp"
#include "cli/grammar/grammar.hpp"
#include "cli/import.hpp"
#include "cli/quantities.hpp"
#include "cli/report.hpp"
#include "results/chips.hpp"

namespace espbench::cli {
namespace {

constexpr double kSlowestLogger = 0.01;  // In bits a second: 100 bytes a day.

void add_report(CLI::App& app, Action& action) {
    auto [command, options] = add_command(app, action, "report",
                                          "Show saved results, and what follows from them", report);
    command.add_option(
        "FILE", options.files,
        "Result files, or folders of them (default: the last run that named no file)");
    auto* published =
        command.add_flag("--published", options.published,
                         "Show other people's figures for real chips, alone or beside FILE");
    add_text(command, "--chip", options.chip, "CHIP", "Only the published figures of this chip")
        ->needs(published);
    add_only_option(command, options.only);
    add_data_rate_option(command, options.data_rate);
    add_choice(command, "--format", options.format,
               {"table", "markdown", "csv", "json", "junit", "gbench", "html"},
               "The default is table, or what -o's ending says");
    add_value(command, "-o,--output", options.output, "FILE",
              "Write there and not to standard output");
    auto* details =
        command.add_flag("--details", options.details,
                         "Give each size its own line, and show phases and where the time goes");
    command.add_flag("--brief", options.brief, "Show only the answer, in one screenful")
        ->excludes(details);
}

void add_compare(CLI::App& app, Action& action) {
    auto [command, options] =
        add_command(app, action, "compare",
                    "Show what changed between two runs, or the model's error on a board", compare);
    command.add_option("OLD", options.old_file, "The baseline: a result file, or a folder of them")
        ->required();
    add_text(command, "NEW", options.new_file, "TEXT",
             "What to judge, in the same form (default: the model's estimate for OLD's board)");
    add_value(command, "--fail-over", options.fail_over, "PERCENT",
              "Exit 1 if a cost or its memory grew this much or a row fails, and 3 if that "
              "cannot be told")
        ->transform(number_from(0, 100000));
    add_only_option(command, options.only);
    command.add_flag("--changes", options.only_changes, "Leave out the rows that did not change");
    command.add_flag("--steady", options.method.steady,
                     "The PC's speed is constant: take nothing for drift");
    add_text(command, "--contribute", options.contribution, "FILE",
             "Save the few figures of the board that espbench's published ones could use");
    add_choice(command, "--format", options.format, {"table", "json"}, "The default is table");
    add_value(command, "-o,--output", options.output, "FILE",
              "Write there and not to standard output");
}

void add_import(CLI::App& app, Action& action) {
    auto [command, options] = add_command(
        app, action, "import", "Turn another benchmark's log into a result file", import_results);
    command
        .add_option("LOG", options.log,
                    "From wolfCrypt's or Mbed TLS's benchmark, openssl speed, or 'export json'")
        ->required();
    add_text(command, "-o,--output", options.output, "FILE",
             "Save it there; a folder for several runs");
    add_value(command, "--chip", options.context.chip, "CHIP",
              "The chip, where the log does not say")
        ->transform(results::chip_named);
    add_value(command, "--mhz", options.context.cpu_mhz, "MHZ",
              "Its clock, where the log does not say")
        ->check(number_from(1, 10000));
    add_value(command, "--block-size", options.context.block_size, "BYTES",
              "wolfCrypt's block, where the log does not say")
        ->check(number_from(1, 1U << 30U));
    command.add_option("--source", options.context.source, "Whom to credit (default: LOG's name)");
}

}  // namespace

void add_data_rate_option(CLI::App& command, std::optional<double>& bytes_per_s) {
    const auto parse = [](std::string_view text) {
        return parse_bits_per_s(text, kSlowestLogger) / 8;
    };
    add_quantity(command, "--data-rate", bytes_per_s, parse, "RATE",
                 "What your logger writes, for its buffer and flash wear: 20kB/s");
}

void add_results_commands(CLI::App& app, Action& action) {
    for (const auto add : {add_report, add_compare, add_import}) add(app, action);
}

}  // namespace espbench::cli
