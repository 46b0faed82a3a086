#include "advice/check/client.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "advice/check/certificates.hpp"
#include "advice/check/versions.hpp"
#include "lab/stand_in.hpp"

namespace espbench::advice {
namespace {

using enum Reason::Weight;

// An empty list takes any.
bool is_among_authorities(const Scene& scene) {
    const auto listed = scene.survey.request.value_or(lab::ClientRequest()).authorities;
    const auto has = [&](const X509_NAME* name) {
        return std::ranges::count(listed, lab::to_der(name)) != 0;
    };
    return listed.empty() ||
           std::ranges::any_of(*scene.connection().client, [&](const lab::Certificate& own) {
               return has(X509_get_issuer_name(own.get())) || has(X509_get_subject_name(own.get()));
           });
}

std::string not_listed(const Scene& scene) {
    return fmt::format(
        "{}, which issued the device's certificate, is not among the CAs that it names",
        issuer_of(scene.connection().client->back().get()));
}

Obstacle unfit(std::string text, const char* fix) {
    return {{no, "unit", std::move(text), fix}, keep_in_software};
}

}  // namespace

void give_p256_key(Situation& situation) {
    static const SharedChain own =
        shared({lab::issue({"device", lab::CertificateRequest::Use::client_and_server, {"device"}},
                           lab::stand_in_key("p256").get(), nullptr)
                    .get()});
    situation.connection.client = own;
    situation.connection.client_key.clear();
    situation.connection.key_place = KeyPlace::software;
    situation.is_supposed = true;
}

Obstacles unreadable_by_device(const Scene& scene) {
    Obstacles found = unreadable(scene.connection().client->front().get(), scene.project());
    if (found.empty()) {
        found = {{{no, "client", "Mbed TLS cannot parse it.",
                   "Look for a critical extension that it does not know."}}};
    }
    for (Obstacle& obstacle : found) {
        obstacle.reason.topic = "client";
        obstacle.reason.text.insert(0, "The device's own certificate: ");
        if (!obstacle.mend) obstacle.mend = give_p256_key;
    }
    return found;
}

Obstacle refused_by_server(const trial::Report& report, const Scene& scene) {
    if (!scene.connection().client) {
        return {{no, "client", "The server insists on a client certificate.",
                 "Give the device's with --client-cert. The figures are for a P-256 key."},
                give_p256_key};
    }
    const std::string how =
        report.alert == 0
            ? "hangs up on"
            : fmt::format("answers '{}' to", SSL_alert_desc_string_long(report.alert));
    const bool is_listed = is_among_authorities(scene);
    return {{no, "client",
             fmt::format("The server {} the device's certificate{}.", how,
                         is_listed ? "" : ": " + not_listed(scene)),
             is_listed ? "Check its dates and uses, and that its file has its intermediates. The "
                         "server's log tells more."
                       : "Have the server trust that CA, or add the missing intermediate to the "
                         "device's file."},
            [](Situation& situation) { situation.is_supposed = true; }};
}

Obstacles unfit_for_unit(const Situation& situation) {
    const Connection& connection = situation.connection;
    if (connection.key_place == KeyPlace::software || !connection.client) return {};
    const results::Chip& chip = situation.project.chip();
    const KeyType key = key_type_of(connection.client->front().get());
    const bool is_ds = connection.key_place == KeyPlace::ds;
    const char* unit = is_ds ? "Digital Signature unit" : "ECDSA unit";
    if (is_ds ? chip.ds_bits == 0 : !chip.has_ecdsa)
        return {
            unfit(fmt::format("The {} has no {}.", chip.name, unit), "Keep the key in software.")};
    if (is_ds && (key.rsa_bits == 0 || key.rsa_bits > chip.ds_bits)) {
        return {unfit(fmt::format("The {} takes RSA keys of up to {} bits, and the device's is {}.",
                                  unit, chip.ds_bits, key.label),
                      "Use RSA-2048, or keep the key in software.")};
    }
    if (!is_ds && (key.curve == nullptr || !key.curve->name.starts_with('p') ||
                   key.curve->bits > chip.ecc_bits)) {
        return {unfit(fmt::format("The {} does not take a key of type {}.", unit, key.label),
                      "Use P-256, or keep the key in software.")};
    }
    const char* option = is_ds ? "ESP_TLS_USE_DS_PERIPHERAL" : "MBEDTLS_HARDWARE_ECDSA_SIGN";
    if (situation.project.is_on(option)) return {};
    return {to_be_turned_on("unit", fmt::format("Signing with the {} is compiled out.", unit),
                            situation.project, option, "Keep the key in software.")};
}

Obstacles unwanted_signature(const Scene& scene) {
    if (scene.shown() == nullptr || !scene.survey.request) return {};
    const bool is_rsa = key_type_of(scene.shown()).rsa_bits != 0;
    if (!(is_rsa ? scene.survey.request->takes_rsa : scene.survey.request->takes_ecdsa)) {
        return {{{no, "client",
                  fmt::format("The server takes no {} signature from a client.",
                              is_rsa ? "RSA" : "ECDSA"),
                  "Give the device a key of the other kind."}}};
    }
    if (scene.connection().key_place != KeyPlace::ds || !scene.is_tls13() ||
        ds_signs_with_pss(scene.project()))
        return {};
    return {to_be_set(
        "unit",
        "TLS 1.3 needs RSA-PSS, which this ESP-IDF's Digital Signature driver does not make.",
        {scene.project().line_for("MBEDTLS_SSL_PROTO_TLS1_3", "n")})};
}

Reasons mind_client(const Scene& scene, bool is_served) {
    const SharedChain& client = scene.connection().client;
    if (!client) {
        if (!scene.survey.request) return {};
        return {{warning, "client",
                 "The server asks for a client certificate. It finishes the handshake without "
                 "one, and may refuse the device later.",
                 "Give the device's with --client-cert."}};
    }
    if (!scene.survey.request) {
        return {{warning, "client",
                 "The server asks for no client certificate, so the device signs nothing."}};
    }
    Reasons reasons;
    if (is_served && !scene.situation.is_supposed && !is_among_authorities(scene)) {
        reasons.push_back({warning, "client",
                           fmt::format("The server may refuse the device after the handshake: {}.",
                                       not_listed(scene)),
                           "Make sure that the server trusts that CA."});
    }
    const KeyType key = key_type_of(scene.shown());
    if (key.rsa_bits != 0 && key.rsa_bits < 2048) {
        reasons.push_back(
            {warning, "key",
             fmt::format("The device's key is {}, which most servers refuse.", key.label),
             "Use P-256."});
    }
    if (lab::has_expired(scene.shown())) {
        reasons.push_back({warning, "client",
                           "The device's certificate has expired, which most servers refuse.",
                           "Renew it."});
    }
    return reasons;
}

}  // namespace espbench::advice
