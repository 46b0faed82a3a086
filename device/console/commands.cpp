#include "console/commands.hpp"

#include <algorithm>
#include <array>

#include "console/build_facts.hpp"
#include "console/case_commands.hpp"
#include "console/plain_report.hpp"
#include "console/result_commands.hpp"
#include "console/secrets.hpp"
#include "console/set_command.hpp"
#include "console/snmp_command.hpp"
#include "console/wifi_command.hpp"
#include "console/words.hpp"
#include "core/port.hpp"
#include "core/sampler.hpp"
#include "core/settings.hpp"
#include "core/units.hpp"
#include "core/word_wrap.hpp"

namespace espbench::console {
namespace {

constexpr std::size_t kAny = 32;

struct Command {
    std::string_view name;
    std::string_view arguments;
    std::string_view summary;
    std::size_t min_arguments;
    std::size_t max_arguments;
    void (*run)(Session&, Words);
    std::string_view implied{};  // The argument of a command that is short for another.
};

void help(Session& session, Words /*arguments*/);

void info(Session& session, Words /*arguments*/) {
    Writer& out = session.out;
    print_target(out);
    out.print("Build id      ", port::target().build, '\n');
    out.print("Clock         resolves ", format_cost(clock_resolution(), port::target().unit),
              '\n');
    if (const auto heap = port::free_heap()) out.print("Free heap     ", *heap, " bytes\n");
    out.print("Results       ", session.table.size(), " rows in ", session.table.footprint(),
              " bytes\n");
    out.print("Options\n");
    WordWrap options(out, 2);
    for_each_option(
        [&](const BuildOption& option) { options.add(option.name, '=', option.value); });
    options.end_line();
}

constexpr auto kCommands = std::to_array<Command>({
    {"help", "", "show this list", 0, kAny, help},
    {"info", "", "describe the chip, the build and the free heap", 0, 0, info},
    {"list", "[FILTER...]", "name the cases", 0, kAny, list},
    {"run", "FILTER...", "measure the cases that match", 1, kAny, run},
    {"crypto", "[GROUP...]",
     "measure hash, mac, cipher, aead, asym, kex, kdf, x509, rng, recipe or keygen", 0, kAny,
     run_crypto},
    {"tls", "", "measure handshakes, sessions and records", 0, 0, run, "tls"},
    {"https", "", "measure HTTPS and HTTP requests", 0, 0, run, "https"},
    {"syslog", "", "measure syslog over TLS and UDP", 0, 0, run, "syslog"},
    {"snmp", "", "measure SNMPv3", 0, kAny, snmp_command},
    {"snmp", "agent [PORT|stop]", "serve SNMPv3 beside the console", 0, kAny, snmp_command},
    {"snmp", "user [NAME AUTH PASSWORD [PRIV PASSWORD]]", "list its users, or add one", 0, kAny,
     snmp_command},
    {"eap", "", "measure 802.1X methods against a RADIUS server", 0, 0, run, "eap"},
    {"wifi", "connect [MODE]",
     "join by open, psk, sae, tls, ttls or peap; also scan, assoc, wake, status", 0, 2, wifi},
    {"codec", "", "measure formats, compression and request paths", 0, 0, run, "codec"},
    {"storage", "", "measure files, flash and file systems", 0, 0, run, "storage"},
    {"all", "", "measure everything but storage and the lengthy cases", 0, 0, run, "*"},
    {"set", "[NAME VALUE]", "show the settings, or change one", 0, 2, set},
    {"report", "[FILTER...]", "show the rows measured so far", 0, kAny, report},
    {"export", "json|csv", "print those rows for a program", 1, 1, export_results},
    {"reset", "", "forget those rows", 0, 0, reset},
});

void help(Session& session, Words /*arguments*/) {
    for (const Command& command : kCommands) {
        const Text<60> usage(command.name, ' ', command.arguments);
        session.out.print("  ", Column{usage, -24}, ' ', command.summary, '\n');
    }
    session.out.print(
        "A FILTER is a case's id, its start up to a dot or slash (crypto.rsa), or a glob "
        "(*sha256*).\n"
        "Ctrl-C stops a run and keeps its rows.\n");
}

}  // namespace

void execute(std::string_view line, Session& session) {
    Writer& out = session.out;
    const auto words = split_words(line);
    if (!words) return session.complain(words.error());
    if (words->empty()) return;

    const std::string_view name = (*words)[0];
    const auto* command = std::ranges::find_if(
        kCommands, [&](const Command& known) { return equals_ignoring_case(known.name, name); });
    if (command == kCommands.end()) {
        return out.print("error: unknown command '", without_value(name),
                         "'. Type 'help' for the list.\n");
    }
    const Words arguments = Words(*words).subspan(1);
    if (arguments.size() < command->min_arguments || arguments.size() > command->max_arguments) {
        return out.print("error: usage: ", command->name, ' ', command->arguments, '\n');
    }
    settings::begin_run();
    command->run(session, command->implied.empty() ? arguments : Words(&command->implied, 1));
}

}  // namespace espbench::console
