#include "advice/check/negotiation.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <ranges>
#include <span>

#include <fmt/format.h>

#include "advice/check/keys.hpp"
#include "results/words.hpp"
#include "support/strings.hpp"

namespace espbench::advice {
namespace {

using enum Reason::Weight;

constexpr const char* kTls12 = "MBEDTLS_SSL_PROTO_TLS1_2";
constexpr const char* kTls13 = "MBEDTLS_SSL_TLS1_3_KEXM_EPHEMERAL";  // It needs TLS 1.3 itself.
constexpr const char* kAes = "MBEDTLS_AES_C";
constexpr const char* kGcm = "MBEDTLS_GCM_C";
constexpr const char* kCcm = "MBEDTLS_CCM_C";
constexpr const char* kChaCha = "MBEDTLS_CHACHAPOLY_C";
constexpr const char* kSha384 = "MBEDTLS_SHA384_C";

// A part of a suite's name, and the option that it needs. "SHA384" in it needs that hash too.
struct Part {
    std::string_view name;
    const char* option;
};

constexpr auto kExchanges =
    std::to_array<Part>({{"ECDHE-ECDSA-", "MBEDTLS_KEY_EXCHANGE_ECDHE_ECDSA"},
                         {"ECDHE-RSA-", "MBEDTLS_KEY_EXCHANGE_ECDHE_RSA"},
                         {"DHE-RSA-", "MBEDTLS_KEY_EXCHANGE_DHE_RSA"},
                         {"", "MBEDTLS_KEY_EXCHANGE_RSA"}});
constexpr auto kTls12Ciphers = std::to_array<Part>({{"CHACHA20-POLY1305", kChaCha},
                                                    {"AES256-GCM-SHA384", kGcm},
                                                    {"AES256-CCM", kCcm},
                                                    {"AES256-SHA384", kAes},
                                                    {"AES256-SHA256", kAes},
                                                    {"AES256-SHA", kAes},
                                                    {"AES256-CCM8", kCcm},
                                                    {"AES128-GCM-SHA256", kGcm},
                                                    {"AES128-CCM", kCcm},
                                                    {"AES128-SHA256", kAes},
                                                    {"AES128-SHA", kAes},
                                                    {"AES128-CCM8", kCcm}});
constexpr auto kTls13Suites = std::to_array<Part>({{"TLS_CHACHA20_POLY1305_SHA256", kChaCha},
                                                   {"TLS_AES_256_GCM_SHA384", kGcm},
                                                   {"TLS_AES_128_GCM_SHA256", kGcm},
                                                   {"TLS_AES_128_CCM_SHA256", kCcm},
                                                   {"TLS_AES_128_CCM_8_SHA256", kCcm}});

bool has_part(const sdk::Project& project, const Part& part) {
    return project.is_on(part.option) && (!part.name.ends_with("SHA384") || project.is_on(kSha384));
}

struct Feature {
    std::string label;
    const char* option;
};

// All that widens an offer, the least desirable first.
std::vector<Feature> features() {
    std::vector<Feature> all{{"the RSA key exchange", kExchanges[3].option},
                             {"DHE", kExchanges[2].option},
                             {"ChaCha20-Poly1305", kChaCha},
                             {"AES-CCM", kCcm},
                             {"TLS 1.3", kTls13}};
    for (const Curve& curve : kCurves | std::views::reverse)
        all.push_back({std::string(curve.label), curve.option});
    all.insert(all.end(), {{"SHA-384", kSha384},
                           {"ECDHE with ECDSA", kExchanges[0].option},
                           {"ECDHE with RSA", kExchanges[1].option},
                           {"AES-GCM", kGcm},
                           {"AES", kAes},
                           {"TLS 1.2", kTls12}});
    return all;
}

using Ask = std::function<std::optional<lab::Survey>(const lab::Offer&)>;

// Where the project's offer is refused, it adds every feature, and then drops each that the server
// can do without.
Negotiation settle(const sdk::Project& project, const Ask& ask) {
    if (auto survey = ask(offer_of(project)))
        return {{{fine, "negotiation", "A version and a suite are compiled in."}},
                std::move(survey)};

    std::vector<Feature> wanted = features();
    std::erase_if(wanted, [&](const Feature& feature) { return project.is_on(feature.option); });
    const auto ask_with = [&](const std::vector<Feature>& added) {
        sdk::Project wider = project;
        for (const Feature& feature : added) wider = wider.with(feature.option);
        return ask(offer_of(wider));
    };
    Negotiation outcome{{}, ask_with(wanted)};
    if (!outcome.survey) {
        outcome.reasons.push_back(
            {no, "negotiation", "The server refuses every handshake that ESP-IDF can offer.",
             "It needs TLS 1.2 or 1.3, AES or ChaCha20, and an RSA or ECDSA certificate. If it "
             "serves several names, try --name."});
        return outcome;
    }
    for (const Feature& feature : std::vector(wanted)) {
        std::vector<Feature> fewer = wanted;
        std::erase_if(fewer, [&](const Feature& other) { return other.label == feature.label; });
        if (auto survey = ask_with(fewer)) {
            wanted = std::move(fewer);
            outcome.survey = std::move(survey);
            continue;
        }
        outcome.reasons.push_back(
            {no, "negotiation",
             fmt::format("The handshake needs {}, which is not compiled in.", feature.label),
             turn_on(project.missing_for(feature.option))});
    }
    return outcome;
}

}  // namespace

lab::Offer offer_of(const sdk::Project& project) {
    lab::Offer offer;
    for (const Curve& curve : kCurves) {
        if (project.is_on(curve.option)) offer.groups.emplace_back(curve.openssl);
    }
    for (const Part& suite : kTls13Suites) {
        if (project.is_on(kTls13) && has_part(project, suite))
            offer.tls13_suites.emplace_back(suite.name);
    }
    // Suites with forward secrecy come before all those without.
    for (const auto exchanges :
         {std::span<const Part>(kExchanges).first(3), std::span<const Part>(kExchanges).last(1)}) {
        for (const Part& cipher : kTls12Ciphers) {
            for (const Part& exchange : exchanges) {
                const bool has_group = !exchange.name.starts_with("EC") || !offer.groups.empty();
                if (project.is_on(kTls12) && has_group && has_part(project, exchange) &&
                    has_part(project, cipher))
                    offer.tls12_suites.push_back(fmt::format("{}{}", exchange.name, cipher.name));
            }
        }
    }
    return offer;
}

Negotiation negotiate(const sdk::Project& project, const HostAndPort& server,
                      const std::string& name) {
    return settle(project,
                  [&](const lab::Offer& offer) { return lab::survey_server(server, name, offer); });
}

Negotiation assume_negotiation(const sdk::Project& project, lab::Chain chain, bool has_rsa_key) {
    Negotiation outcome =
        settle(project, [&](const lab::Offer& offer) -> std::optional<lab::Survey> {
            lab::Survey survey;
            if (!offer.groups.empty()) survey.agreed.groups = {offer.groups.front()};
            if (!offer.tls13_suites.empty() && !offer.groups.empty()) {
                survey.agreed.tls13_suites = {offer.tls13_suites.front()};
                return survey;
            }
            for (const std::string& suite : offer.known_tls12_suites()) {
                if (suite.starts_with(kExchanges[0].name) == has_rsa_key) continue;
                if (!suite.starts_with("EC")) survey.agreed.groups.clear();
                survey.agreed.tls12_suites = {suite};
                return survey;
            }
            return std::nullopt;
        });
    if (outcome.survey) outcome.survey->chain = std::move(chain);
    return outcome;
}

std::string in_words(const lab::Offer& agreed) {
    std::string words = agreed.tls13_suites.empty() ? "TLS 1.2, " + agreed.tls12_suites.front()
                                                    : "TLS 1.3, " + agreed.tls13_suites.front();
    for (const std::string& group : agreed.groups) {
        if (const Curve* curve = find_curve(group)) words += fmt::format(", {}", curve->label);
    }
    return words;
}

std::string turn_on(const std::vector<std::string>& options) {
    std::vector<std::string> lines;
    lines.reserve(options.size());
    for (const std::string& option : options) {
        lines.push_back(option.starts_with('!') ? fmt::format("CONFIG_{}=n", option.substr(1))
                                                : fmt::format("CONFIG_{}=y", option));
    }
    return fmt::format("Set {}.", listed(lines, "and"));
}

}  // namespace espbench::advice
