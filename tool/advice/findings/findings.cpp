#include "advice/findings/findings.hpp"

#include <algorithm>
#include <functional>

#include <fmt/format.h>

#include "advice/findings/codecs/codecs.hpp"
#include "advice/findings/questions.hpp"
#include "advice/findings/rules.hpp"
#include "advice/findings/sharing.hpp"
#include "advice/findings/storage/storage.hpp"
#include "core/units.hpp"
#include "support/strings.hpp"

namespace espbench::advice::findings {
namespace {

// One question.
struct Rule {
    std::string title;
    std::string label;  // Of its decision. Empty if few designs need it.
    // A run with such rows, and no chip's times of its own, is shown what published figures say.
    std::vector<Traits> subjects;
    std::function<std::optional<Finding>(const Figures&)> apply;
    bool is_of_costs = true;
    std::vector<Question> questions = {};  // If it is a choice.
};

Rule choice(std::string title, std::string label, const std::vector<Question>& questions) {
    Rule rule{std::move(title), std::move(label), {}, std::bind_front(advise, questions), true,
              questions};
    for (const Question& question : questions) {
        for (const Option& option : question.options)
            rule.subjects.insert(rule.subjects.end(), option.rows.begin(), option.rows.end());
    }
    return rule;
}

std::vector<Rule> rules() {
    using namespace questions;
    const Traits unverified{.role = Role::handshake, .mode = "unverified"};
    std::vector<Rule> all{
        choice("The server's certificate", "Server cert",
               {server_certificate(kTls12), server_certificate(kTls13), server_signature()}),
        choice("The device's certificate", "Device cert",
               {device_certificate(kTls12), device_certificate(kTls13), device_signature()}),
        choice("Key exchange group", "Key exchange",
               {group(kTls12), group(kTls13), key_agreement()}),
        choice("Cipher", "Cipher", {aead(16384), aead(1024), aead(64)}),
        choice("TLS version", "TLS version",
               {tls_version(Handshake::resumed), tls_version(Handshake::full)}),
        choice("Resumption", "Reconnecting",
               {resumption(kTls12), resumption(kTls13), wake_cycle()}),
        choice("Keep-alive", "Keep-alive", {keep_alive()}),
        choice("EAP method", "802.1X method", {eap_method(kTls12), eap_method(kTls13)}),
        {"Curves on the RSA unit", "RSA unit", {}, unit_or_software},
        {"HTTPS against HTTP",
         "",
         {{.role = Role::request, .transport = "tcp", .action = "post"}},
         price_of_https},
        {"Certificate validation", "", {unverified}, price_of_validation},
        {"Certificate validation", "", {unverified}, price_of_name_check},
        choice("HMAC or CMAC", "", {mac(64), mac(1024), mac(16384)}),
        {"Hashes in software", "", {{.role = Role::hash}}, software_hashes},
        {"The WPA2 key", "", {cases::deriving_the_wpa2_key()}, price_of_wpa2_key},
        {"SNMP keys", "", {{.role = Role::kdf, .protocol = "snmp"}}, price_of_snmp_key},
        choice("Deriving an SNMP key", "",
               {snmp_feeding("sha1", "SHA-1"), snmp_feeding("sha256", "SHA-256")}),
    };
    for (const auto& [label, apply] : heap_questions())
        all.push_back({"Memory", label, {}, apply, false});
    all.push_back({"Watchdog", "Watchdog", {}, watchdog_risks});
    all.push_back({"Scheduling", "", {}, disturbed_cases});
    all.push_back({"Fixed cost and cost per byte", "", {}, fixed_and_per_byte_costs});
    return all;
}

// If it has, and found nothing, then there is nothing to find.
bool has_timed_the_rows_of(const Finding& finding, const Figures& figures) {
    if (finding.grounds.empty() || finding.grounds.front().rows.empty()) return false;
    return figures.has_times() &&
           std::ranges::all_of(finding.grounds.front().rows, [&](const std::string& id) {
               return std::ranges::count(figures.rows(), id, &results::Row::id) != 0;
           });
}

// For each chip, the finding of the best witness that has the figures.
std::vector<Finding> hear(const Witnesses& witnesses, const Rule& rule) {
    std::vector<Finding> shared;
    std::vector<std::pair<const Witness*, bool>> heard;  // With whether it found anything.
    for (const Witness* witness : witnesses.on(rule.subjects)) {
        const Figures& figures = witness->figures;
        const std::optional<Finding> finding = rule.apply(figures);
        const bool rests_on_costs = rule.is_of_costs && figures.has_costs();
        const auto has_settled_it = [&](const auto& earlier) {
            const auto& [better, has_found] = earlier;
            return witnesses.silences(*better, *witness) &&
                   (has_found ||
                    (rests_on_costs && has_timed_the_rows_of(*finding, better->figures)));
        };
        const bool stands = finding && std::ranges::none_of(heard, has_settled_it);
        if (stands) share(shared, witness->sign(*finding));
        heard.emplace_back(witness, stands);
    }
    drop_names_of_all(shared, witnesses.foremost());
    return shared;
}

std::string limits_of(const Figures& figures) {
    if (figures.rows().empty() && !figures.is_estimate()) return "";
    const auto is_of_storage = [](const results::Row* row) {
        return row->traits.role == Role::storage;
    };
    // Its findings say whose times they are.
    if (figures.worth() == Worth::pc_time && std::ranges::all_of(figures.rows(), is_of_storage))
        return "";
    switch (figures.worth()) {
        case Worth::chip_time: return "";
        case Worth::estimated_time:
            return "Estimated times are a model's, and not measurements. A gain that its error "
                   "could undo is left out.";
        case Worth::unplaced_time:
            return "The log names no chip, and a PC's times would mislead about one, so they are "
                   "not "
                   "used. If it is a chip's, import it with --chip.";
        case Worth::count:
            return "Counts of instructions are software only. A chip's accelerators can reverse "
                   "the choice of "
                   "certificate, cipher and group.";
        default:
            return fmt::format(
                "Times with the evidence '{}' would mislead about a chip, so only bytes, round "
                "trips and "
                "memory are used.",
                name_of(figures.run().evidence));
    }
}

// With the chips that have the times, and for which those decide nothing.
std::vector<Sentence> answer_to(const Rule& rule, const std::vector<Finding>& findings,
                                const std::vector<const Witness*>& runs) {
    std::vector<Sentence> answer = in_short(findings);
    std::vector<std::string> undecided;
    Evidence evidence = Evidence::silicon;
    for (const Witness* run : runs) {
        const auto holds_for_it = [&](const Finding& finding) {
            return finding.chips.empty() || std::ranges::count(finding.chips, run->subject) != 0;
        };
        const auto is_timed = [&](const Question& each) { return was_timed(each, run->figures); };
        if (std::ranges::any_of(findings, holds_for_it) ||
            std::ranges::none_of(rule.questions, is_timed))
            continue;
        undecided.push_back(run->subject);
        evidence = std::max(evidence, run->figures.run().evidence);
    }
    if (undecided.empty()) return answer;
    const std::string where =
        undecided.size() < runs.size() ? " on " + listed(undecided, "and") : "";
    answer.push_back({evidence, fmt::format("Too close to call{}.", where)});
    return answer;
}

// Two reserves for one kind of connection would seem to contradict each other.
void reconcile(Decision& decision, const Recommendation& design) {
    for (const Finding& finding : decision.topic.findings) {
        const auto differs = [&](const Finding& step) {
            return step.advice.is_like(finding.gist) && step.advice.text() != finding.gist.text();
        };
        if (std::ranges::any_of(design.steps, differs)) {
            decision.answer.push_back(
                {finding.evidence, "That covers every case, and not only a logger's."});
            return;
        }
    }
}

void add_note(std::vector<std::string>& notes, const std::string& note) {
    if (!note.empty() && std::ranges::count(notes, note) == 0) notes.push_back(note);
}

void ask(const Rule& rule, const Witnesses& witnesses, Conclusions& conclusions) {
    Topic topic{rule.title, hear(witnesses, rule)};
    if (std::ranges::count(topic.findings, Evidence::published, &Finding::evidence) != 0) {
        add_note(conclusions.notes,
                 "A published finding holds for the chip, the library and the build that it "
                 "names.");
    }
    if (rule.label.empty()) {
        if (!topic.findings.empty()) conclusions.further.push_back(std::move(topic));
    } else if (const auto answer = answer_to(rule, topic.findings, witnesses.foremost());
               !answer.empty()) {
        conclusions.decisions.push_back({rule.label, answer, std::move(topic)});
        if (rule.label == kTlsHeap && conclusions.recommendation)
            reconcile(conclusions.decisions.back(), *conclusions.recommendation);
    }
}

void take_in(storage::Advice advice, Conclusions& conclusions) {
    std::ranges::move(advice.decisions, std::back_inserter(conclusions.decisions));
    std::ranges::move(advice.notes, std::back_inserter(conclusions.notes));
    if (conclusions.recommendation)
        std::ranges::move(advice.steps, std::back_inserter(conclusions.recommendation->steps));
}

// An answer that has many other decisions has room for two lines on codecs. The rest are then
// further findings.
void ask_about_codecs(const Witnesses& witnesses, Conclusions& conclusions) {
    constexpr std::size_t kMostOtherDecisions = 3;
    const bool has_room = conclusions.decisions.size() <= kMostOtherDecisions;
    for (const auto& [title, label, apply] : codecs::questions())
        ask({title, has_room ? label : "", {}, apply}, witnesses, conclusions);
    for (const Witness* run : witnesses.foremost()) {
        if (auto message = codecs::whole_message(*run))
            conclusions.messages.push_back(std::move(*message));
        if (has_room) add_note(conclusions.notes, codecs::how_to_get_a_whole_message(*run));
    }
    if (has_room) {
        std::ranges::move(codecs::headlines(witnesses.own()),
                          std::back_inserter(conclusions.overview.lines));
        return;
    }
    for (const auto& [title, label, apply] : codecs::questions_in_short())
        ask({title, label, {}, apply}, witnesses, conclusions);
}

}  // namespace

Conclusions conclude(const std::vector<results::Source>& own,
                     const std::vector<results::Source>& published, DataRate data_rate) {
    const Witnesses witnesses(own, published);
    Conclusions conclusions{.notes = {},
                            .overview = overview(own, witnesses.own()),
                            .decisions = choose_a_chip(witnesses.foremost()),
                            .recommendation = recommend_for_logger(witnesses),
                            .further = {}};
    for (const Witness* run : witnesses.own()) add_note(conclusions.notes, limits_of(run->figures));
    for (const Rule& rule : rules()) ask(rule, witnesses, conclusions);
    take_in(storage::advise(witnesses, published, data_rate), conclusions);
    ask_about_codecs(witnesses, conclusions);
    return conclusions;
}

std::string ratio_in_words(double ratio) {
    return fmt::format("{}x", format_number(ratio).view());
}

std::string in_words(const Ground& ground) {
    std::vector<std::string> figures;
    for (const Bar& bar : ground.bars)
        figures.push_back(bar.label + ' ' + bar.text +
                          (bar.range.empty() ? "" : " [" + bar.range + ']'));
    if (ground.ratio)
        figures.at(ground.ratio_at) += fmt::format(" ({})", ratio_in_words(*ground.ratio));
    std::string text =
        fmt::format("{}{}: {}.", ground.subject, ground.whose.empty() ? "" : ", on " + ground.whose,
                    fmt::join(figures, ", "));
    for (const std::string& remark : ground.remarks) text += ' ' + remark;
    return text;
}

}  // namespace espbench::advice::findings
