#include "advice/check/obstacles.hpp"

#include <fmt/format.h>

#include "advice/check/buffers.hpp"
#include "advice/check/certificates.hpp"
#include "advice/check/client.hpp"
#include "advice/check/trust.hpp"
#include "advice/check/versions.hpp"

namespace espbench::advice {
namespace {

using enum Reason::Weight;

// Mbed TLS 3.6's codes, from its x509.h and ssl.h.
constexpr int kVerificationFailed = -0x2700;
constexpr int kFatalInVerification = -0x3000;
constexpr int kBadCertificate = -0x7a00;
constexpr int kIllegalParameter = -0x6600;
constexpr int kConnectionEnded = -0x7280;

Obstacles unreadable_among(const std::vector<X509*>& certificates, const Scene& scene) {
    Obstacles found;
    for (X509* certificate : certificates) append(found, unreadable(certificate, scene.project()));
    return found;
}

// Mbed TLS passes over a certificate that is not needed, unless it is its key that it cannot parse.
Obstacles unreadable_in(const Scene& scene) {
    const Obstacles found = unreadable_among(scene.path.all(), scene);
    return found.empty() ? unreadable_among(scene.path.unused, scene) : found;
}

Obstacles refused_chain(const trial::Report& report, const Scene& scene) {
    const bool was_verified = report.code == kVerificationFailed || report.code == kBadCertificate;
    if (!was_verified && report.code != kFatalInVerification) return unreadable_in(scene);
    const std::uint32_t flags = was_verified ? report.flags : 0;
    Obstacles found;
    if ((flags & kOutOfDate) != 0) found = out_of_date(scene.path);
    if ((flags & kForAnotherName) != 0) found.push_back(for_another_name(scene));
    if ((flags & kTooWeak) != 0) append(found, too_weak(scene.path));
    if ((flags & kForAnotherUse) != 0) {
        found.push_back(
            {{no, "usage", "The server's certificate does not allow this use of its key.",
              "Reissue it with the key usage digitalSignature, and the extended key "
              "usage serverAuth."}});
    }
    if (found.empty()) found = unreadable_among(scene.path.all(), scene);
    return found.empty() ? not_trusted(scene) : found;
}

Obstacles suspects_of(const trial::Report& report, const Scene& scene) {
    const std::string_view step = report.failed_in.data();
    if (step == trial::kParsingAuthorities) {
        X509* anchor = scene.path.anchor;
        const SharedChain& trusted = scene.connection().trusted;
        return anchor || trusted
                   ? unreadable(anchor ? anchor : trusted->front().get(), scene.project())
                   : unreadable_in(scene);
    }
    if (step == trial::kParsingOwnChain || step == trial::kParsingOwnKey)
        return unreadable_by_device(scene);
    if (auto overflow = too_long_for_buffer(report, scene)) return {*overflow};
    if (step == "server_hello") return unreadable(scene.path.leaf(), scene.project());
    if (step == "server_certificate") return refused_chain(report, scene);
    if (step == "server_key_exchange" && report.code == kIllegalParameter &&
        scene.situation.offers_tls13() && key_type_of(scene.path.leaf()).rsa_bits != 0)
        return {refused_pss(scene.project())};
    const bool has_ended = report.alert != 0 || report.code == kConnectionEnded;
    if (has_ended && scene.survey.request && !step.starts_with("server_key") &&
        step != "server_hello_done" && step != "certificate_request")
        return {refused_by_server(report, scene)};
    return {};
}

Obstacle unexplained(const trial::Report& report) {
    const std::string_view step = report.failed_in.data();
    if (report.alert != 0) {
        return {{no, "negotiation",
                 fmt::format("The server ends the handshake with the alert '{}', at {}.",
                             SSL_alert_desc_string_long(report.alert), step),
                 "The server's log tells why."}};
    }
    if (step == "server_certificate" || step == trial::kParsingAuthorities) {
        return {{no, "mbedtls",
                 step == "server_certificate" ? "Mbed TLS refuses the chain."
                                              : "Mbed TLS cannot parse the CA.",
                 "Look for a critical extension that it does not know, such as name constraints, a "
                 "path length that is exceeded, or a CA that is neither an issuer nor "
                 "self-signed."},
                nullptr,
                true};
    }
    return {{no, "mbedtls", fmt::format("The handshake fails at {}.", step)}};
}

}  // namespace

Obstacles before_connecting(const Situation& situation) {
    const sdk::Project& project = situation.project;
    const Connection& connection = situation.connection;
    Obstacles found;
    const auto require = [&](const char* option, const char* topic, const char* text) {
        if (!project.is_on(option)) found.push_back(to_be_turned_on(topic, text, project, option));
    };
    require("MBEDTLS_TLS_CLIENT", "negotiation", "No TLS client is compiled in.");
    if (connection.trusted && connection.trust == Trust::bundle)
        require("MBEDTLS_CERTIFICATE_BUNDLE", "trust", "The certificate bundle is compiled out.");
    if (!connection.greeting.protocols.empty())
        require("MBEDTLS_SSL_ALPN", "alpn", "ALPN is compiled out.");
    append(found, unfit_for_unit(situation));
    return found;
}

Obstacles before_rehearsing(const Scene& scene) {
    if (!key_type_of(scene.path.leaf()).is_usable())
        return unreadable(scene.path.leaf(), scene.project());
    const SharedChain& client = scene.connection().client;
    if (client && !key_type_of(client->front().get()).is_usable())
        return unreadable_by_device(scene);
    return {};
}

Obstacles explain(const trial::Report& report, const Scene& scene) {
    const std::string_view step = report.failed_in.data();
    if (step == trial::kConnecting || report.timed_out) {
        return {{{unknown, "negotiation",
                  report.timed_out
                      ? fmt::format("The server fell silent in the handshake, at {}.", step)
                      : "The server cannot be reached again, over IPv4.",
                  "Try again, or give its certificates with --chain."}}};
    }
    Obstacles found = suspects_of(report, scene);
    if (found.empty()) found = {unexplained(report)};
    const int code = code_on_device(report.code, scene.project());
    if (code != 0) found.front().reason.text += fmt::format(" The error is -0x{:04X}.", -code);
    return found;
}

}  // namespace espbench::advice
