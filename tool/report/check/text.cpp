// A verdict for a terminal: the answer, what is wrong, the figures, and what to change.
#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "advice/check/choice.hpp"
#include "report/advice.hpp"
#include "report/check/budget_notes.hpp"
#include "report/check/summary.hpp"
#include "results/words.hpp"
#include "support/strings.hpp"

namespace espbench::report::verdicts {
namespace {

using Cells = std::vector<std::string>;

constexpr std::size_t kTitleColumns = 11;
constexpr double kNotableDifference = 0.05;

std::string titled(std::string_view title, const std::string& text) {
    if (text.empty()) return "";
    return wrap(fmt::format("{:{}}", title, kTitleColumns), printable(text));
}

std::string titled_each(std::string_view title, const std::vector<std::string>& texts) {
    std::string lines;
    for (const std::string& text : texts) lines += titled(lines.empty() ? title : "", text);
    return lines;
}

// The first line has the headings. A line may end early.
std::string table_of(const std::string& title, const std::vector<Cells>& lines) {
    std::vector<std::size_t> widths(lines.front().size());
    for (const Cells& cells : lines) {
        for (std::size_t i = 0; i < cells.size(); ++i)
            widths[i] = std::max(widths[i], cells[i].size());
    }
    std::string text = '\n' + wrap("", title + ':');
    for (const Cells& cells : lines) {
        for (std::size_t i = 0; i < cells.size(); ++i)
            text += fmt::format("{:{}}", cells[i], widths[i] + 2);
        text.erase(text.find_last_not_of(' ') + 1);
        text += '\n';
    }
    return text;
}

std::string name_of_chip(const ChipVerdict& chip) {
    return std::string(chip.setup.chip->name);
}

std::string answer_text(const Verdict& verdict) {
    // Not wrapped, so that whoever reads only this line also reads what it leaves out.
    std::string text =
        fmt::format("{:{}}{}\n", "Verdict", kTitleColumns, printable(verdict_line(verdict)));
    for (const advice::Reason& reason : concerns_of(verdict)) {
        text += titled(word_for(reason.weight), reason.text);
        if (!reason.fix.empty()) text += titled("", "Fix: " + reason.fix);
    }
    text += titled("ok", fine_topics(verdict));
    if (const auto choice = advice::choose(verdict)) text += titled("Choose", choice->why);
    return text;
}

std::string heap_sentence(const ChipVerdict& chip) {
    if (!chip.costs.heap) return kUnknown;
    const advice::HeapNeed& heap = *chip.costs.heap;
    using results::bytes_in_words;
    return fmt::format(
        "{} at the peak, {} in one block{} (emulated rv32){}", bytes_in_words(heap.peak),
        bytes_in_words(heap.largest),
        heap.external == 0 ? "" : fmt::format(", {} in PSRAM", bytes_in_words(heap.external)),
        heap.network == 0
            ? ""
            : fmt::format("; {} of packets (estimated)", bytes_in_words(heap.network)));
}

std::string facts_text(const Verdict& verdict) {
    const auto handshake = [](const ChipVerdict& chip) { return handshake_of(chip.costs); };
    return '\n' + titled("Chain", joined(verdict.chain, " < ")) +
           titled("Device key", verdict.device_key) + titled("SDK", verdict.sdk) +
           titled("Figures", situation_of(verdict)) +
           titled_each("Handshake", by_chips(verdict, handshake)) +
           titled_each("Heap", by_chips(verdict, heap_sentence));
}

bool differs_notably(const Costs& left, const Costs& right) {
    const auto differs = [](double one, double other) {
        return std::abs(one - other) > kNotableDifference * other;
    };
    return (left.times.full && right.times.full &&
            differs(left.times.full->value, right.times.full->value)) ||
           (left.heap && right.heap &&
            differs(static_cast<double>(left.heap->total()),
                    static_cast<double>(right.heap->total())));
}

std::string other_trusts_figures(const ChipVerdict& chip) {
    for (const auto& [trust, answer, costs] : chip.trusts) {
        if (trust == chip.trust || !differs_notably(costs, chip.costs)) continue;
        return fmt::format("{}, a full handshake takes {} and {} of heap.", with_trust(trust),
                           time_and_range(costs.times.full), heap_of(costs));
    }
    return "";
}

std::string times_text(const Verdict& verdict) {
    std::vector<Cells> lines{{"", "validation", "full handshake", "resumed", "longest step"}};
    for (const ChipVerdict& chip : verdict.chips) {
        const advice::Times& times = chip.costs.times;
        lines.push_back({fmt::format("{} {:g} MHz", name_of_chip(chip), chip.setup.cpu_mhz),
                         time_and_range(times.validation), time_and_range(times.full),
                         time_and_range(times.resumed), time_and_range(times.longest_step)});
    }
    const auto why_unknown = [](const ChipVerdict& chip) { return chip.costs.times.why_unknown; };
    const auto why_not_resumed = [](const ChipVerdict& chip) {
        return chip.costs.times.resumed ? "" : chip.costs.times.why_not_resumed;
    };
    return table_of(fmt::format("Time spent computing ({})", evidence_of_times(verdict)), lines) +
           titled_each("Unknown", by_chips(verdict, why_unknown)) +
           titled_each("Resumed", by_chips(verdict, why_not_resumed)) +
           titled_each("Or else", by_chips(verdict, other_trusts_figures));
}

Cells battery_cells(const ChipVerdict& chip) {
    if (!chip.costs.charge) return {name_of_chip(chip), kUnknown};
    const Charge& charge = *chip.costs.charge;
    const auto sleeping = [](const std::optional<Charge::Way>& way, const auto& time) {
        if (!way) return std::string(time ? "too slow" : kUnknown);
        return battery_of(*way) + (way->is_usable ? "" : "*");
    };
    return {
        name_of_chip(chip), sleeping(charge.new_connections, chip.costs.times.full),
        sleeping(charge.resumed_connections, chip.costs.times.resumed),
        battery_of(charge.kept_connection),
        charge.sleeping_wins_from_s ? rounded(*charge.sleeping_wins_from_s, 3) + " s" : kUnknown};
}

std::string best_way_of(const ChipVerdict& chip) {
    if (!chip.costs.charge || !chip.costs.charge->best) return "";
    const Charge::Way& way = *chip.costs.charge->best;
    return fmt::format("{}, {} mAh a day: {}", way.name, rounded(way.mah_per_day.value, 2),
                       breakdown_of(chip));
}

std::string battery_text(const Verdict& verdict) {
    const Charge* charge = any_charge(verdict);
    if (charge == nullptr) return "";
    std::vector<Cells> lines{{"", "new connections", "resumed", "one kept", "sleeping wins from"}};
    for (const ChipVerdict& chip : verdict.chips) lines.push_back(battery_cells(chip));
    const bool lacks_tickets = std::ranges::any_of(
        lines, [](const Cells& cells) { return cells.size() > 2 && cells[2].ends_with('*'); });
    return table_of(battery_title(*charge) + " (estimated, with its range)", lines) +
           titled("*", lacks_tickets ? "Only with CONFIG_ESP_TLS_CLIENT_SESSION_TICKETS=y." : "") +
           titled_each("Best", by_chips(verdict, best_way_of)) +
           titled_each("Currents", by_chips(verdict, currents_of)) +
           titled("", battery_caveat(*charge));
}

Cells update_cells(const ChipVerdict& chip) {
    const Costs& costs = chip.costs;
    Cells cells{name_of_chip(chip), update_time_of(costs), update_heap_of(costs)};
    if (!costs.download || !costs.download->time) return cells;
    const Download::Time& time = *costs.download->time;
    cells.insert(
        cells.end(),
        {update_limit_of(costs), rough_time(time.link.value), rough_time(time.cipher.value),
         fmt::format("{} ({})", rough_time(time.flash.value), rough_time(time.worst_flash))});
    if (costs.download->mah) cells.push_back(rounded(costs.download->mah->value, 2) + " mAh");
    return cells;
}

std::string proposals_text(const std::vector<Proposal>& proposals) {
    std::string text;
    int rank = 0;
    for (const auto& [change, title, gain, brief_gain, price] : proposals) {
        text += wrap(
            fmt::format("{:>2}. ", ++rank),
            printable(joined({title + '.', gain, price.empty() ? "" : "Price: " + price}, " ")));
        for (const std::string& line : change->lines) text += "      " + printable(line) + '\n';
        if (!change->step.empty()) text += wrap("      ", printable(change->step));
    }
    return text;
}

std::string shortest_update(const ChipVerdict& chip) {
    const std::optional<Download>& download = advice::costs_with_advice(chip).download;
    if (!download || !download->time_with_changes) return "";
    return fmt::format("{} with these and the changes below",
                       time_and_range(download->time_with_changes));
}

std::string update_text(const Verdict& verdict) {
    const Download* download = any_download(verdict);
    if (download == nullptr) return "";
    std::vector<Cells> lines{{"", "time", "heap", "limited by", "link", "cipher", "flash (worst)",
                              any_charge(verdict) != nullptr ? "charge" : ""}};
    for (const ChipVerdict& chip : verdict.chips) lines.push_back(update_cells(chip));
    return table_of(update_title(*download) +
                        ", with its handshake, beside an open connection (estimated)",
                    lines) +
           titled_each("Link", by_chips(verdict, link_of)) +
           titled_each("Flash", by_chips(verdict, flash_of)) +
           proposals_text(update_proposals(verdict)) +
           titled_each("Then", by_chips(verdict, shortest_update));
}

std::string outcomes_text(const Verdict& verdict) {
    const bool has_charge = any_charge(verdict) != nullptr;
    const bool has_update = any_download(verdict) != nullptr;
    std::vector<Cells> lines;
    const auto add = [&](Cells cells, const std::string& battery, const std::string& update) {
        if (has_charge) cells.push_back(battery);
        if (has_update) cells.push_back(update);
        lines.push_back(std::move(cells));
    };
    add({"", "full handshake", "heap"}, "battery", "update, and its heap");
    for (const ChipVerdict& chip : verdict.chips) {
        const auto add_outcome = [&](const char* name, const std::optional<Costs>& costs) {
            if (!costs) return;
            add({fmt::format("{}, {}", name_of_chip(chip), name), time_and_range(costs->times.full),
                 heap_of(*costs)},
                battery_of(*costs), update_time_of(*costs) + ", " + update_heap_of(*costs));
        };
        add_outcome("fragment", chip.advice.with_fragment);
        add_outcome("all", chip.advice.with_all);
    }
    if (lines.size() == 1) return "";
    return table_of("With the fragment's lines, and with its steps to do as well (estimated)",
                    lines);
}

std::string changes_text(const Verdict& verdict) {
    const std::string proposals = proposals_text(handshake_proposals(verdict));
    const std::string kept = titled_each("Keep", by_chips(verdict, [](const ChipVerdict& chip) {
                                             return listed(chip.advice.kept, "and");
                                         }));
    if (proposals.empty()) return kept;
    return "\nChanges to the handshake, the greatest gain first (estimated):\n" + proposals + kept;
}

}  // namespace
}  // namespace espbench::report::verdicts

namespace espbench::report {

std::string as_text(const advice::Verdict& verdict) {
    using namespace verdicts;
    return answer_text(verdict) + facts_text(verdict) + times_text(verdict) +
           battery_text(verdict) + update_text(verdict) + changes_text(verdict) +
           outcomes_text(verdict);
}

}  // namespace espbench::report
