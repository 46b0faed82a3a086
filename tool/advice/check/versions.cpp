#include "advice/check/versions.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <openssl/x509v3.h>

namespace espbench::advice {
namespace {

using sdk::Version;
using enum Reason::Weight;

Version library_version(const sdk::Project& project) {
    return sdk::mbedtls_version(project.idf());
}

// Before 3.5, a name is compared only with host names, or with the common name if there are none.
bool fits_only_as_address(const Scene& scene) {
    const std::string& name = scene.connection().greeting.name;
    X509* leaf = scene.path.leaf();
    const bool fits = X509_check_ip_asc(leaf, name.c_str(), 0) == 1 &&
                      X509_check_host(leaf, name.data(), name.size(),
                                      X509_CHECK_FLAG_NEVER_CHECK_SUBJECT, nullptr) != 1;
    ERR_clear_error();
    return fits;
}

}  // namespace

std::vector<X509*> parsed_in(const Scene& scene) {
    std::vector<X509*> certificates = scene.path.sent();
    if (scene.path.anchor != nullptr) certificates.push_back(scene.path.anchor);
    if (const SharedChain& own = scene.connection().client)
        certificates.push_back(own->front().get());
    return certificates;
}

std::string library_of(const sdk::Project& project) {
    return fmt::format("ESP-IDF {}'s Mbed TLS {}", sdk::version_name(project.idf()),
                       sdk::version_name(library_version(project)));
}

bool prefers_long_curves(const sdk::Project& project) {
    return library_version(project) < Version{3, 0, 0};
}

// Upstream's 3.6.6 and 4.1.0 do. ESP-IDF's "4.1.1" is from about the time when that was mended.
bool may_refuse_pss_in_tls12(const sdk::Project& project) {
    return library_version(project) == Version{3, 6, 6} ||
           library_version(project) >= Version{4, 1, 0};
}

bool ds_signs_with_pss(const sdk::Project& project) {
    return sdk::is_since(project.idf(), "5.3.4,5.4.3");
}

bool can_name_suites(const sdk::Project& project) {
    return project.idf() >= Version{5, 2, 0};
}

bool risks_pss(const Scene& scene) {
    return may_refuse_pss_in_tls12(scene.project()) && key_type_of(scene.path.leaf()).rsa_bits != 0;
}

Obstacle refused_pss(const sdk::Project& project) {
    const bool is_sure = library_version(project)[0] == 3;
    return {
        {is_sure ? no : unknown, "negotiation",
         fmt::format("The server has only TLS 1.2, and an RSA key. With both versions on, {} {} it "
                     "RSA-PSS and then {} that.",
                     library_of(project), is_sure ? "offers" : "may offer",
                     is_sure ? "refuses" : "refuse"),
         "Pin TLS 1.2, with esp-tls's tls_version = ESP_TLS_VER_TLS_1_2."},
        [](Situation& situation) { situation.connection.pinned = PinnedVersion::tls12; }};
}

int code_on_device(int code, const sdk::Project& project) {
    constexpr auto kInVersion4 = std::to_array<std::pair<int, int>>({{-0x2700, -0x2700},
                                                                     {-0x3000, -0x3000},
                                                                     {-0x6600, -0x6600},
                                                                     {-0x262e, -0x2100},
                                                                     {-0x7100, -0x87}});
    const unsigned major = library_version(project)[0];
    const auto* known = std::ranges::find(kInVersion4, code, &std::pair<int, int>::first);
    return major == 3 ? code : major == 4 && known != kInVersion4.end() ? known->second : 0;
}

Reasons doubt_success(const trial::Report& report, const Scene& scene) {
    const Version version = library_version(scene.project());
    const std::string library = library_of(scene.project());
    Reasons reasons;
    if (version < Version{3, 5, 0} && fits_only_as_address(scene)) {
        reasons.push_back(
            {no, "name",
             fmt::format("The certificate names {} as an address, which {} does not read.",
                         scene.connection().greeting.name, library),
             "Connect by a host name, set esp-tls's common_name to one, or add the address to the "
             "certificate as a DNS name."});
    }
    if (version < Version{3, 6, 3} && report.saw_split_message) {
        reasons.push_back(
            {no, "buffer",
             fmt::format("The server splits a message over records, which {} cannot join.",
                         library),
             "Have the server send longer records, or move to a later ESP-IDF."});
    }
    for (const X509* certificate : version[0] >= 4 ? parsed_in(scene) : std::vector<X509*>()) {
        const KeyType key = key_type_of(certificate);
        if (key.rsa_bits <= 4096 && key.rsa_bits % 8 == 0) continue;
        reasons.push_back({no, "key",
                           fmt::format("{} has a key of type {}, which {} cannot parse.",
                                       name_of(certificate), key.label, library),
                           "Use RSA of 2,048, 3,072 or 4,096 bits, or ECDSA."});
    }
    if (version < Version{3, 6, 1} && scene.is_tls13()) {
        reasons.push_back(
            {unknown, "version",
             fmt::format("TLS 1.3 works with Mbed TLS 3.6.6, but was unfinished in {}.", library),
             "Try it on a board, or turn TLS 1.3 off."});
    }
    return reasons;
}

Reason as_of_version(const Obstacle& obstacle, const sdk::Project& project) {
    Reason reason = obstacle.reason;
    if (!obstacle.version2_may_pass || library_version(project) >= Version{3, 0, 0}) return reason;
    reason.weight = unknown;
    reason.text +=
        fmt::format(" That is so with Mbed TLS 3.6, and {} takes more.", library_of(project));
    return reason;
}

}  // namespace espbench::advice
