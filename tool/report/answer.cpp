#include "report/answer.hpp"

#include <algorithm>
#include <cctype>
#include <functional>

#include <fmt/format.h>

#include "advice/policy.hpp"
#include "core/filter.hpp"
#include "report/wording.hpp"
#include "support/groups.hpp"
#include "support/sorting.hpp"
#include "support/strings.hpp"

namespace espbench::report {
namespace {

using Words = std::vector<std::string>;

constexpr std::size_t kMostInATitle = 5;

void add_once(Words& words, std::string word) {
    if (!word.empty() && std::ranges::count(words, word) == 0) words.push_back(std::move(word));
}

// As its maker writes it.
std::string proper_name(const results::Run& run) {
    const results::Chip* chip = results::chip_if_known(run.target);
    if (chip == nullptr) {
        if (run.evidence == Evidence::host) return "a PC";
        if (run.target == "unknown") return "an unnamed processor";
        return run.target == "rv32" ? "the rv32 core" : run.target;
    }
    std::string model(chip->name.substr(std::string_view("esp32").size()));
    for (char& letter : model) letter = static_cast<char>(std::toupper(letter));
    return "the ESP32" + (model.empty() ? "" : '-' + model);
}

std::string accelerators_in_use(const results::Run& run) {
    Words used;
    bool are_all_used = true;
    for (const auto& [name, is_on] : run.accelerators) {
        const auto& present = run.accelerators_present;
        if (is_on) used.push_back(name);
        are_all_used &= is_on || (present && std::ranges::count(*present, name) == 0);
    }
    if (used.empty()) return are_all_used ? "" : "accelerators off";
    return are_all_used ? "accelerators on" : fmt::format("{} on", fmt::join(used, "/"));
}

Words build_of(const Source& source) {
    const results::Run& run = source.file.run;
    Words parts{run.cpu_mhz ? fmt::format("{:.0f} MHz", *run.cpu_mhz) : "",
                run.sdk,
                libraries_of(run),
                run.optimization,
                run.profile.empty() || run.profile == "stock" ? "" : run.profile + " profile",
                accelerators_in_use(run)};
    std::erase(parts, "");
    return parts;
}

struct Said {
    std::string text;
    Words runs;
};

// Each text that `of` gives for any run, with the runs that have it.
std::vector<Said> gathered(const Report& report, const std::function<Words(const Source&)>& of) {
    Groups<Said> groups;
    for (const Source& run : report.runs) {
        for (const std::string& text : of(run)) {
            groups[text].text = text;
            groups[text].runs.push_back(results::short_name(run, report.runs));
        }
    }
    return std::move(groups.values());
}

Words with_names(const std::vector<Said>& all, const Report& report) {
    Words sentences;
    for (const auto& [text, runs] : all) {
        const bool is_of_all = runs.size() >= report.runs.size();
        sentences.push_back(is_of_all ? text : fmt::format("{}: {}", fmt::join(runs, ", "), text));
    }
    return sentences;
}

Words cautions_of(const Source& source) {
    const results::ResultFile& file = source.file;
    Words cautions;
    if (!file.run.complete) cautions.emplace_back("The run ended early, so cases are missing.");
    if (const auto failed = std::ranges::count(file.rows, Outcome::failed, &results::Row::status))
        cautions.push_back(fmt::format("{} of {} cases FAILED.", failed, file.rows.size()));
    if (std::ranges::any_of(file.rows, [](const results::Row& row) {
            return results::find_named(row.conditions, "unmeasured").has_value();
        }))
        cautions.emplace_back("Constants that nobody has measured widen some ranges.");
    return cautions;
}

std::string worth_in_words(const results::ResultFile& file) {
    const auto row = std::ranges::find(file.rows, Outcome::ok, &results::Row::status);
    switch (advice::worth_of(file.run, row == file.rows.end() ? Unit::ns : row->unit)) {
        case advice::Worth::estimated_time:
            return "a model's figures. No time here was measured; a chip's may be anywhere in the "
                   "range.";
        case advice::Worth::count: return "counts of instructions, which are not times.";
        case advice::Worth::pc_time: return "measured on a PC. These are not an ESP32's times.";
        case advice::Worth::nothing: return "an emulator's times mean nothing. Its memory does.";
        default:
            return file.run.evidence == Evidence::silicon ? "measured on a chip."
                                                          : "someone else's measurements.";
    }
}

}  // namespace

std::string title_of(const Report& report) {
    if (report.runs.empty()) return "Published figures for real chips";
    Words subjects;
    Words kinds;
    Words names;
    for (const Source& run : report.runs) {
        add_once(subjects, proper_name(run.file.run));
        add_once(kinds, std::string(name_of(run.file.run.evidence)));
        add_once(names, run.name);
    }
    // One article serves a row of chips.
    for (std::size_t i = subjects.size() - 1; i > 0; --i) {
        if (subjects[i].starts_with("the ESP32") && subjects[i - 1].starts_with("the ESP32"))
            subjects[i].erase(0, std::string_view("the ").size());
    }
    std::string subject = subjects.size() > kMostInATitle ? fmt::format("{} chips", subjects.size())
                                                          : listed(subjects, "and");
    if (subjects.size() == 1 && report.runs.size() > 1) {
        subject += ": " + (names.size() > 1 && names.size() <= kMostInATitle
                               ? listed(names, "and")
                               : fmt::format("{} runs side by side", report.runs.size()));
    }
    return fmt::format("Time and memory on {} ({})", subject, fmt::join(kinds, ", "));
}

std::vector<Sentence> evidence_of(const Report& report) {
    std::vector<Sentence> all;
    for (const Source& run : report.runs) {
        const std::string text = worth_in_words(run.file);
        if (std::ranges::count(all, text, &Sentence::text) == 0)
            all.push_back({run.file.run.evidence, text});
    }
    return all;
}

bool must_name(Evidence evidence, const Report& report) {
    return report.runs.empty() || std::ranges::any_of(report.runs, [&](const Source& run) {
               return run.file.run.evidence != evidence;
           });
}

std::string answer_of(const advice::findings::Decision& decision, const Report& report) {
    Words sentences;
    std::optional<Evidence> named;
    for (const auto& [evidence, text] : decision.answer) {
        // After another's, even the report's own evidence needs its name.
        if (named ? named != evidence : must_name(evidence, report)) {
            sentences.push_back(fmt::format("[{}]", name_of(evidence)));
            named = evidence;
        }
        sentences.push_back(text);
    }
    return fmt::to_string(fmt::join(sentences, " "));
}

std::string tag_of(const advice::findings::Finding& finding) {
    return fmt::format("[{}] {}", name_of(finding.evidence), listed(finding.chips, "and"));
}

std::string tagged_advice(const advice::findings::Finding& finding) {
    return tag_of(finding) + (finding.chips.empty() ? "" : ": ") + finding.advice.text();
}

bool has_grounds(const advice::findings::Conclusions& conclusions) {
    return conclusions.recommendation ||
           std::ranges::any_of(conclusions.decisions, [](const advice::findings::Decision& each) {
               return !each.topic.findings.empty();
           });
}

std::string premises_of(const advice::findings::WholeMessage& message) {
    Groups<Words> families;
    for (const std::string& id : message.rows) families[std::string(family_of(id))].push_back(id);
    Words rows;
    std::ranges::transform(families.values(), std::back_inserter(rows), abbreviated);
    return fmt::format("{} Rows: {}", fmt::join(message.premises, " "), fmt::join(rows, ", "));
}

std::string builds_of(const Report& report) {
    Groups<std::pair<Words, Words>> by_runs;
    by_runs[""];  // What all share.
    for (const auto& [part, runs] : gathered(report, build_of)) {
        const Words names = runs.size() < report.runs.size() ? runs : Words{};
        auto& group = by_runs[fmt::to_string(fmt::join(names, "\n"))];
        group.first = names;
        group.second.push_back(part);
    }
    Words sentences;
    for (const auto& [names, parts] : by_runs.values()) {
        if (parts.empty()) continue;
        sentences.push_back(fmt::format("{}{}{}.", fmt::join(names, ", "),
                                        names.empty() ? "" : ": ", fmt::join(parts, ", ")));
    }
    return fmt::to_string(fmt::join(sentences, " "));
}

Words cautions_on(const Report& report) {
    return with_names(gathered(report, cautions_of), report);
}

Words notes_of(const Report& report) {
    std::vector<Said> notes =
        gathered(report, [](const Source& run) { return run.file.run.notes; });
    sort_by(notes, [&](const Said& note) { return note.runs.size() >= report.runs.size(); });
    return with_names(notes, report);
}

}  // namespace espbench::report
