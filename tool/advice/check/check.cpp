#include "advice/check/check.hpp"

#include <fmt/format.h>

#include "advice/check/ranking.hpp"
#include "support/errors.hpp"
#include "support/parallel.hpp"
#include "support/sorting.hpp"

namespace espbench::advice {
namespace {

using enum Reason::Weight;

Answer answer_of(const Reasons& reasons) {
    if (has(reasons, no)) return Answer::no;
    return has(reasons, unknown) ? Answer::unknown : Answer::yes;
}

// One way of trusting, on one chip.
struct Way {
    const sdk::Project* project;
    Trust trust;
    Judgement judged{};

    [[nodiscard]] Answer answer() const { return answer_of(judged.reasons); }
};

std::vector<Trust> trusts_to_judge(const Question& question, const sdk::Project& project) {
    if (question.trust) return {*question.trust};
    if (!question.connection.trusted || !project.is_on("MBEDTLS_CERTIFICATE_BUNDLE"))
        return {Trust::pem};
    return {Trust::pem, Trust::bundle};
}

Reason without_authorities(Trust trust) {
    return {unknown, "trust",
            trust == Trust::pem ? "Trust cannot be judged without the device's CA."
                                : "Trust cannot be judged: no ESP-IDF is loaded to take the "
                                  "bundle from.",
            trust == Trust::pem
                ? "Give it with --ca."
                : "Load ESP-IDF's environment, or give the bundle's CAs with --ca."};
}

// What holds for only one way of trusting says so, unless all is well.
Reasons merged(std::span<const Way> ways, const Way& shown) {
    Reasons all;
    for (const Way& way : ways) {
        for (Reason reason : way.judged.reasons) {
            const auto is_alike = [&](const Reason& other) {
                return other.topic == reason.topic && other.weight == reason.weight;
            };
            const bool is_general = std::ranges::all_of(ways, [&](const Way& other) {
                return std::ranges::any_of(other.judged.reasons, is_alike);
            });
            const bool is_grave = reason.weight == no || reason.weight == unknown;
            // The other way's figures differ a little, and would only say the same again.
            if (&way != &shown && (is_general || reason.weight == fine)) continue;
            if (!is_general && (is_grave || &way != &shown))
                reason.text =
                    (way.trust == Trust::pem ? "With PEM: " : "With the bundle: ") + reason.text;
            if (std::ranges::count(all, reason) == 0) all.push_back(std::move(reason));
        }
    }
    const Reasons said = all;
    std::erase_if(all, [&](const Reason& reason) {
        return reason.weight == fine && std::ranges::any_of(said, [&](const Reason& other) {
                   return other.topic == reason.topic && other.weight < warning;
               });
    });
    sort_by(all, &Reason::weight);
    return all;
}

// The figures are those of the way that fares best.
const Way& way_to_show(std::span<const Way> ways) {
    return *std::ranges::min_element(ways, {}, &Way::answer);
}

ChipVerdict verdict_on(std::span<const Way> ways, const Question& question, Judge& judge) {
    const Way& shown = way_to_show(ways);
    const bool agree =
        std::ranges::all_of(ways, [&](const Way& way) { return way.answer() == shown.answer(); });
    ChipVerdict chip{.setup = shown.project->setup(),
                     .answer = agree ? shown.answer() : Answer::unknown,
                     .reasons = merged(ways, shown),
                     .costs = shown.judged.costs,
                     .is_mended = shown.judged.is_mended};
    if (question.connection.trusted) {
        chip.trust = shown.judged.scene ? shown.judged.scene->connection().trust : shown.trust;
        for (const Way& way : ways)
            chip.trusts.push_back({way.trust, way.answer(), way.judged.costs});
    }
    if (!shown.judged.scene) return chip;
    if (question.wants_advice) chip.advice = advise(shown.judged, judge);
    chip.advice.fixes = shown.judged.scene->situation.added_lines;
    return chip;
}

std::vector<std::string> unasked_in(const Question& question, const Way& way) {
    const Connection& connection = question.connection;
    std::vector<std::string> unasked;
    if (!connection.trusted && !question.trust) unasked.emplace_back("trust (no --ca)");
    if (connection.greeting.name.empty()) unasked.emplace_back("the name (no --name)");
    if (question.heap.free == 0) unasked.emplace_back("heap (no --heap)");
    if (question.server.empty()) {
        unasked.emplace_back("the server's settings (no --server)");
    } else if (way.judged.scene && way.judged.scene->shown() && connection.client &&
               connection.client_key.empty()) {
        unasked.emplace_back("the device's key (no --client-key)");
    }
    return unasked;
}

std::unique_ptr<Server> server_of(Question& question) {
    std::string& name = question.connection.greeting.name;
    if (question.server.empty()) return std::make_unique<Server>(in_order(*question.chain, name));
    const std::optional<HostAndPort> address = parse_host_and_port(question.server);
    if (!address) throw BadInput(fmt::format("'{}' is not HOST:PORT.", question.server));
    if (name.empty()) name = address->host;
    return std::make_unique<Server>(*address);
}

}  // namespace

Verdict check(Question question) {
    const std::unique_ptr<Server> server = server_of(question);
    Connection& connection = question.connection;
    Reasons general;
    if (question.trust && !connection.trusted)
        general.push_back(without_authorities(*question.trust));
    const SharedChain as_given = connection.client;
    if (as_given) connection.client = in_order(*as_given, "");
    const bool is_misplaced =
        as_given && X509_cmp(as_given->front().get(), connection.client->front().get()) != 0;

    std::vector<Way> ways;
    for (const sdk::Project& project : question.projects) {
        for (const Trust trust : trusts_to_judge(question, project))
            ways.push_back({&project, trust});
    }
    Judge judge(question, *server);
    in_parallel(ways.size(), [&](std::size_t index) {
        Situation situation{*ways[index].project, connection};
        situation.connection.trust = ways[index].trust;
        Judgement& judged = ways[index].judged = judge.judge(std::move(situation));
        append(judged.reasons, general);
        if (!is_misplaced || !judged.scene || judged.scene->shown() == nullptr) return;
        judged.is_mended = true;
        judged.reasons.push_back(
            {no, "client",
             "The first certificate in the device's file is a CA's, and esp-tls takes "
             "that for the device's own.",
             "Put the device's first, and each issuer after it."});
    });

    const sdk::Project& first = question.projects.front();
    Verdict verdict{
        .server = connection.greeting.name,
        .chain = {},
        .device_key = connection.client ? key_type_of(connection.client->front().get()).label : "",
        .sdk = fmt::format("ESP-IDF {}{}", sdk::version_name(first.idf()),
                           first.idf_is_assumed() ? " (assumed)" : ""),
        .unasked = unasked_in(question, ways.front()),
        .chips = {}};
    for (const sdk::Project& project : question.projects) {
        const auto own = std::ranges::equal_range(ways, &project, {}, &Way::project);
        if (verdict.chain.empty()) verdict.chain = way_to_show(own).judged.chain;
        verdict.chips.push_back(verdict_on(own, question, judge));
    }
    return verdict;
}

}  // namespace espbench::advice
