// Bulk data over TLS. link.tcp is the same over plain TCP, so that a slow link is not blamed on
// TLS.
#include <algorithm>
#include <array>

#include "suites/crypto/inputs.hpp"
#include "suites/lab/bulk.hpp"
#include "suites/tls/families.hpp"
#include "suites/tls/tls_client.hpp"

namespace espbench::suites {
namespace {

using crypto::TlsSuite;

Status measure_records(Bench& bench, crypto::Provider& provider, TlsSuite suite, bool sends) {
    TlsPlan plan = TlsPlan::usual(crypto::TlsVersion::tls12, "p256");
    plan.service = LabService::secure_control;
    plan.suite = suite;
    plan.needs_lab = true;
    const auto client = EB_TRY(make_tls_client(bench, provider, plan));
    EB_TRY(client->open_unmetered());
    bench.probe().note(
        "record_bytes",
        sends ? std::min(bench.bytes(), client->tls().record_capacity()) : bench.bytes());
    EB_TRY(sends ? measure_send(bench, client->tls()) : measure_receive(bench, client->tls()));
    return client->close();
}

}  // namespace

// All on TLS 1.2, which alone has every one of these ciphers.
void record_cases(Catalog& catalog, crypto::Provider& provider) {
    constexpr auto kCiphers = std::to_array<std::pair<std::string_view, TlsSuite>>({
        {"aes128-gcm", TlsSuite::ecdhe_ecdsa_aes128_gcm},
        {"aes256-gcm", TlsSuite::ecdhe_ecdsa_aes256_gcm},
        {"aes128-ccm", TlsSuite::ecdhe_ecdsa_aes128_ccm},
        {"aes128-cbc-sha256", TlsSuite::ecdhe_ecdsa_aes128_cbc_sha256},
        {"chacha20-poly1305", TlsSuite::ecdhe_ecdsa_chacha20_poly1305},
    });
    for (const auto& cipher : kCiphers) {
        for (const bool sends : {true, false}) {
            const char* action = sends ? "send" : "receive";
            catalog.add_sizes(CaseId("tls.record.", cipher.first, '.', action),
                              {.role = Role::transfer,
                               .transport = "tls",
                               .algorithm = cipher.first,
                               .action = action},
                              kRecordSizes, Effort::heavy, [&](Bench& bench) {
                                  return measure_records(bench, provider, cipher.second, sends);
                              });
        }
    }
}

}  // namespace espbench::suites
