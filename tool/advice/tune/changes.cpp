#include "advice/tune/changes.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "sdk/component.hpp"

namespace espbench::advice {
namespace {

constexpr const char* kTls12Handshake = "tls.handshake.tls12.p256.full";
constexpr const char* kWholeProject = "It applies to the whole project; the flash is Mbed TLS's.";

Change curve_window(int size) {
    return {.name = fmt::format("Curve window of {}", size),
            .options = {fmt::format("CONFIG_MBEDTLS_TUNING_ECP_WINDOW_SIZE={}", size)},
            .rivals = "curve window"};
}

Change incoming_records(int bytes) {
    return {.name = fmt::format("Incoming records of {} bytes", bytes),
            .options = {fmt::format("CONFIG_MBEDTLS_SSL_IN_CONTENT_LEN={}", bytes)},
            .rivals = "incoming records",
            .consent = fmt::format("incoming-{}k", bytes / 1024),
            .price = fmt::format("The connection fails if the server's chain or any of its records "
                                 "exceeds {} bytes. Ordinary servers send up to 16384, so this is "
                                 "for one that you control.",
                                 bytes)};
}

Change without(const char* what, const char* consent, const std::vector<const char*>& options,
               const char* price) {
    Change change{.name = fmt::format("Without {}", what),
                  .consent = consent,
                  .price = price,
                  .only_saves_flash = true};
    for (const char* option : options)
        change.options.push_back(fmt::format("CONFIG_MBEDTLS_{}=n", option));
    return change;
}

std::vector<Change> build_settings() {
    return {
        {.name = "The component mbedtls_tuning",
         .options = sdk::component_lines(),
         .witness = "tls.handshake.tls13.rsa2048.full",
         .price = sdk::kPriceOfComponent,
         .comes_first = true},
        {.name = "Optimise for speed (-O2)",
         .options = {"CONFIG_COMPILER_OPTIMIZATION_PERF=y"},
         .rivals = "level",
         .price = kWholeProject},
        {.name = "Optimise for size (-Os)",
         .options = {kOptimiseForSize},
         .rivals = "level",
         .price = kWholeProject},
        {.name = "Fixed-point tables",
         .options = {"CONFIG_MBEDTLS_ECP_FIXED_POINT_OPTIM=y"},
         .witness = "crypto.ecdsa.p256.sign"},
        {.name = "p256-m",
         .options = {"CONFIG_MBEDTLS_TUNING_P256M=y"},
         .witness = "tls.group.tls13.p256",
         .price = "It bypasses the ECC and MPI units."},
        curve_window(2),
        curve_window(5),
        {.name = "Exponentiation window of 6",
         .options = {"CONFIG_MBEDTLS_TUNING_MPI_WINDOW_SIZE=6"},
         .witness = "crypto.rsa.2048.sign"},
        {.name = "GCM's large table",
         .options = {"CONFIG_MBEDTLS_TUNING_GCM_LARGE_TABLE=y"},
         .witness = "crypto.aead.aes128-gcm.seal/1024"},
        incoming_records(4096),
        incoming_records(2048),
        {.name = "Outgoing records of 1024 bytes",
         .options = {"CONFIG_MBEDTLS_SSL_OUT_CONTENT_LEN=1024"},
         .consent = "outgoing-1k",
         .price = "The handshake fails if the device's own chain exceeds 1024 bytes. "
                  "Longer writes take more records."},
        {.name = "Forget the peer's certificate",
         .options = {"CONFIG_MBEDTLS_SSL_KEEP_PEER_CERTIFICATE=n",
                     "CONFIG_MBEDTLS_SSL_PROTO_TLS1_3=n"},
         .handshake = kTls12Handshake,
         .baseline = kTls12Handshake,
         .price =
             "TLS 1.3 goes too, because it needs the certificate. The chain is still verified."},
    };
}

std::vector<Change> removals() {
    return {
        without(
            "rare curves", "fewer-curves",
            {"ECP_DP_BP256R1_ENABLED", "ECP_DP_BP384R1_ENABLED", "ECP_DP_BP512R1_ENABLED",
             "ECP_DP_SECP192K1_ENABLED", "ECP_DP_SECP192R1_ENABLED", "ECP_DP_SECP224K1_ENABLED",
             "ECP_DP_SECP224R1_ENABLED", "ECP_DP_SECP256K1_ENABLED", "ECP_DP_SECP521R1_ENABLED"},
            "Only P-256, P-384 and X25519 remain, so a chain with a key on another curve fails."),
        without("CCM, ChaCha20 and SHA-3", "fewer-ciphers",
                {"CCM_C", "CHACHA20_C", "CHACHAPOLY_C", "POLY1305_C", "SHA3_C"},
                "GCM is the only AEAD left, for TLS and for all else that uses Mbed TLS. ESP-IDF's "
                "own defaults have only CCM of these."),
        without("renegotiation", "no-renegotiation", {"SSL_RENEGOTIATION"},
                "A TLS 1.2 server cannot ask for a certificate after the handshake."),
        {.name = "A client alone",
         .options = {"CONFIG_MBEDTLS_TLS_CLIENT_ONLY=y"},
         .consent = "client-only",
         .price = "The device cannot be a TLS server.",
         .only_saves_flash = true},
    };
}

std::vector<Change> ways_to_connect() {
    constexpr const char* kResume =
        "mbedtls_ssl_get_session() on one connection, mbedtls_ssl_set_session() on the next";
    constexpr const char* kAfterTheFirst = "The first connection still costs a full handshake.";
    return {
        {.name = "TLS 1.2",
         .call = "mbedtls_ssl_conf_max_tls_version(&conf, MBEDTLS_SSL_VERSION_TLS1_2)",
         .handshake = kTls12Handshake,
         .price = "One more round trip, and the certificates travel in the clear."},
        {.name = "Resume with a ticket",
         .call = fmt::format(
             "mbedtls_ssl_conf_tls13_enable_signal_new_session_tickets(&conf, 1); {}", kResume),
         .handshake = "tls.handshake.tls13.p256.resumed",
         .price = kAfterTheFirst},
        {.name = "Resume in TLS 1.2",
         .call = kResume,
         .handshake = "tls.handshake.tls12.p256.resumed",
         .price = kAfterTheFirst,
         .warning = "No forward secrecy: the ticket's key opens every connection made with it."},
        // No certificate is sent, so the first connection's type of key does not matter.
        {.name = "Resume with no key exchange",
         .call = "mbedtls_ssl_conf_tls13_key_exchange_modes(&conf, "
                 "MBEDTLS_SSL_TLS1_3_KEY_EXCHANGE_MODE_PSK), once there is a ticket",
         .handshake = "tls.handshake.tls13.rsa2048.resumed-psk-only",
         .price = "The server must allow it, and a refused ticket fails the connection.",
         .warning = "No forward secrecy: the ticket's key opens every connection made with it."},
    };
}

}  // namespace

std::span<const Change> known_changes() {
    static const std::vector<Change> changes = [] {
        std::vector<Change> all;
        for (const auto& some : {build_settings(), removals(), ways_to_connect()})
            all.insert(all.end(), some.begin(), some.end());
        return all;
    }();
    return changes;
}

std::vector<std::string> known_consents() {
    std::vector<std::string> consents;
    for (const Change& change : known_changes()) {
        if (!change.consent.empty() && std::ranges::count(consents, change.consent) == 0)
            consents.push_back(change.consent);
    }
    return consents;
}

}  // namespace espbench::advice
