// The one place where errors become an exit status.
#include <cstdio>
#include <exception>
#include <optional>

#include <fmt/core.h>

#include "cli/grammar/grammar.hpp"
#include "cli/output.hpp"
#include "support/errors.hpp"
#include "support/os.hpp"
#include "support/strings.hpp"

namespace espbench::cli {
namespace {

// What a shell's completion and the build ask for. It bypasses the parser, to which half a command
// line would be an error.
std::optional<std::string> describe(const CLI::App& app, const std::vector<std::string>& words) {
    if (words.empty()) return std::nullopt;
    if (words[0] == "--complete") return completions(outline_of(app), std::span(words).subspan(1));
    if (words[0] == "--manual") return manual_page(outline_of(app), ESPBENCH_VERSION);
    return std::nullopt;
}

int parse_and_carry_out(int argc, char** argv) {
    CLI::App app("What an ESP32 can sustain in encryption and secure protocols, and at what cost.",
                 "espbench");
    app.set_version_flag("--version", "espbench " ESPBENCH_VERSION);
    app.footer(
        "Exit status: 0 fine; 1 a case failed, a regression, or the target was lost; 2 bad usage "
        "or bad input; 3 a gate or check cannot tell.");
    app.require_subcommand(0, 1);
    Action action;
    for (const auto add : {add_device_commands, add_results_commands, add_advice_commands})
        add(app, action);
    if (const auto description = describe(app, {argv + 1, argv + argc})) {
        fmt::print("{}", *description);
        return kExitOk;
    }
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
    flush_output();
    return status;
}

}  // namespace
}  // namespace espbench::cli

int main(int argc, char** argv) {
    using namespace espbench;
    const os::StandardStreams streams;
    try {
        return cli::parse_and_carry_out(argc, argv);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "espbench: %s\n", printable(error.what()).c_str());
        return dynamic_cast<const BadInput*>(&error) != nullptr ? kExitBadInput : kExitFailed;
    }
}
