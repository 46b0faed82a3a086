#include "core/ledger.hpp"
#include "core/port.hpp"
#include "suites/tls/families.hpp"
#include "suites/tls/tls_client.hpp"

namespace espbench::suites {
namespace {

using crypto::Provider;
using crypto::TlsGroup;
using crypto::TlsSuite;
using crypto::TlsVersion;
using Resumption = TlsPlan::Resumption;

constexpr std::size_t kMostConnections = 32;
// The network stack takes its frames from the same heap. Without any, Wi-Fi drops the link and the
// emulator's Ethernet driver never returns. This holds ESP-IDF's TCP window in both directions.
constexpr std::size_t kNetworkReserve = 16 * 1024;

Status measure_handshakes(TlsClient& client) {
    return client.measure({
        .before = [&] { return client.connect(); },
        .operation = [&] { return client.handshake(); },
        .check = [&] { return client.check_echo(); },
        .after = [&] { return client.close(); },
    });
}

// The most internal heap that a connection takes while it is being opened.
Result<std::size_t> heap_to_open(TlsClient& client) {
    std::size_t peak = 0;
    const bool is_metered = EB_TRY(with_ample_ledger([&](HeapMeter& meter) -> Status {
        port::watch_heap(&meter);
        const Status opened = client.open();
        port::watch_heap(nullptr);
        EB_TRY(opened);
        peak = meter.use().peak_internal;
        return client.close();
    }));
    if (!is_metered) return out_of_memory("metering a connection");
    return peak;
}

// Opens connections until one more would not fit, and closes them again.
Result<std::size_t> count_connections(Bench& bench, TlsClient& client) {
    const std::size_t needed = EB_TRY(heap_to_open(client)) + kNetworkReserve;
    FixedVector<Owned<TlsLink>, kMostConnections> links;
    const auto limited_by = [&](const auto&... limit) {
        bench.probe().note("limited_by", limit...);
        return links.size();
    };
    const std::uint32_t refused_before = port::refused_allocations();
    while (!links.full()) {
        if (port::free_heap().value_or(needed) < needed)
            return limited_by("heap, less ", kNetworkReserve / 1024, " KiB for the network");
        if (const Status opened = client.open(); !opened) {
            client.release();
            if (port::refused_allocations() != refused_before)
                return limited_by("heap: no free block is large enough");
            if (opened.error().kind == Error::Kind::out_of_memory) return limited_by("sockets");
            return opened.error();
        }
        links.push_back(client.release());
        EB_TRY(bench.keep_alive());
    }
    return limited_by("nothing: the case stops at ", kMostConnections);
}

Status measure_capacity(Bench& bench, Provider& provider, TlsVersion version) {
    const auto client = EB_TRY(make_tls_client(
        bench, provider, TlsPlan::usual(version, "rsa2048").with(&TlsPlan::needs_lab, true)));
    const std::size_t count = EB_TRY(count_connections(bench, *client));
    EB_TRY(measure_handshakes(*client));
    bench.add_counter("connections_at_once", static_cast<double>(count));
    return {};
}

TlsPlan mutual(TlsPlan plan, std::string_view client_key) {
    plan.service = plan.server_key == "p256" ? LabService::mutual_p256 : LabService::mutual_rsa2048;
    plan.client_key = client_key;
    return plan;
}

TlsPlan in_lab(TlsPlan plan, LabService service) {
    plan.service = service;
    plan.needs_lab = true;
    return plan;
}

TlsPlan serving(const TlsPlan& plan) {
    return in_lab(plan, LabService::control).with(&TlsPlan::device_serves, true);
}

enum class Side : std::uint8_t { client, server };

class Handshakes {
public:
    Handshakes(Catalog& catalog, Provider& provider) : catalog_(catalog), provider_(provider) {}

    // `traits` holds what the plan does not tell.
    void add(const CaseId& id, Traits traits, const TlsPlan& plan) {
        traits.role = Role::handshake;
        traits.transport = "tls";
        traits.version = name_of(plan.version);
        traits.action = plan.device_serves ? "accept" : "connect";
        catalog_.add(id, traits, Effort::heavy, [&](Bench& bench) -> Status {
            const auto client = EB_TRY(make_tls_client(bench, provider_, plan));
            return measure_handshakes(*client);
        });
    }

    void add_kinds(TlsVersion version) {
        const auto add_kind = [&](std::string_view key, std::string_view kind,
                                  const TlsPlan& plan) {
            add(CaseId("tls.handshake.", name_of(version), '.', key, '.', kind),
                {.key = key, .mode = kind}, plan);
        };
        const bool is_tls13 = version == TlsVersion::tls13;
        for (const std::string_view key : kServerKeys) {
            const TlsPlan plan = TlsPlan::usual(version, key);
            add_kind(key, "full", plan);
            add_kind(key, "mutual", mutual(plan, key));
            add_kind(key, "resumed", plan.with(&TlsPlan::resumption, Resumption::ticket));
            add_kind(key, "unverified", plan.with(&TlsPlan::is_unverified, true));
        }

        const TlsPlan rsa = TlsPlan::usual(version, "rsa2048");
        if (is_tls13) {
            add_kind("rsa2048", "resumed-psk-only",
                     in_lab(rsa, rsa.service)
                         .with(&TlsPlan::resumption, Resumption::ticket_without_key_exchange));
            add_kind("rsa2048", "default",
                     {.version = version, .offers_every_version = true, .server_key = "rsa2048"});
            add_kind("rsa2048", "hello-retry", in_lab(rsa, LabService::hello_retry));
        } else {
            add_kind("rsa2048", "resumed-by-id",
                     rsa.with(&TlsPlan::resumption, Resumption::session_id));
        }
        const TlsPlan psk = is_tls13
                                ? rsa.with(&TlsPlan::server_key, "")
                                : TlsPlan{.version = version, .suite = TlsSuite::psk_aes128_gcm};
        add_kind("psk", "full", in_lab(psk, LabService::psk));

        // Whatever the server has: for the user's own, whose key may be of any type.
        add_kind("any", "full", {.version = version});
        add_kind("any", "resumed", {.version = version, .resumption = Resumption::ticket});
    }

    void add_groups(Side side) {
        const auto add_group = [&](std::string_view name, TlsPlan plan) {
            const CaseId id(side == Side::server ? "tls.server.group." : "tls.group.",
                            name_of(plan.version), '.', name);
            add(id, {.algorithm = name, .mode = "full"},
                side == Side::server ? serving(plan) : in_lab(plan, plan.service));
        };
        const auto with_group = [](TlsVersion version, TlsGroup group) {
            return TlsPlan::usual(version, "rsa2048").with(&TlsPlan::group, group);
        };
        for (const TlsVersion version : kTlsVersions) {
            add_group("x25519", with_group(version, TlsGroup::x25519));
            add_group("p256", with_group(version, TlsGroup::p256));
            if (version == TlsVersion::tls12) {
                add_group("dhe2048", with_group(version, TlsGroup::any)
                                         .with(&TlsPlan::suite, TlsSuite::dhe_rsa_aes128_gcm));
            }
        }
        add_group("p384", with_group(TlsVersion::tls13, TlsGroup::p384));
        add_group("p521", with_group(TlsVersion::tls13, TlsGroup::p521));
    }

    void add_server_kinds(TlsVersion version) {
        const auto add_kind = [&](std::string_view key, std::string_view kind, Resumption how) {
            add(CaseId("tls.server.", name_of(version), '.', key, '.', kind),
                {.key = key, .mode = kind},
                serving(TlsPlan::usual(version, key)).with(&TlsPlan::resumption, how));
        };
        for (const std::string_view key : kServerKeys) add_kind(key, "full", Resumption::none);
        if (version != TlsVersion::tls12) return;
        for (const std::string_view key : kServerKeys) add_kind(key, "resumed", Resumption::ticket);
        add_kind("rsa2048", "resumed-by-id", Resumption::session_id);
    }

private:
    Catalog& catalog_;
    Provider& provider_;
};

}  // namespace

void handshake_cases(Catalog& catalog, Provider& provider) {
    Handshakes handshakes(catalog, provider);
    for (const TlsVersion version : kTlsVersions) handshakes.add_kinds(version);
    handshakes.add_groups(Side::client);
    for (const TlsVersion version : kTlsVersions) {
        for (const std::string_view key : {"rsa2048", "rsa4096", "p256"}) {
            handshakes.add(
                CaseId("tls.client-cert.", name_of(version), '.', key),
                {.key = key, .mode = "client-cert"},
                mutual(TlsPlan::usual(version, "rsa2048"), key).with(&TlsPlan::needs_lab, true));
        }
    }
    for (const TlsVersion version : kTlsVersions) handshakes.add_server_kinds(version);
    handshakes.add_groups(Side::server);
    for (const TlsVersion version : kTlsVersions) {
        catalog.add(CaseId("tls.connections.", name_of(version)),
                    {.role = Role::capacity, .transport = "tls", .version = name_of(version)},
                    Effort::heavy,
                    [&](Bench& bench) { return measure_capacity(bench, provider, version); });
    }
}

}  // namespace espbench::suites
