#include <array>
#include <set>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/units.hpp"
#include "report/advice.hpp"
#include "results/json.hpp"
#include "results/words.hpp"
#include "support/figures.hpp"
#include "support/strings.hpp"

namespace espbench::report {
namespace {

using namespace advice;
using results::Json;

constexpr std::size_t kTitleColumns = 11;

const char* name_of(Reason::Weight weight) {
    return std::array{"no", "unknown", "warning", "ok"}[static_cast<std::size_t>(weight)];
}

const char* name_of(Answer answer) {
    return std::array{"yes", "unknown", "no"}[static_cast<std::size_t>(answer)];
}

std::string titled(std::string_view title, const std::string& text) {
    return wrap(fmt::format("{:{}}", title, kTitleColumns), printable(text));
}

// Two digits are all that an estimate has.
std::string in_words(const std::optional<Bounded>& time) {
    if (!time) return "unknown";
    if (time->low == time->high) return results::cost_in_words(time->value, Unit::ns);
    const bool is_long = time->value >= 1e9;
    const auto digits = [&](double ns) {
        return to_significant_digits(ns / (is_long ? 1e9 : 1e6), 2);
    };
    return fmt::format("{:g} {} ({:g}-{:g})", digits(time->value), is_long ? "s" : "ms",
                       digits(time->low), digits(time->high));
}

std::string in_words(const std::optional<double>& figure, const char* unit) {
    return figure ? fmt::format("{} {}", format_number(*figure).view(), unit) : "unknown";
}

std::string table_line(const std::array<std::string, 5>& cells) {
    const std::string line = fmt::format("{:19}{:20}{:20}{:20}{}", cells[0], cells[1] + " ",
                                         cells[2] + " ", cells[3] + " ", cells[4]);
    return line + '\n';
}

std::string times_table(const Verdict& verdict) {
    const Evidence evidence = verdict.chips.front().times.evidence;
    std::string text = fmt::format(
        "\nTime spent computing ({}):\n",
        evidence == Evidence::estimated
            ? "estimated, with its range"
            : std::string(name_of(evidence)) + ": the sum of the run's public-key rows");
    text += table_line({"", "validation", "full handshake", "resumed", "longest step"});
    for (const auto& [setup, reasons, times, charge] : verdict.chips) {
        text += table_line({fmt::format("{} {:g} MHz", setup.chip->name, setup.cpu_mhz),
                            in_words(times.validation), in_words(times.full),
                            in_words(times.resumed), in_words(times.longest_step)});
    }
    std::set<std::string> causes;
    for (const ChipVerdict& chip : verdict.chips) {
        const std::string& cause = chip.times.why_unknown;
        if (!cause.empty() && causes.insert(cause).second) text += titled("Unknown", cause);
    }
    return text;
}

std::string charge_table(const Verdict& verdict) {
    const std::optional<Charge>& first = verdict.chips.front().charge;
    if (!first) return "";
    std::string text = fmt::format("\nCharge for a day (estimated, with {:.3g} s to join Wi-Fi):\n",
                                   first->association_s);
    text += table_line({"", "new connections", "resumed", "one kept", "sleeping wins from"});
    for (const ChipVerdict& chip : verdict.chips) {
        const Charge charge = chip.charge.value_or(Charge{});
        const auto sleeping = [](const auto& figure, const auto& time) {
            return time && !figure ? "too slow" : in_words(figure, "mAh");
        };
        text += table_line(
            {std::string(chip.setup.chip->name), sleeping(charge.new_connections, chip.times.full),
             sleeping(charge.resumed_connections, chip.times.resumed),
             in_words(charge.kept_connection, "mAh"), in_words(charge.sleeping_wins_from_s, "s")});
    }
    return text;
}

// A reason that several chips share is given once.
std::string reasons_text(const Verdict& verdict, Reason::Weight weight) {
    std::string text;
    Reasons said;
    for (const ChipVerdict& chip : verdict.chips) {
        for (const Reason& reason : chip.reasons) {
            if (reason.weight != weight || std::ranges::count(said, reason) != 0) continue;
            said.push_back(reason);
            std::vector<std::string_view> chips;
            for (const ChipVerdict& other : verdict.chips) {
                if (std::ranges::count(other.reasons, reason) != 0)
                    chips.push_back(other.setup.chip->name);
            }
            text += titled(name_of(weight),
                           chips.size() == verdict.chips.size()
                               ? reason.text
                               : fmt::format("{}: {}", fmt::join(chips, ", "), reason.text));
            if (!reason.fix.empty()) text += titled("", "Fix: " + reason.fix);
        }
    }
    return text;
}

Json to_json(const std::optional<Bounded>& time) {
    if (!time) return "unknown";
    Json json{{"ns", std::llround(time->value)}};
    if (time->low != time->high)
        json["range"] = {std::llround(time->low), std::llround(time->high)};
    return json;
}

Json to_json(const std::optional<double>& figure) {
    return figure ? Json(to_significant_digits(*figure, 4)) : Json("unknown");
}

Json to_json(const ChipVerdict& chip) {
    const Times& times = chip.times;
    Json json{{"chip", chip.setup.chip->name},
              {"verdict", name_of(chip.answer())},
              {"cpu_mhz", chip.setup.cpu_mhz},
              {"optimization", chip.setup.optimization},
              {"accelerators", chip.setup.units},
              {"reasons", Json::array()},
              {"times",
               {{"evidence", name_of(times.evidence)},
                {"validation", to_json(times.validation)},
                {"full", to_json(times.full)},
                {"resumed", to_json(times.resumed)},
                {"longest_step", to_json(times.longest_step)}}}};
    if (times.longest_step) json["times"]["longest_step"]["name"] = times.longest_step_name;
    if (!times.why_unknown.empty()) json["times"]["why_unknown"] = times.why_unknown;
    for (const auto& [weight, topic, text, fix] : chip.reasons) {
        json["reasons"].push_back({{"status", name_of(weight)}, {"topic", topic}, {"text", text}});
        if (!fix.empty()) json["reasons"].back()["fix"] = fix;
    }
    if (!chip.charge) return json;
    json["charge"] = {{"evidence", "estimated"},
                      {"new_mah_per_day", to_json(chip.charge->new_connections)},
                      {"resumed_mah_per_day", to_json(chip.charge->resumed_connections)},
                      {"kept_mah_per_day", to_json(std::optional(chip.charge->kept_connection))},
                      {"sleeping_wins_from_s", to_json(chip.charge->sleeping_wins_from_s)},
                      {"association_s", chip.charge->association_s}};
    return json;
}

}  // namespace

std::string as_text(const Verdict& verdict) {
    std::string text;
    if (!verdict.chain.empty()) {
        text += titled("Chain", fmt::to_string(fmt::join(verdict.chain, " < ")));
        text += titled("Handshake", verdict.handshake);
    }
    text += titled("Heap", !verdict.heap
                               ? "unknown"
                               : fmt::format("{} at the peak, {} in one block (emulated rv32), and "
                                             "{} of packets (estimated)",
                                             results::bytes_in_words(verdict.heap->peak),
                                             results::bytes_in_words(verdict.heap->largest),
                                             results::bytes_in_words(verdict.heap->network)));
    text += times_table(verdict) + charge_table(verdict) + '\n';
    using enum Reason::Weight;
    for (const Reason::Weight weight : {fine, warning, unknown, no})
        text += reasons_text(verdict, weight);

    std::vector<std::string> answers;
    for (const ChipVerdict& chip : verdict.chips)
        answers.push_back(
            fmt::format("{} on the {}", name_of(chip.answer()), chip.setup.chip->name));
    return text + '\n' + titled("Verdict", fmt::to_string(fmt::join(answers, "; ")));
}

std::string as_json(const Verdict& verdict) {
    Json json{{"format", "espbench-check"},
              {"version", 1},
              {"verdict", name_of(verdict.answer())},
              {"chain", verdict.chain},
              {"handshake", verdict.handshake},
              {"heap", "unknown"},
              {"chips", Json::array()}};
    if (verdict.heap) {
        json["heap"] = {{"evidence", "emulated"},
                        {"peak", verdict.heap->peak},
                        {"largest", verdict.heap->largest},
                        {"network", verdict.heap->network}};
    }
    for (const ChipVerdict& chip : verdict.chips) json["chips"].push_back(to_json(chip));
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace espbench::report
