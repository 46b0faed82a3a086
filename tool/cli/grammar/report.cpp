#include "cli/report.hpp"

#include "cli/grammar/grammar.hpp"

namespace espbench::cli {

void add_report_command(CLI::App& app, Action& action) {
    auto [command, options] = add_command(app, action, "report",
                                          "Show saved results, and what follows from them", report);
    command.add_option(
        "FILE", options.files,
        "Result files, or folders of them (default: the last run that named no file)");
    auto* published =
        command.add_flag("--published", options.published,
                         "Show other people's figures for real chips, alone or beside FILE");
    command.add_option("--chip", options.chip, "Only the published figures of this chip")
        ->type_name("CHIP")
        ->check(not_empty())
        ->needs(published);
    add_only_option(command, options.only);
    command
        .add_option("--format", options.format, "The default is table, or what -o's ending says")
        ->transform(one_of({"table", "markdown", "csv", "json", "junit", "gbench", "html"}));
    command.add_option("-o,--output", options.output, "Write there and not to standard output")
        ->type_name("FILE");
    command.add_flag("--details", options.details, "Give each size its own line, and show phases");
}

}  // namespace espbench::cli
