// The commands that make and weigh result files, with no device.
#include "cli/compare.hpp"
#include "cli/grammar/grammar.hpp"
#include "cli/import.hpp"
#include "results/chips.hpp"

namespace espbench::cli {
namespace {

void add_compare(CLI::App& app, Action& action) {
    auto [command, options] =
        add_command(app, action, "compare", "Show what changed between two runs", compare);
    command.add_option("OLD", options.old_file, "The baseline: a result file, or a folder of them")
        ->required();
    command.add_option("NEW", options.new_file, "What to judge, in the same form")->required();
    command
        .add_option("--fail-over", options.fail_over,
                    "Exit 1 if a cost or its memory grew this much or a row fails, and 3 if that "
                    "cannot be told")
        ->type_name("PERCENT")
        ->transform(number_from(0, 100000));
    add_only_option(command, options.only);
    command.add_flag("--changes", options.only_changes, "Leave out the rows that did not change");
    command.add_flag("--steady", options.method.steady,
                     "The PC's speed is constant: take nothing for drift");
    command.add_option("--format", options.format, "The default is table")
        ->transform(one_of({"table", "json"}));
    command.add_option("-o,--output", options.output, "Write there and not to standard output")
        ->type_name("FILE");
}

void add_import(CLI::App& app, Action& action) {
    auto [command, options] = add_command(
        app, action, "import", "Turn another benchmark's log into a result file", import_results);
    command
        .add_option("LOG", options.log,
                    "From wolfCrypt's or Mbed TLS's benchmark, openssl speed, or 'export json'")
        ->required();
    command.add_option("-o,--output", options.output, "Save it there; a folder for several runs")
        ->type_name("FILE")
        ->check(not_empty());
    command.add_option("--chip", options.context.chip, "The chip, where the log does not say")
        ->type_name("CHIP")
        ->transform(results::chip_named);
    command.add_option("--mhz", options.context.cpu_mhz, "Its clock, where the log does not say")
        ->type_name("MHZ")
        ->check(number_from(1, 10000));
    command
        .add_option("--block-size", options.context.block_size,
                    "wolfCrypt's block, where the log does not say")
        ->type_name("BYTES")
        ->check(number_from(1, 1U << 30U));
    command.add_option("--source", options.context.source, "Whom to credit (default: LOG's name)");
}

}  // namespace

void add_results_commands(CLI::App& app, Action& action) {
    add_compare(app, action);
    add_import(app, action);
}

}  // namespace espbench::cli
