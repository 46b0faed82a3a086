#include <algorithm>

#include <fmt/format.h>

#include "cli/outline.hpp"

namespace espbench::cli {
namespace {

using namespace fmt::literals;

constexpr const char* kPage = R"(.TH ESPBENCH 1 "" "espbench {version}" "User Commands"
.nh
.ad l
.SH NAME
espbench \- measure cryptography and secure protocols on an ESP32
.SH SYNOPSIS
{synopsis}.SH DESCRIPTION
{summary}
With no board, the same cases run on this PC or on an emulated RV32IMC core.
Results go to standard output, and progress to standard error.
.PP
{footer}
.SH OPTIONS
{options}.SH COMMANDS
{commands}.SH FILES
.TP
.I $XDG_STATE_HOME/espbench
The last run, the lab's keys, network.conf and builds of the firmware; by default under
.IR \(ti/.local/state .
.TP
.I $XDG_CACHE_HOME/espbench
Builds for rv32, and the lab's copies of FreeRADIUS and mosquitto; by default under
.IR \(ti/.cache .
It is safe to delete.
.SH SEE ALSO
The full manual, which starts at README.md in
.I share/doc/espbench
of the installation.
)";

// "\&" keeps a dot or a quote at the start of a line from being a request.
std::string escaped(std::string_view text) {
    std::string roff;
    for (const char letter : text) {
        if (roff.empty() || roff.ends_with('\n')) roff += R"(\&)";
        switch (letter) {
            case '\\': roff += R"(\e)"; break;
            case '-': roff += R"(\-)"; break;
            case '\'': roff += R"(\(aq)"; break;
            case '~': roff += R"(\(ti)"; break;
            case '|': roff += R"(|\:)"; break;  // A long list of choices may break here.
            default: roff += letter;
        }
    }
    return roff;
}

std::string bold(std::string_view text) {
    return fmt::format(R"(\fB{}\fR)", escaped(text));
}

std::string usage(const Parameter& parameter) {
    std::string text;
    for (const std::string& flag : parameter.flags) text += (text.empty() ? "" : ", ") + bold(flag);
    if (parameter.value.empty()) return text;
    if (!text.empty()) text += ' ';
    if (!parameter.choices.empty())
        return text + bold(fmt::to_string(fmt::join(parameter.choices, "|")));
    return fmt::format(R"({}\fI{}\fR{})", text, escaped(parameter.value),
                       parameter.takes_many ? "..." : "");
}

std::string synopsis(const Outline& command) {
    std::string text = bold("espbench " + command.name);
    for (const Parameter& parameter : command.parameters) {
        if (parameter.is_required) {
            text += " " + usage(parameter);
        } else if (parameter.flags.empty()) {
            text += " [" + usage(parameter) + "]";
        }
    }
    return text + R"( [\fIOPTION\fR...])" + "\n.br\n";
}

std::string entry(const Parameter& parameter) {
    const std::string& usual = parameter.default_value;
    return fmt::format(
        ".TP\n{}\n{}\n", usage(parameter),
        escaped(parameter.description + (usual.empty() ? "" : " (default: " + usual + ")")));
}

// What every command inherits from the program is said once.
std::string section(const Outline& command, const Outline& program) {
    std::string text = fmt::format(".SS {}\n{}\n", command.name, escaped(command.summary + "."));
    if (command.footer != program.footer && !command.footer.empty())
        text += escaped(command.footer) + '\n';
    for (const Parameter& parameter : command.parameters) {
        if (std::ranges::count(program.parameters, parameter.flags, &Parameter::flags) == 0)
            text += entry(parameter);
    }
    return text;
}

}  // namespace

std::string manual_page(const Outline& program, std::string_view version) {
    std::string synopses;
    std::string options;
    std::string commands;
    for (const Parameter& parameter : program.parameters) options += entry(parameter);
    for (const Outline& command : program.commands) {
        synopses += synopsis(command);
        commands += section(command, program);
    }
    return fmt::format(kPage, "version"_a = version, "synopsis"_a = synopses,
                       "summary"_a = escaped(program.summary), "footer"_a = escaped(program.footer),
                       "options"_a = options, "commands"_a = commands);
}

}  // namespace espbench::cli
