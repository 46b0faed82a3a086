#include "advice/findings/storage/storage.hpp"

#include <algorithm>
#include <functional>

#include "advice/findings/sharing.hpp"
#include "advice/findings/storage/rules.hpp"
#include "results/published.hpp"
#include "results/storage.hpp"
#include "support/groups.hpp"

namespace espbench::advice::findings::storage {
namespace {

struct Rule {
    const char* title;
    const char* label;
    std::function<Statements(const Figures&)> apply;
    // A run with such a row, and no chip's times, is shown what published figures say.
    bool (*is_its_subject)(const Row&) = nullptr;
    bool is_of_counts = false;  // They are the same on every chip.
};

bool is_a_write(const Row& row) {
    return results::is_of_a_file(row) && row.traits.action == "write";
}

bool is_a_long_stream(const Row& row) {
    return row.traits.fits({.role = Role::transfer, .mode = "sustained"}) &&
           row.status != Outcome::skipped;
}

std::vector<Rule> rules_for(DataRate rate) {
    return {
        {"Media that failed", "Medium", faulty_media},
        {"The block to write", "Block size", block_sizes, is_a_write},
        {"When to flush", "Flushing", flush_intervals, is_a_write},
        {"Stalls", "Buffer", [=](const Figures& each) { return stall_buffers(each, rate); },
         is_a_write},
        {"The card's clock", "Card clock", card_clocks, is_a_write},
        {"The flash's life", "Flash life",
         [=](const Figures& each) { return flash_life(each, rate); }, nullptr, true},
        {"The W5500's clock", "W5500 clock", w5500_clock, is_a_long_stream},
        {"Updates", "Update", limit_of_an_update},
    };
}

bool needs_stand_ins(const Rule& rule, std::span<const Witness* const> runs) {
    bool is_asked = false;
    for (const Witness* run : runs) {
        if (rule.is_its_subject == nullptr ||
            std::ranges::none_of(run->figures.file().rows, rule.is_its_subject))
            continue;
        if (worth_of(run->figures.run()) == Worth::chip_time) return false;
        is_asked = true;
    }
    return is_asked;
}

// What has been said about one medium.
struct Record {
    std::vector<const Witness*> speakers;
    std::vector<Finding> findings;
    std::vector<Finding> steps;
};

// A second copy of the same counts would tell nothing.
void add_finding(std::vector<Finding>& findings, const Finding& finding, bool is_of_counts) {
    const auto same = std::ranges::find_if(findings, [&](const Finding& other) {
        return is_of_counts && other.evidence == finding.evidence &&
               other.advice.text() == finding.advice.text();
    });
    if (same == findings.end()) return share(findings, finding);
    same->chips.push_back(finding.chips.front());
}

// `speakers` come with the best evidence first.
std::vector<Record> hear_all(const Rule& rule, std::span<const Witness* const> speakers) {
    Groups<Record> records;
    for (const Witness* witness : speakers) {
        for (const Statement& said : rule.apply(witness->figures)) {
            Record& record = records[said.about];
            const auto silences_it = [&](const Witness* other) {
                return other->outranks(*witness);
            };
            if (std::ranges::any_of(record.speakers, silences_it)) continue;
            record.speakers.push_back(witness);
            add_finding(record.findings, witness->sign(said.finding), rule.is_of_counts);
            if (said.step.empty()) continue;
            add_finding(record.steps, witness->sign({said.step, said.finding.grounds}),
                        rule.is_of_counts);
        }
    }
    return std::move(records.values());
}

std::vector<std::string> notes_on(const std::vector<Decision>& decisions, bool is_of_a_folder) {
    std::vector<std::string> notes;
    if (is_of_a_folder) {
        notes.emplace_back(
            "Findings on the PC's folder hold for that folder alone, and not for a chip or a "
            "card.");
    }
    if (std::ranges::any_of(decisions, [](const Decision& decision) {
            return std::ranges::count(decision.answer, Evidence::published, &Sentence::evidence) !=
                   0;
        }))
        notes.emplace_back("A published card or link is someone else's, and yours may differ.");
    return notes;
}

}  // namespace

Advice advise(const Witnesses& witnesses, const std::vector<results::Source>& published,
              DataRate data_rate) {
    std::vector<const Witness*> runs = witnesses.on({});
    std::erase_if(runs, [](const Witness* each) { return !each->is_own; });
    const std::vector<Rule> rules = rules_for(data_rate);
    const auto wants_stand_ins = [&](const Rule& rule) {
        return published.empty() && needs_stand_ins(rule, runs);
    };
    const std::vector<results::ResultFile> carried = std::ranges::any_of(rules, wants_stand_ins)
                                                         ? results::published()
                                                         : std::vector<results::ResultFile>{};
    std::vector<Witness> others;
    for (const auto& [name, file] : published)
        others.push_back({name, file.run.target, Figures(file), false});
    for (const results::ResultFile& file : carried)
        others.push_back({"", file.run.target, Figures(file), false});

    Advice advice;
    bool is_of_a_folder = false;
    for (const Rule& rule : rules) {
        std::vector<const Witness*> speakers = runs;
        if (!published.empty() || wants_stand_ins(rule)) {
            for (const Witness& other : others) speakers.push_back(&other);
        }
        for (Record& record : hear_all(rule, speakers)) {
            for (auto* findings : {&record.findings, &record.steps})
                drop_names_of_all(*findings, witnesses.foremost());
            is_of_a_folder |=
                !rule.is_of_counts && record.findings.front().evidence == Evidence::host;
            advice.decisions.push_back(
                {rule.label, in_short(record.findings), {rule.title, record.findings}});
            std::ranges::move(record.steps, std::back_inserter(advice.steps));
        }
    }
    advice.notes = notes_on(advice.decisions, is_of_a_folder);
    return advice;
}

}  // namespace espbench::advice::findings::storage
