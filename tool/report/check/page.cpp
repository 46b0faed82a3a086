#include "report/check/page.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "advice/check/choice.hpp"
#include "report/check/budget_notes.hpp"

namespace espbench::report::verdicts {
namespace {

constexpr std::size_t kMostConcerns = 5;
constexpr std::size_t kMostChanges = 10;

// "new; joining 80 %".
std::string way_and_greatest_part(const Costs& costs) {
    if (!costs.charge || !costs.charge->best) return kUnknown;
    const Charge::Way& way = *costs.charge->best;
    const Charge::Part& part = way.greatest_part();
    return fmt::format("{}; {} {:.0f} %", way.name, part.name,
                       100 * part.mah_per_day / way.mah_per_day.value);
}

std::string full_time_of(const Costs& costs) {
    return time_and_range(costs.times.full);
}

std::string shortest_update_of(const Costs& costs) {
    const bool is_shorter = costs.download && costs.download->time_with_changes;
    return is_shorter ? time_and_range(costs.download->time_with_changes) : update_time_of(costs);
}

std::string limit_and_heap_of(const Costs& costs) {
    return update_limit_of(costs) + "; " + update_heap_of(costs);
}

// The limit is known only of the update as it is.
std::string limit_and_heap_of_shortest(const Costs& costs) {
    if (!costs.download || !costs.download->heap || costs.download->changes.empty())
        return limit_and_heap_of(costs);
    auto heap = static_cast<double>(*costs.download->heap);
    for (const Improvement& change : costs.download->changes) heap -= change.saved_bytes;
    return results::bytes_in_words(heap);
}

std::vector<Page::Line> side_by_side_lines(const Verdict& verdict) {
    using CostsOf = const Costs& (*)(const ChipVerdict&);
    const CostsOf as_it_is = [](const ChipVerdict& chip) -> const Costs& { return chip.costs; };
    const CostsOf advised = advice::costs_with_advice;
    std::vector<Page::Line> lines{{"Verdict"}};
    for (const ChipVerdict& chip : verdict.chips) lines.back().cells.push_back(answer_of(chip));
    const auto add = [&](std::string label, CostsOf costs_of, std::string (*text)(const Costs&)) {
        lines.push_back({std::move(label)});
        for (const ChipVerdict& chip : verdict.chips)
            lines.back().cells.push_back(text(costs_of(chip)));
    };
    const Charge* charge = any_charge(verdict);
    const Download* download = any_download(verdict);
    const auto add_figures = [&](CostsOf costs_of) {
        add("Full handshake, computing", costs_of, full_time_of);
        add("Its heap", costs_of, heap_of);
        if (charge != nullptr) {
            add(battery_title(*charge), costs_of, battery_of);
            add("Best way; its main cost", costs_of, way_and_greatest_part);
        }
        if (download == nullptr) return;
        add(update_title(*download), costs_of,
            costs_of == advised ? shortest_update_of : update_time_of);
        add("Its limit; its heap", costs_of,
            costs_of == advised ? limit_and_heap_of_shortest : limit_and_heap_of);
    };

    const std::string situation = situation_of(verdict);
    lines.push_back(
        {situation.empty() ? "As it is" : fmt::format("To start with ({})", situation)});
    add_figures(as_it_is);
    const auto has_advice = [&](const ChipVerdict& chip) { return &advised(chip) != &chip.costs; };
    if (std::ranges::none_of(verdict.chips, has_advice)) return lines;
    lines.push_back({"With the changes"});
    add_figures(advised);
    return lines;
}

std::vector<std::string> page_notes(const Verdict& verdict) {
    const auto labelled = [](const char* label, const std::string& text) {
        if (text.empty()) return text;
        return fmt::format("{}: {}{}", label, text, text.ends_with('.') ? "" : ".");
    };
    const auto of_chips = [&](const auto& text_of) {
        return joined(by_chips(verdict, text_of), "; ");
    };
    const Charge* charge = any_charge(verdict);
    std::vector<std::string> notes{
        joined({labelled("Chain", joined(verdict.chain, " < ")),
                labelled("Handshake", of_chips([](const ChipVerdict& chip) {
                             return handshake_of(chip.costs);
                         })),
                labelled("Device key", verdict.device_key), labelled("SDK", verdict.sdk)},
               " "),
        joined({fmt::format("Evidence: the handshake's time is {}. Heap is from an emulated rv32, "
                            "with estimated packets. All else is estimated.",
                            evidence_of_times(verdict)),
                charge != nullptr ? battery_caveat(*charge) : "",
                labelled("Link", of_chips(link_of)), labelled("Flash", of_chips(flash_of))},
               " ")};
    std::erase(notes, "");
    return notes;
}

}  // namespace

Page page_of(const Verdict& verdict) {
    const advice::Choice choice = advice::choose(verdict).value_or(advice::Choice{});
    Page page{.title = verdict.server.empty() ? "TLS check" : "TLS check of " + verdict.server,
              .verdict = verdict_line(verdict),
              .choice = choice.why,
              .chosen_chip = std::string(choice.chip),
              .concerns = concerns_of(verdict),
              .fine = fine_topics(verdict),
              .chips = {},
              .lines = side_by_side_lines(verdict),
              .changes = {{"Changes to the handshake", handshake_proposals(verdict)},
                          {"Changes to an update", update_proposals(verdict)}},
              .notes = page_notes(verdict)};
    for (const ChipVerdict& chip : verdict.chips) page.chips.emplace_back(chip.setup.chip->name);

    const auto keep = [&](auto& items, std::size_t most, const char* name) {
        if (items.size() <= most) return;
        page.notes.insert(
            page.notes.begin(),
            fmt::format("{} that only the terminal's view lists: {}.", name, items.size() - most));
        items.resize(most);
    };
    keep(page.changes.front().proposals, kMostChanges, "Smaller changes");
    // Only warnings may go.
    const auto weighty = std::ranges::count_if(page.concerns, [](const advice::Reason& reason) {
        return reason.weight != advice::Reason::Weight::warning;
    });
    keep(page.concerns, std::max(kMostConcerns, static_cast<std::size_t>(weighty)), "Warnings");
    std::erase_if(page.changes, [](const Page::Changes& each) { return each.proposals.empty(); });
    return page;
}

}  // namespace espbench::report::verdicts
