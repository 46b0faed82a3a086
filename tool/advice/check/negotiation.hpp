// What a project offers in a handshake, and what a server makes of that.
#pragma once

#include <optional>
#include <string>

#include "advice/check/verdict.hpp"
#include "lab/survey.hpp"

namespace espbench::advice {

// In Mbed TLS's order, less the suites that OpenSSL 3 has dropped.
lab::Offer offer_of(const sdk::Project& project);

struct Negotiation {
    Reasons reasons;
    std::optional<lab::Survey> survey;  // With the options that the reasons ask for, if any help.
};

// Throws as lab::survey_server() does.
Negotiation negotiate(const sdk::Project& project, const HostAndPort& server,
                      const std::string& name);

// With no server to ask: the project's own first choice for a server with this chain.
Negotiation assume_negotiation(const sdk::Project& project, lab::Chain chain, bool has_rsa_key);

// "TLS 1.2, ECDHE-RSA-AES128-GCM-SHA256, X25519"
std::string in_words(const lab::Offer& agreed);

// "Set CONFIG_A=y and CONFIG_B=n.", for "A" and "!B".
std::string turn_on(const std::vector<std::string>& options);

}  // namespace espbench::advice
