#include "advice/check/negotiation.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "advice/check/offer.hpp"
#include "advice/check/versions.hpp"
#include "support/sorting.hpp"

namespace espbench::advice {
namespace {

std::variant<lab::Survey, lab::Refusal> assume_reply(const lab::Offer& offer, SharedChain chain,
                                                     bool is_mutual) {
    const bool has_rsa_key = key_type_of(chain->front().get()).curve == nullptr;
    lab::Survey survey{std::move(chain)};
    if (is_mutual) survey.request.emplace();
    if (!offer.groups.empty()) survey.agreed.groups = {offer.groups.front()};
    if (!offer.tls13_suites.empty() && !offer.groups.empty()) {
        survey.agreed.tls13_suites = {offer.tls13_suites.front()};
        return survey;
    }
    for (const std::string& suite : offer.known_tls12_suites()) {
        if (suite.starts_with("ECDHE-ECDSA") == has_rsa_key) continue;
        if (!suite.starts_with("EC")) survey.agreed.groups.clear();
        survey.agreed.tls12_suites = {suite};
        return survey;
    }
    return lab::Refusal{SSL_AD_HANDSHAKE_FAILURE};
}

Obstacle lack_of(const Feature& feature, const sdk::Project& project) {
    if (const auto lines = project.lines_to_turn_on(feature.option)) {
        return to_be_set(
            "negotiation",
            fmt::format("The handshake needs {}, which is not compiled in.", feature.label),
            *lines);
    }
    return {{Reason::Weight::no, "negotiation",
             fmt::format("The handshake needs {}, which {} does not have, whatever an option says.",
                         feature.label, library_of(project)),
             "Have the server take TLS 1.2 with ECDHE and AES-GCM."}};
}

}  // namespace

Server::Reply Server::ask(const lab::Offer& offer, const Connection& connection) {
    if (!address_) return assume_reply(offer, chain_, connection.client != nullptr);
    const std::string key = fmt::format(
        "{} {} {} {}", fmt::join(offer.tls12_suites, ":"), fmt::join(offer.tls13_suites, ":"),
        fmt::join(offer.groups, ":"), connection.greeting.protocols.size());
    const std::scoped_lock lock(mutex_);
    if (!replies_.contains(key)) {
        const Reply reply = lab::survey_server(*address_, connection.greeting, offer);
        if (const auto* survey = std::get_if<lab::Survey>(&reply))
            lab::check_limits(*survey->chain, address_->host);
        replies_.emplace(key, reply);
    }
    return replies_.at(key);
}

Obstacle Server::explain_total_refusal(const Situation& situation, const lab::Refusal& refusal) {
    const auto refused = [](const char* topic, std::string text, std::string fix) {
        return Obstacle{{Reason::Weight::no, topic, std::move(text), std::move(fix)}};
    };
    const auto is_cured_by = [&](const std::function<void(Situation&)>& mend) {
        Situation mended = situation;
        mend(mended);
        return ask(offer_of(mended, features()), mended.connection).index() == 0;
    };
    const auto unpin = [](Situation& other) { other.connection.pinned = PinnedVersion::none; };
    const auto without_alpn = [](Situation& other) { other.connection.greeting.protocols = {}; };
    if (is_cured_by(unpin)) {
        return {{Reason::Weight::no, "negotiation",
                 "The server does not have the TLS version that is pinned.",
                 "Leave esp-tls's tls_version unset."},
                unpin};
    }
    if (is_cured_by(keep_in_software)) {
        return {
            {Reason::Weight::no, "unit",
             "With the ECDSA unit, esp-tls offers TLS 1.2 only one suite, of ECDSA and AES-GCM, "
             "which the server does not take.",
             can_name_suites(situation.project)
                 ? "Keep the key in software, or name more suites in esp-tls's ciphersuites_list."
                 : "Keep the key in software."},
            keep_in_software};
    }
    if (is_cured_by(without_alpn)) {
        return {{Reason::Weight::no, "alpn",
                 fmt::format("The server refuses the protocol {}.",
                             fmt::join(situation.connection.greeting.protocols, ", ")),
                 "Ask for one that it has, or for none."},
                without_alpn};
    }
    const lab::Offer offer = offer_of(situation);
    const auto is_dhe = [](const std::string& suite) { return suite.starts_with("DHE"); };
    if (address_ && refusal.alert == SSL_AD_HANDSHAKE_FAILURE &&
        std::ranges::any_of(offer.tls12_suites, is_dhe) &&
        std::ranges::none_of(offer.known_tls12_suites(), is_dhe)) {
        return {{Reason::Weight::unknown, "negotiation",
                 "The server refuses all that this PC's OpenSSL can offer. The build also has DHE, "
                 "which could not be tried.",
                 "The server's log tells what it wants."}};
    }
    if (refusal.alert == 0) {
        return refused("negotiation",
                       "The server hangs up on a ClientHello without an alert. It may not speak "
                       "TLS.",
                       "Check the port: MQTT has TLS on 8883 and not on 1883, HTTP on 443.");
    }
    if (refusal.alert == SSL_AD_UNRECOGNIZED_NAME) {
        return refused("name", "The server does not serve this name.",
                       "Give one of its names with --name.");
    }
    if (refusal.alert == SSL_AD_NO_APPLICATION_PROTOCOL) {
        return refused("alpn", "The server insists on another application protocol.",
                       "Give one that it has with --alpn.");
    }
    Obstacle total =
        refused("negotiation",
                fmt::format("The server refuses every handshake that ESP-IDF can offer ({}).",
                            SSL_alert_desc_string_long(refusal.alert)),
                "It needs TLS 1.2 or 1.3, AES or ChaCha20, and an RSA or ECDSA certificate. If "
                "it serves several names, try --name.");
    total.version2_may_pass = true;
    return total;
}

// Where the offer is refused, it adds every feature, and then drops each that the server can do
// without.
std::variant<lab::Survey, Obstacles> Server::negotiate(const Situation& situation) {
    const auto ask_with = [&](const std::vector<Feature>& added) {
        return ask(offer_of(situation, added), situation.connection);
    };
    if (Reply reply = ask_with({}); reply.index() == 0) return std::get<0>(std::move(reply));

    const sdk::Project& project = situation.project;
    std::vector<Feature> wanted = features();
    std::erase_if(wanted, [&](const Feature& feature) { return project.is_on(feature.option); });
    sort_by(wanted, [&](const Feature& feature) {
        return project.lines_to_turn_on(feature.option).has_value();
    });
    if (const Reply reply = ask_with(wanted); reply.index() != 0)
        return Obstacles{explain_total_refusal(situation, std::get<lab::Refusal>(reply))};
    Obstacles obstacles;
    for (const Feature& feature : std::vector(wanted)) {
        std::vector<Feature> fewer = wanted;
        std::erase_if(fewer, [&](const Feature& other) { return other.option == feature.option; });
        if (ask_with(fewer).index() == 0) {
            wanted = std::move(fewer);
        } else {
            obstacles.push_back(lack_of(feature, project));
        }
    }
    return obstacles;
}

}  // namespace espbench::advice
