#include <algorithm>

#include <fmt/format.h>

#include "core/text.hpp"
#include "core/units.hpp"
#include "report/advice.hpp"
#include "report/fragments.hpp"
#include "sdk/component.hpp"
#include "support/strings.hpp"

namespace espbench::report {
namespace {

using namespace advice;

constexpr std::string_view kSignature = "From 'espbench tune'.";

const char* name_of(Goal goal) {
    switch (goal) {
        case Goal::time: return "time";
        case Goal::heap: return "peak heap";
        default: return "flash";
    }
}

std::string spell(const Cost& cost) {
    return fmt::format("{} of computing, {:.0f} B of peak heap, {:.0f} B of flash",
                       format_cost(cost.ns, Unit::ns).view(), cost.heap, cost.flash);
}

std::string percent_change(const BeforeAndAfter& costs, Goal goal) {
    return fmt::format("{:+.1f} %", 0.0 - 100 * costs.gain(goal));
}

void print_detail(Writer& out, const char* label, std::string_view text) {
    if (!text.empty()) out.print(wrap(fmt::format("      {:<9}", label), text));
}

std::string effect_of(const Trial& trial) {
    const auto& [before, after] = trial.handshake;
    return fmt::format("time {}, peak heap {:+.0f} B, flash {:+.0f} B, static RAM {:+.0f} B",
                       percent_change(trial.handshake, Goal::time), after.heap - before.heap,
                       after.flash - before.flash, after.static_ram - before.static_ram);
}

void print_trial(Writer& out, const std::string& rank, const Trial& trial, Goal goal) {
    const Change& change = trial.change;
    out.print(fmt::format("{:>4}  {}: {} {}\n", rank, change.name, name_of(goal),
                          percent_change(trial.handshake, goal)));
    print_detail(out, "Effect", effect_of(trial));
    if (change.handshake != kHandshake)
        print_detail(out, "Measured",
                     fmt::format("{} against {}", change.handshake, change.baseline));
    if (trial.is_on_top) print_detail(out, "Measured", "on top of the component");
    if (const auto& witness = trial.witness) {
        print_detail(out, "Also",
                     fmt::format("{}: time {}, peak heap {:+.0f} B", change.witness,
                                 percent_change(*witness, Goal::time),
                                 witness->after.heap - witness->before.heap));
    }
    for (const std::string& option : change.options) print_detail(out, "Set", option);
    print_detail(out, "Call", change.call);
    print_detail(out, "Price", change.price);
    print_detail(out, "WARNING", change.warning);
}

std::string outcome(const Tuning& tuning) {
    const Goal goal = tuning.goal;
    const Cost& combined = tuning.combined.handshake.after;
    std::string text = fmt::format("{:.2f} of the stock profile's {}",
                                   combined.of(goal) / tuning.stock.of(goal), name_of(goal));
    if (tuning.at_os)
        text += fmt::format(", and {:.2f} of an -Os build's",
                            combined.of(goal) / tuning.at_os->of(goal));
    return text;
}

bool needs_component(const Change& change) {
    return std::ranges::any_of(change.options, [](const std::string& option) {
        return option.starts_with("CONFIG_MBEDTLS_TUNING_");
    });
}

std::vector<std::string> offers(const Tuning& tuning) {
    std::vector<std::string> sentences;
    for (const Trial& trial : tuning.ranked) {
        const Change& change = trial.change;
        if (trial.use != Trial::Use::offered) continue;
        sentences.push_back(fmt::format(
            "{} ({} {}), unless you give --allow {}. {}", change.name, name_of(tuning.goal),
            percent_change(trial.handshake, tuning.goal), change.consent, change.price));
    }
    return sentences;
}

bool is_known_option(std::string_view line) {
    return std::ranges::any_of(known_changes(), [&](const Change& change) {
        return std::ranges::count(change.options, line) != 0;
    });
}

void print_combination(Writer& out, const Tuning& tuning) {
    const Trial& combined = tuning.combined;
    out.print("\nThe settings that help, built and measured together\n");
    for (const std::string& option : combined.change.options) print_detail(out, "Set", option);
    if (combined.change.options.empty()) print_detail(out, "Set", "Nothing.");
    if (!combined.failure.empty()) return print_detail(out, "FAILED", combined.failure);
    print_detail(out, "Result", spell(combined.handshake.after));
    print_detail(out, "That is", outcome(tuning));
    for (const std::string& offer : offers(tuning)) print_detail(out, "Left out", offer);
    print_detail(out, "Use", kHowToApply);
    if (needs_component(combined.change)) print_detail(out, "To do", sdk::kAddingComponent);
}

}  // namespace

std::string describe(const Tuning& tuning) {
    StringWriter out;
    out.print(
        wrap("Goal      ", fmt::format("The least {} for {} on the {}", name_of(tuning.goal),
                                       kHandshake, tuning.chip)),
        wrap(
            "Evidence  ",
            "estimated, with the chip's accelerators and flash cache. Flash is Mbed TLS's share of "
            "a TLS client on RV32IMC."),
        wrap("Stock     ", spell(tuning.stock)), "\nChanges, best first\n");
    int rank = 0;
    for (const Trial& trial : tuning.ranked)
        print_trial(out, fmt::format("{}.", ++rank), trial, tuning.goal);
    if (!tuning.unhelpful.empty()) out.print("\nNo gain for this goal\n");
    for (const Trial& trial : tuning.unhelpful) print_trial(out, "-", trial, tuning.goal);
    if (!tuning.failed.empty()) out.print("\nFailed, and so not ranked\n");
    for (const Trial& trial : tuning.failed)
        out.print(wrap("   -  ", fmt::format("{}: {}", trial.change.name, trial.failure)));
    print_combination(out, tuning);
    out.print('\n',
              wrap("",
                   "The certificate, the suite and the group are left alone. 'espbench check' "
                   "advises on those, for your own server."));
    return out.text();
}

std::string fragment(const Tuning& tuning) {
    const Change& combined = tuning.combined.change;
    std::string text = comment(fmt::format("{} {} then takes {} on the {} (estimated).", kSignature,
                                           kHandshake, outcome(tuning), tuning.chip));
    text += comment(kHowToApply);
    if (needs_component(combined)) text += comment(sdk::kAddingComponent);
    for (const Trial& trial : tuning.ranked) {
        const Change& change = trial.change;
        if (trial.use != Trial::Use::taken) continue;
        text +=
            '\n' + comment(fmt::format("{}: {}. {}", change.name, effect_of(trial), change.price));
        text += fmt::format("{}\n", fmt::join(change.options, "\n"));
    }
    for (const std::string& offer : offers(tuning)) text += '\n' + comment("Left out: " + offer);
    return text;
}

bool may_replace(std::string_view text) {
    if (is_unchanged_fragment_of_check(text)) return true;
    if (!text.empty() && !text.starts_with(fmt::format("# {}", kSignature))) return false;
    while (!text.empty()) {
        const std::string_view line = trim(take_until(text, '\n'));
        const bool is_comment = line.starts_with('#') && !line.ends_with(" is not set");
        if (!line.empty() && !is_comment && !is_known_option(line)) return false;
    }
    return true;
}

}  // namespace espbench::report
