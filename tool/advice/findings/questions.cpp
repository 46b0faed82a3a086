#include "advice/findings/questions.hpp"

#include <utility>

#include <fmt/core.h>

#include "report/wording.hpp"

namespace espbench::report::questions {
namespace {

using fmt::format;

// An option for each name, whose row is `pattern` with the name's part of the id in place of {}.
using Parts = std::initializer_list<std::pair<const char*, const char*>>;
std::vector<Option> options(const std::string& pattern, Parts parts) {
    std::vector<Option> all;
    for (const auto& [name, part] : parts)
        all.push_back({name, {format(fmt::runtime(pattern), part)}});
    return all;
}

Question between_handshakes(Question question) {
    question.metrics = {Metric::cost, Metric::round_trips, Metric::traffic, Metric::heap};
    return question;
}

// A kept connection's heap is held before its row begins, so heaps would not compare.
Question between_requests(Question question) {
    question.metrics = {Metric::cost, Metric::round_trips, Metric::traffic};
    return question;
}

Question accelerated(Question question) {
    question.turns_on_accelerators = true;
    return question;
}

constexpr const char* kServerKey = "give the server an {} certificate";
constexpr const char* kDeviceKey = "give the device an {} certificate";
constexpr const char* kRsa = "RSA-2048";
constexpr const char* kEcdsa = "ECDSA P-256";
constexpr const char* kReading = "Posting a reading of 256 B over HTTPS";

// A handshake has just parsed its keys. The figure of an RSA key that has been used before would
// flatter it, so only cold ones advise on a certificate.
Question signature(std::string_view subject, const char* action, const char* operation) {
    return accelerated({format("{} with a cold key", subject),
                        action,
                        {{kRsa, {format("crypto.rsa.2048.{}-cold", operation)}},
                         {kEcdsa, {format("crypto.ecdsa.p256.{}", operation)}}},
                        "the signature alone"});
}

}  // namespace

Question server_certificate(TlsVersion version) {
    return accelerated(between_handshakes({format("A full {} handshake", version.name), kServerKey,
                                           options(format("tls.handshake.{}.{{}}.full", version.id),
                                                   {{kRsa, "rsa2048"}, {kEcdsa, "p256"}}),
                                           std::string(version.name)}));
}

Question server_signature() {
    return signature("Verifying a signature", kServerKey, "verify");
}

Question device_certificate(TlsVersion version) {
    return accelerated(
        between_handshakes({format("A mutual {} handshake", version.name), kDeviceKey,
                            options(format("tls.client-cert.{}.{{}}", version.id),
                                    {{kRsa, "rsa2048"}, {kEcdsa, "p256"}}),
                            std::string(version.name)}));
}

Question device_signature() {
    return signature("Signing", kDeviceKey, "sign");
}

Question group(TlsVersion version) {
    const Parts of_tls12{{"X25519", "x25519"}, {"P-256", "p256"}, {"DHE-2048", "dhe2048"}};
    const Parts of_tls13{
        {"X25519", "x25519"}, {"P-256", "p256"}, {"P-384", "p384"}, {"P-521", "p521"}};
    return accelerated(
        between_handshakes({format("A full {} handshake", version.name), "exchange keys with {}",
                            options(format("tls.group.{}.{{}}", version.id),
                                    version.id == kTls12.id ? of_tls12 : of_tls13),
                            std::string(version.name)}));
}

Question key_agreement() {
    const auto option = [](const char* name, const std::string& id) {
        return Option{name, {id + ".keygen", id + ".agree"}};
    };
    return accelerated(
        {"A new key pair and the shared secret",
         "exchange keys with {}",
         {option("X25519", "crypto.ecdh.x25519"), option("P-256", "crypto.ecdh.p256"),
          option("P-384", "crypto.ecdh.p384"), option("DHE-2048", "crypto.dh.2048")},
         "outside TLS"});
}

Question aead(std::uint64_t bytes) {
    return accelerated({"Sealing " + size_in_words(bytes), "encrypt with {}",
                        options(format("crypto.aead.{{}}.seal/{}", bytes),
                                {{"AES-128-GCM", "aes128-gcm"},
                                 {"AES-256-GCM", "aes256-gcm"},
                                 {"AES-128-CCM", "aes128-ccm"},
                                 {"AES-256-CCM", "aes256-ccm"},
                                 {"ChaCha20-Poly1305", "chacha20-poly1305"}}),
                        size_in_words(bytes)});
}

Question mac(std::uint64_t bytes) {
    return accelerated({"A message of " + size_in_words(bytes), "authenticate with {}",
                        options(format("crypto.mac.{{}}/{}", bytes),
                                {{"HMAC-SHA256", "hmac-sha256"}, {"AES-CMAC", "cmac-aes128"}}),
                        size_in_words(bytes)});
}

Question tls_version(Handshake handshake) {
    const char* kind = handshake == Handshake::full ? "full" : "resumed";
    Question question = between_handshakes(
        {format("A {} handshake with an RSA-2048 server", kind),
         handshake == Handshake::full ? "make full handshakes in {}" : "resume in {}",
         options(format("tls.handshake.{{}}.rsa2048.{}", kind),
                 {{"TLS 1.2", "tls12"}, {"TLS 1.3", "tls13"}})});
    if (handshake == Handshake::resumed) {
        question.caveat =
            "Only TLS 1.3 exchanges new keys when it resumes, which keeps forward secrecy.";
    }
    return question;
}

Question resumption(TlsVersion version) {
    return between_handshakes(
        {format("A {} handshake with an RSA-2048 server", version.name), "reconnect with {}",
         options(format("tls.handshake.{}.rsa2048.{{}}", version.id),
                 {{"a session ticket", "resumed"}, {"a full handshake", "full"}}),
         std::string(version.name)});
}

Question wake_cycle() {
    return {
        "From deep sleep to an acknowledged reading", "reconnect with {}",
        options("wifi.wake.{}", {{"a session ticket", "resumed"}, {"a full handshake", "full"}}),
        "after deep sleep"};
}

Question keep_alive() {
    return between_requests({kReading, "post on {}",
                             options("https.post.{}/256", {{"a kept connection", "keepalive"},
                                                           {"a new connection", "new"}})});
}

Question reconnection() {
    return between_requests({kReading, "reconnect with {}",
                             options("https.post.{}/256", {{"a session ticket", "resumed"},
                                                           {"a full handshake", "new"}})});
}

Question eap_method(TlsVersion version) {
    Question question = accelerated(between_handshakes(
        {format("An authentication over {}", version.name), "authenticate with {}",
         options(format("eap.{}.{{}}", version.id), {{"EAP-TLS/RSA-2048", "tls-rsa2048"},
                                                     {"EAP-TLS/P-256", "tls-p256"},
                                                     {"TTLS/PAP", "ttls-pap"},
                                                     {"TTLS/MSCHAPv2", "ttls-mschapv2"},
                                                     {"PEAP/MSCHAPv2", "peap-mschapv2"}}),
         std::string(version.name)}));
    question.caveat = "The peer is espbench's own, not ESP-IDF's supplicant.";
    return question;
}

Question wpa2_key() {
    return {"Joining a WPA2 network", "join Wi-Fi with {}",
            options("wifi.assoc.{}",
                    {{"the stored key", "wpa2-psk-stored-key"}, {"the passphrase", "wpa2-psk"}})};
}

Question snmp_feeding(std::string_view hash, std::string_view name) {
    return accelerated(
        {format("A password to its key with {}", name), "feed the hash {} at a time",
         options(format("snmp.key.{}.derive-{{}}", hash), {{"4 KiB", "4096"}, {"64 B", "64"}}),
         std::string(name)});
}

}  // namespace espbench::report::questions
