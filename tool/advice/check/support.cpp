#include "advice/check/support.hpp"

#include <fmt/format.h>

#include "advice/check/negotiation.hpp"

namespace espbench::advice {
namespace {

using enum Reason::Weight;

constexpr unsigned kLeastRsaBits = 2048;
constexpr unsigned kMostRsaBits = 8192;
constexpr unsigned kLongestRecord = 16384;

struct Key {
    std::string owner;
    KeyType type;
    bool is_own = false;
};

// Those that the device computes with.
std::vector<Key> keys_in_use(const Certificates& certificates) {
    const Path& path = certificates.server;
    std::vector<Key> keys;
    for (const X509* certificate : path.all())
        keys.push_back({name_of(certificate), key_type_of(certificate)});
    if (path.anchor == nullptr) keys.push_back({"The CA", path.signing_keys().back()});
    if (certificates.client != nullptr)
        keys.push_back({"The client certificate", key_type_of(certificates.client->leaf()), true});
    return keys;
}

void judge_key(const Key& key, const sdk::Project& project, Reasons& reasons) {
    const std::string has = fmt::format("{} has a key of type {}", key.owner, key.type.label);
    if (key.type.curve != nullptr) {
        std::vector<std::string> missing = project.missing_for("MBEDTLS_ECDSA_C");
        for (std::string& option :
             project.with("MBEDTLS_ECDSA_C").missing_for(key.type.curve->option))
            missing.push_back(std::move(option));
        if (!missing.empty())
            reasons.push_back({no, "key", has + ", which is compiled out.", turn_on(missing)});
    } else if (key.is_own && key.type.rsa_bits != 0 && key.type.rsa_bits < kLeastRsaBits) {
        reasons.push_back({warning, "key", has + ", which most servers refuse.", "Use P-256."});
    } else if (key.type.rsa_bits < kLeastRsaBits || key.type.rsa_bits > kMostRsaBits) {
        reasons.push_back({no, "key", has + ", which Mbed TLS does not accept.",
                           "Use RSA of 2,048 to 4,096 bits, or ECDSA on P-256 or P-384."});
    }
}

void judge_hash(X509* certificate, bool is_verified, const sdk::Project& project,
                Reasons& reasons) {
    int hash = NID_undef;
    X509_get_signature_info(certificate, &hash, nullptr, nullptr, nullptr);
    const std::string is =
        fmt::format("{} is signed with {}", name_of(certificate), OBJ_nid2sn(hash));
    const bool is_long = hash == NID_sha384 || hash == NID_sha512;
    const char* option = hash == NID_sha512   ? "MBEDTLS_SHA512_C"
                         : hash == NID_sha384 ? "MBEDTLS_SHA384_C"
                         : hash == NID_sha1   ? "MBEDTLS_SHA1_C"
                                              : nullptr;
    if (option != nullptr && !project.is_on(option)) {
        reasons.push_back(
            {no, "hash", is + ", which is compiled out.", turn_on(project.missing_for(option))});
    } else if (is_verified && !is_long && hash != NID_sha256 && hash != NID_undef) {
        reasons.push_back(
            {no, "hash", is + ", which Mbed TLS does not accept.", "Reissue it with SHA-256."});
    }
}

// RFC 5246 §7.4.2 and RFC 8446 §4.4.2.
std::size_t message_size(const Path& path, bool is_tls13) {
    std::size_t size = is_tls13 ? 8 : 7;
    for (const X509* certificate : path.sent())
        size += static_cast<std::size_t>(i2d_X509(certificate, nullptr)) + (is_tls13 ? 5 : 3);
    return size;
}

Reason judge_buffer(std::size_t message, std::string_view direction, const sdk::Project& project) {
    const bool is_input = direction == "IN";
    const std::string option = project.buffer_option(direction);
    const unsigned room = project.number(option);
    const std::string sizes =
        fmt::format("The {}'s certificate message has {} B, and the {} buffer {} B.",
                    is_input ? "server" : "client", message, is_input ? "input" : "output", room);
    if (message > kLongestRecord)
        return {no, "buffer", sizes, "Send fewer or smaller certificates."};
    if (message > room) {
        return {no, "buffer", sizes,
                fmt::format("Set CONFIG_{}={}.", option,
                            is_input ? kLongestRecord : (message + 1023) / 1024 * 1024)};
    }
    if (!is_input || room >= kLongestRecord) return {fine, "buffer", sizes};
    return {warning, "buffer", sizes + " A server may send records of 16,384 B afterwards.",
            "Make sure that this one does not, or ask it for a maximum fragment length."};
}

bool fits_ecc_unit(const Curve& curve, const results::Chip& chip) {
    return curve.name.starts_with('p') && curve.bits <= chip.ecc_bits;
}

}  // namespace

Reasons judge_build(const Certificates& certificates, const sdk::Project& project) {
    const Path& path = certificates.server;
    Reasons reasons;
    for (const Key& key : keys_in_use(certificates)) judge_key(key, project, reasons);
    for (X509* link : path.links) judge_hash(link, link != path.anchor, project, reasons);
    // The device parses these too, and refuses one whose curve or hash it does not know.
    for (const X509* extra : path.unused) {
        const KeyType type = key_type_of(extra);
        if (type.curve != nullptr) judge_key({name_of(extra), type}, project, reasons);
    }
    if (path.all().size() > path.links.size()) judge_hash(path.anchor, false, project, reasons);
    if (certificates.client != nullptr) {
        for (X509* own : certificates.client->sent()) judge_hash(own, false, project, reasons);
    }
    if (reasons.empty())
        reasons.push_back({fine, "key", "Every key, curve and hash is compiled in."});
    if (project.is_on("MBEDTLS_TLS_SERVER_ONLY") || project.is_on("MBEDTLS_TLS_DISABLED")) {
        reasons.push_back({no, "negotiation", "No TLS client is compiled in.",
                           turn_on({"MBEDTLS_TLS_SERVER_AND_CLIENT"})});
    }

    reasons.push_back(judge_buffer(message_size(path, certificates.is_tls13), "IN", project));
    if (certificates.client != nullptr) {
        reasons.push_back(judge_buffer(message_size(*certificates.client, certificates.is_tls13),
                                       "OUT", project));
    }
    return reasons;
}

Reasons judge_units(const Certificates& certificates, const lab::Offer& agreed,
                    const sdk::Setup& setup) {
    const results::Chip& chip = *setup.chip;
    std::vector<Key> keys = keys_in_use(certificates);
    for (const std::string& group : agreed.groups)
        keys.push_back({"The key exchange", {group, 0, find_curve(group)}});

    Reasons reasons;
    for (const auto& [owner, type, is_own] : keys) {
        if (setup.units.contains("ecc") && !setup.ecc_falls_back && type.curve != nullptr &&
            !fits_ecc_unit(*type.curve, chip)) {
            reasons.push_back(
                {no, "accelerator",
                 fmt::format("{} uses {}, which the ECC unit lacks.", owner, type.curve->label),
                 turn_on({"MBEDTLS_ECC_OTHER_CURVES_SOFT_FALLBACK"})});
        }
        if (!setup.units.contains("mpi") || type.rsa_bits <= chip.mpi_bits) continue;
        const std::string exceeds =
            fmt::format("{} has an {} key, which exceeds the RSA unit's {} bits", owner, type.label,
                        chip.mpi_bits);
        if (setup.mpi_falls_back) {
            reasons.push_back(
                {warning, "accelerator", exceeds + ". Its public operation runs in software.",
                 is_own ? "Give the device a P-256 key."
                        : "Trust an intermediate with a shorter key, or use an ECDSA chain."});
        } else {
            reasons.push_back({no, "accelerator", exceeds + ", and software may not take over.",
                               turn_on({"MBEDTLS_LARGE_KEY_SOFTWARE_MPI"})});
        }
    }
    return reasons;
}

}  // namespace espbench::advice
