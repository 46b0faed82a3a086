#include "advice/check/judgement.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "advice/check/buffers.hpp"
#include "advice/check/client.hpp"
#include "advice/check/dynamic_buffers.hpp"
#include "advice/check/heap.hpp"
#include "advice/check/obstacles.hpp"
#include "advice/check/times.hpp"
#include "advice/check/trust.hpp"
#include "advice/check/units.hpp"
#include "advice/check/versions.hpp"

namespace espbench::advice {
namespace {

using enum Reason::Weight;

Handshake handshake_of(const trial::Report& report, const Scene& scene) {
    const lab::Offer& agreed = scene.survey.agreed;
    const Curve* group = agreed.groups.empty() ? nullptr : find_curve(agreed.groups.front());
    return {scene.is_tls13(),
            (scene.is_tls13() ? agreed.tls13_suites : agreed.tls12_suites).front(),
            group == nullptr ? "" : std::string(group->label), round_trips_of(report, scene)};
}

Costs costs_of(const runner::Trial& trial, const Scene& scene) {
    return {handshake_of(trial.report, scene), estimate_times(trial, scene),
            heap_need(trial, scene)};
}

// Empty if it did resume.
std::string why_not_resumed(const trial::Report& report, const Scene& scene, bool is_served) {
    if (report.resumed) return "";
    if (!is_served) return "only a server can show that it resumes: try --server";
    if (scene.situation.is_supposed) return "the server cannot show it before the fixes are made";
    if (report.stopped_before_signing)
        return "the server gives no session before the device has signed: give --client-key";
    return report.got_session ? "the server did not resume the session"
                              : "the server gave no ticket to resume with";
}

// A handshake that has worked vouches for all of these.
Reasons vouch(const Scene& scene, bool is_served, const Reasons& said) {
    const Connection& connection = scene.connection();
    const sdk::Project& project = scene.project();
    Reasons reasons{{fine, "negotiation", "A version and a suite are compiled in."},
                    {fine, "key", "Every key, curve and hash is compiled in."},
                    {fine, "buffer", "Every message of the handshake fits its buffer."},
                    {fine, "dates", "Every certificate is in date."}};
    if (is_served)
        reasons.push_back({fine, "order", "The server sends its certificates in order."});
    if (connection.trusted) {
        reasons.push_back(
            {fine, "trust",
             fmt::format("The chain leads to {}.", issuer_of(scene.path.links.back()))});
    }
    if (const std::string& name = connection.greeting.name; !name.empty())
        reasons.push_back({fine, "name", fmt::format("The server's certificate is for {}.", name)});
    if (scene.shown() != nullptr)
        reasons.push_back({fine, "client", "Mbed TLS reads and sends the device's certificate."});
    if (!has(said, no)) reasons.push_back({fine, "mbedtls", "Mbed TLS accepts the chain itself."});
    std::erase_if(reasons, [&](const Reason& reason) {
        return std::ranges::count(said, reason.topic, &Reason::topic) != 0;
    });
    for (const std::string& caveat : project.caveats())
        reasons.push_back({warning, "sdkconfig", caveat});
    return reasons;
}

Reasons mind_server(const trial::Report& report, const Scene& scene) {
    Reasons reasons;
    if (scene.situation.is_supposed || report.stopped_before_signing) return reasons;
    if (!report.resumed) {
        reasons.push_back({warning, "resumption", "The server does not resume sessions.",
                           "Turn on its session tickets."});
    }
    if (!scene.connection().greeting.protocols.empty()) {
        reasons.push_back(report.agreed_on_protocol
                              ? Reason{fine, "alpn", "The server takes the protocol."}
                              : Reason{warning, "alpn",
                                       "The server connects, but chooses none of the protocols."});
    }
    return reasons;
}

}  // namespace

Judge::Attempt Judge::attempt(const Situation& situation, bool is_for_advice) {
    Attempt outcome{before_connecting(situation)};
    if (!outcome.obstacles.empty()) return outcome;
    auto reply = server_.negotiate(situation);
    if (auto* obstacles = std::get_if<Obstacles>(&reply)) return {std::move(*obstacles)};
    const Scene& scene = outcome.scene.emplace(situation, std::get<lab::Survey>(std::move(reply)));
    const auto is_stopped_by = [&](Obstacles obstacles) {
        outcome.obstacles = std::move(obstacles);
        return !outcome.obstacles.empty();
    };
    const auto fails = [&](const runner::Trial& trial) {
        return trial.report.code != 0 && is_stopped_by(explain(trial.report, scene));
    };
    if (is_stopped_by(before_rehearsing(scene))) return outcome;
    try {
        const auto server = situation.is_supposed ? std::nullopt : server_.address();
        const bool resumes = is_for_advice && has_resumed_[scene.is_tls13() ? 1 : 0];
        outcome.whole = outcome.decisive = &stage_.play(scene, server, server || resumes);
        if (fails(*outcome.decisive) || is_stopped_by(unwanted_signature(scene)) ||
            is_stopped_by(broken_by_dynamic_buffers(outcome.decisive->report, scene)))
            return outcome;
        if (outcome.decisive->report.stopped_before_signing)
            outcome.whole = &stage_.play(scene, std::nullopt, false);
        if (!fails(*outcome.whole)) is_stopped_by(refused_by_units(*outcome.whole, scene));
    } catch (const NoRehearsal& cause) {
        is_stopped_by({{{unknown, "mbedtls",
                         fmt::format("The handshake cannot be tried: {}", cause.what())}}});
    }
    return outcome;
}

void Judge::weigh(const Attempt& success, Judgement& judgement) {
    const Scene& scene = judgement.scene.emplace(success.scene.value());
    const trial::Report& report = success.decisive->report;
    const bool is_served = server_.address().has_value();
    Costs& costs = judgement.costs = costs_of(*success.whole, scene);
    if (question_.board) costs.times = add_up_times(*question_.board, scene);
    costs.times.why_not_resumed = why_not_resumed(report, scene, is_served);
    judgement.was_resumed = report.resumed;
    if (report.resumed) has_resumed_[scene.is_tls13() ? 1 : 0] = true;
    if (!report.resumed) costs.times.resumed.reset();

    Reasons& reasons = judgement.reasons;
    append(reasons, doubt_success(report, scene));
    append(reasons, judge_heap(costs.heap.value_or(HeapNeed()), question_.heap, scene));
    append(reasons, add_budget(costs, question_.usage, scene.project(), question_.heap,
                               question_.board ? &*question_.board : nullptr));
    reasons.push_back(judge_watchdog(costs.times, scene));
    // A longer download has a verdict of its own on the buffer.
    if (question_.usage.download_bytes.value_or(0) <=
        scene.project().number(scene.project().buffer_option("IN")))
        append(reasons, mind_buffers(scene));
    append(reasons, mind_dates(scene));
    append(reasons, doubt_bundle(scene));
    append(reasons, mind_units(scene));
    append(reasons, mind_client(scene, is_served));
    if (is_served) append(reasons, mind_server(report, scene));
    if (!is_served && scene.situation.offers_tls12() && scene.is_tls13() && risks_pss(scene)) {
        reasons.push_back(
            {unknown, "negotiation",
             "If the server has only TLS 1.2, this Mbed TLS may refuse its RSA-PSS signature.",
             "Try it with --server, or offer one version, with --tls-version."});
    }
    append(reasons, vouch(scene, is_served, reasons));
}

Judgement Judge::judge(Situation situation) {
    Judgement judgement;
    judgement.costs.times = {
        .evidence = question_.board ? question_.board->run.evidence : Evidence::estimated,
        .why_unknown = "this build cannot finish the handshake"};
    for (bool is_new = true; is_new; judgement.is_mended = true) {
        const Attempt tried = attempt(situation);
        if (tried.scene && judgement.chain.empty()) judgement.chain = tried.scene->path.in_words();
        if (tried.obstacles.empty()) {
            weigh(tried, judgement);
            return judgement;
        }
        is_new = false;
        bool can_mend = true;
        for (const Obstacle& obstacle : tried.obstacles) {
            const Reason reason = as_of_version(obstacle, situation.project);
            if (std::ranges::count(judgement.reasons, reason) != 0) continue;
            judgement.reasons.push_back(reason);
            is_new = true;
            can_mend = can_mend && obstacle.mend;
            if (obstacle.mend) obstacle.mend(situation);
        }
        if (!can_mend) break;
    }
    judgement.is_mended = false;
    return judgement;
}

std::optional<Outlook> Judge::foresee(const Situation& situation, const Judgement& judged) {
    Situation supposed = situation;
    supposed.is_supposed = true;
    const Attempt tried = attempt(supposed, true);
    if (!tried.obstacles.empty() || !tried.scene) return std::nullopt;
    const Scene& scene = *tried.scene;
    Outlook outlook{costs_of(*tried.whole, scene)};
    Costs& costs = outlook.costs;
    if (!costs.times.full || !doubt_success(tried.whole->report, scene).empty())
        return std::nullopt;
    if (!costs.times.resumed) {
        costs.times.why_not_resumed = judged.was_resumed ? "it was not seen in this version of TLS"
                                                         : judged.costs.times.why_not_resumed;
    }
    Reasons reasons = judge_heap(costs.heap.value_or(HeapNeed()), question_.heap, scene);
    append(reasons, add_budget(costs, question_.usage, scene.project(), question_.heap, nullptr));
    outlook.fits_heap = !has(reasons, no);
    return outlook;
}

}  // namespace espbench::advice
