#include <sdkconfig.h>
#if CONFIG_MBEDTLS_CERTIFICATE_BUNDLE
#include <esp_crt_bundle.h>
#endif

#include "ports/esp-idf/esp_tls_cases.hpp"
#include "ports/esp-idf/esp_tls_connection.hpp"
#include "ports/esp-idf/internal.hpp"
#include "suites/tls/bundle.hpp"
#include "suites/tls/plan.hpp"
#include "suites/wifi/pem.hpp"

namespace espbench::port {
namespace {

using crypto::TlsVersion;
using suites::Server;
using suites::wifi::certificates_to_pem;

// The user's own server if there is one, whatever its key.
constexpr std::string_view kAnyKey = "any";

enum class Trust : std::uint8_t { pem, bundle };

constexpr std::string_view name_of(Trust trust) {
    return trust == Trust::pem ? "pem" : "bundle";
}

// What an application has in flash, and so what no figure of heap includes.
class Credentials {
public:
    ~Credentials() {
#if CONFIG_MBEDTLS_CERTIFICATE_BUNDLE
        // ESP-IDF would keep its pointer to `trusted_`.
        if (config_.crt_bundle_attach != nullptr) esp_crt_bundle_detach(nullptr);
#endif
    }

    Status trust_in(Bytes authorities, Trust trust) {
        if (trust == Trust::bundle) return trust_in_bundle(authorities);
        trusted_ = EB_TRY(certificates_to_pem(authorities));
        config_.cacert_buf = trusted_.data();
        config_.cacert_bytes = trusted_.size();
        return {};
    }

    Status load_users_identity() {
        const Buffer chain = EB_TRY(suites::users_credential(setting::kCertificatePrefix));
        if (chain.size() == 0) return {};
        own_chain_ = EB_TRY(certificates_to_pem(chain));
        own_key_ = EB_TRY(suites::users_credential(setting::kKeyPrefix));
        config_.clientcert_buf = own_chain_.data();
        config_.clientcert_bytes = own_chain_.size();
        config_.clientkey_buf = own_key_.data();
        config_.clientkey_bytes = own_key_.size();
        return {};
    }

    [[nodiscard]] const esp_tls_cfg_t& config() const { return config_; }

private:
    Status trust_in_bundle([[maybe_unused]] Bytes authorities) {
#if CONFIG_MBEDTLS_CERTIFICATE_BUNDLE
        trusted_ = EB_TRY(suites::certificates_to_bundle(authorities));
        EB_TRY(check(esp_crt_bundle_set(trusted_.data(), trusted_.size()), "setting the bundle"));
        config_.crt_bundle_attach = esp_crt_bundle_attach;
        return {};
#else
        return unsupported("CONFIG_MBEDTLS_CERTIFICATE_BUNDLE is off");
#endif
    }

    Buffer trusted_;
    Buffer own_chain_;
    Buffer own_key_;
    esp_tls_cfg_t config_{};
};

Result<Buffer> authorities_of(const Server& server, std::string_view lab_key) {
    if (server.lab) return suites::credential(setting::kCaPrefix, lab_key);
    Buffer users = EB_TRY(suites::users_credential(setting::kCaPrefix));
    EB_TRY(require(users.size() != 0, "loading credentials",
                   "no CA is given for the server: try --ca"));
    return users;
}

Status measure_handshakes(Bench& bench, TlsVersion version, std::string_view key, Trust trust) {
    const bool is_any = key == kAnyKey;
    auto plan = suites::TlsPlan::usual(version, is_any ? suites::kServerKeys[0] : key);
    if (is_any) plan.suite = crypto::TlsSuite::any;
    const Server server = EB_TRY(Server::find(bench, plan.service, !is_any));
    Credentials credentials;
    EB_TRY(credentials.trust_in(EB_TRY(authorities_of(server, plan.server_key)), trust));
    if (!server.lab) EB_TRY(credentials.load_users_identity());
    EspTlsConnection connection;
    return bench.measure({
        .operation = [&] { return connection.open(server, plan, credentials.config()); },
        .after =
            [&] {
                connection.describe(bench.probe());
                return connection.close();
            },
    });
}

}  // namespace

void trust_cases(Catalog& catalog) {
    for (const TlsVersion version : suites::kTlsVersions) {
        for (const auto key : {suites::kServerKeys[0], suites::kServerKeys[1], kAnyKey}) {
            for (const Trust trust : {Trust::pem, Trust::bundle}) {
                catalog.add(
                    CaseId("tls.trust.", suites::name_of(version), '.', key, '.', name_of(trust)),
                    {.role = Role::handshake,
                     .transport = "tls",
                     .version = suites::name_of(version),
                     .key = key,
                     .action = "connect",
                     .mode = name_of(trust)},
                    Effort::heavy,
                    [&](Bench& bench) { return measure_handshakes(bench, version, key, trust); });
            }
        }
    }
}

}  // namespace espbench::port
