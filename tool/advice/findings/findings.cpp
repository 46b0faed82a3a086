#include "advice/findings/findings.hpp"

#include <algorithm>
#include <functional>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include "advice/findings/questions.hpp"
#include "advice/findings/rules.hpp"
#include "core/units.hpp"
#include "results/published.hpp"
#include "results/words.hpp"

namespace espbench::advice::findings {
namespace {

using results::ResultFile;

struct Rule {
    std::string title;
    // A run with such rows, and no chip's times of its own, is shown what published figures say.
    std::vector<Traits> subjects;
    std::function<std::vector<Finding>(const Figures&)> apply;
};

Rule choice(std::string title, const std::vector<Question>& questions) {
    Rule rule{std::move(title), {}, std::bind_front(advise, questions)};
    for (const Question& question : questions) {
        for (const Option& option : question.options)
            rule.subjects.insert(rule.subjects.end(), option.rows.begin(), option.rows.end());
    }
    return rule;
}

std::vector<Rule> rules() {
    using namespace questions;
    return {
        choice("The server's certificate",
               {server_certificate(kTls12), server_certificate(kTls13), server_signature()}),
        choice("The device's certificate",
               {device_certificate(kTls12), device_certificate(kTls13), device_signature()}),
        choice("Key exchange group", {group(kTls12), group(kTls13), key_agreement()}),
        choice("Cipher", {aead(64), aead(1024), aead(16384)}),
        choice("TLS version", {tls_version(Handshake::full), tls_version(Handshake::resumed)}),
        choice("Resumption", {resumption(kTls12), resumption(kTls13), wake_cycle()}),
        choice("Keep-alive", {keep_alive()}),
        {"HTTPS against HTTP",
         {{.role = Role::request, .transport = "tcp", .action = "post"}},
         price_of_https},
        {"Certificate validation",
         {{.role = Role::handshake, .mode = "unverified"}},
         price_of_validation},
        choice("EAP method", {eap_method(kTls12), eap_method(kTls13)}),
        choice("HMAC or CMAC", {mac(64), mac(1024), mac(16384)}),
        {"Hashes in software", {{.role = Role::hash}}, software_hashes},
        {"The WPA2 key", {cases::deriving_the_wpa2_key()}, price_of_wpa2_key},
        {"SNMP keys", {{.role = Role::kdf, .protocol = "snmp"}}, price_of_snmp_key},
        choice("Deriving an SNMP key",
               {snmp_feeding("sha1", "SHA-1"), snmp_feeding("sha256", "SHA-256")}),
        {"Memory", {}, heap_to_reserve},
        {"Watchdog", {}, watchdog_risks},
        {"Scheduling", {}, disturbed_cases},
        {"Fixed cost and cost per byte", {}, fixed_and_per_byte_costs},
    };
}

struct Witness {
    std::string name;
    Figures figures;

    Witness(std::string its_name, const ResultFile& file)
        : name(std::move(its_name)), figures(file) {}

    [[nodiscard]] Finding sign(Finding finding) const {
        results::Run run = figures.run();
        // Of several libraries, only one's rows were read.
        if (run.libraries.size() > 1) run.libraries = {{figures.library(), "only"}};
        finding.evidence = run.evidence;
        finding.origin = results::label({name, {run, {}, {}}});
        finding.source = run.source;
        return finding;
    }

    // Returns whether the rule found anything.
    bool testify(const Rule& rule, Topic& topic) const {
        const std::vector<Finding> findings = rule.apply(figures);
        for (const Finding& finding : findings) topic.findings.push_back(sign(finding));
        return !findings.empty();
    }

    [[nodiscard]] bool uses_accelerators() const {
        return std::ranges::any_of(figures.run().accelerators,
                                   [](const auto& unit) { return unit.second; });
    }
};

// Those most like a user's build come first: the ESP32, with its accelerators, and Mbed TLS.
std::vector<const Witness*> by_likeness(const std::vector<Witness>& witnesses) {
    std::vector<const Witness*> order;
    for (const Witness& witness : witnesses) {
        // Advice is worthless where it is not known what did the work.
        if (!witness.figures.run().accelerators.empty()) order.push_back(&witness);
    }
    std::ranges::sort(order, {}, [](const Witness* witness) {
        const Figures& figures = witness->figures;
        return std::tuple(!witness->uses_accelerators(), figures.run().target != "esp32",
                          figures.library() != "mbedtls", witness);
    });
    return order;
}

// Which option wins differs from one library to the next.
std::vector<const Witness*> of_library(const std::string& library,
                                       std::vector<const Witness*> published) {
    std::erase_if(published,
                  [&](const Witness* witness) { return witness->figures.library() != library; });
    return published;
}

bool needs_published_figures(const Witness& run, const Rule& rule) {
    if (run.figures.has_times()) return false;
    return std::ranges::any_of(run.figures.rows(), [&](const results::Row* row) {
        return std::ranges::any_of(
            rule.subjects, [&](const Traits& subject) { return row->traits.fits(subject); });
    });
}

void add_for_each_chip(const std::vector<const Witness*>& published, const Rule& rule,
                       Topic& topic) {
    std::set<std::string> chips;
    for (const Witness* witness : published) {
        const std::string& chip = witness->figures.run().target;
        if (!chips.contains(chip) && witness->testify(rule, topic)) chips.insert(chip);
    }
}

void add_likeliest(const std::vector<const Witness*>& published, const Rule& rule, Topic& topic) {
    for (const Witness* witness : published) {
        if (witness->uses_accelerators() && witness->testify(rule, topic)) return;
    }
}

// Beside a run, only figures of its own library may speak.
void add_published(const std::vector<Witness>& runs, const std::vector<const Witness*>& published,
                   bool was_asked_for, const Rule& rule, Topic& topic) {
    if (runs.empty() && was_asked_for) return add_for_each_chip(published, rule, topic);
    std::set<std::string> libraries;
    for (const Witness& run : runs) {
        if (was_asked_for || needs_published_figures(run, rule))
            libraries.insert(run.figures.library());
    }
    const auto add = was_asked_for ? add_for_each_chip : add_likeliest;
    for (const std::string& library : libraries) add(of_library(library, published), rule, topic);
}

std::string limits_of(const Figures& figures) {
    if (figures.rows().empty() && !figures.is_estimate()) return "";
    switch (figures.worth()) {
        case Worth::chip_time: return "";
        case Worth::estimated_time:
            return "Estimated times are a model's, and not measurements. Where their ranges "
                   "overlap, "
                   "no conclusion is drawn.";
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

std::vector<std::string> notes_on(const std::vector<Witness>& runs,
                                  const std::vector<Topic>& topics) {
    std::vector<std::string> notes;
    const auto add = [&](const std::string& note) {
        if (!note.empty() && std::ranges::count(notes, note) == 0) notes.push_back(note);
    };
    for (const Witness& run : runs) add(limits_of(run.figures));
    for (const Topic& topic : topics) {
        if (std::ranges::count(topic.findings, Evidence::published, &Finding::evidence) != 0)
            add("A published finding holds for the chip, the library and the build that it names.");
    }
    return notes;
}

}  // namespace

Conclusions conclude(const std::vector<results::Source>& own,
                     const std::vector<results::Source>& published) {
    std::vector<Witness> runs;
    for (const auto& run : own) runs.emplace_back(run.name, run.file);

    const bool was_asked_for = !published.empty();
    const auto built_in = was_asked_for ? std::vector<ResultFile>{} : results::published();
    std::vector<Witness> others;
    for (const auto& source : published) others.emplace_back(source.name, source.file);
    for (const ResultFile& file : built_in) others.emplace_back("", file);
    const std::vector<const Witness*> likeliest = by_likeness(others);

    Conclusions conclusions;
    for (const Rule& rule : rules()) {
        Topic topic{rule.title, {}};
        for (const Witness& run : runs) run.testify(rule, topic);
        add_published(runs, likeliest, was_asked_for, rule, topic);
        if (!topic.findings.empty()) conclusions.topics.push_back(std::move(topic));
    }
    for (std::size_t i = 0; i < runs.size(); ++i) {
        if (const auto design = recommend_for_logger(own[i].file))
            conclusions.recommendations.push_back(runs[i].sign(*design));
    }
    conclusions.notes = notes_on(runs, conclusions.topics);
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
    std::string text = fmt::format("{}: {}.", ground.subject, fmt::join(figures, ", "));
    for (const std::string& remark : ground.remarks) text += ' ' + remark;
    return text;
}

}  // namespace espbench::advice::findings
