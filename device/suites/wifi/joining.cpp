// What it takes to find a network, to join it, and to come back to it.

#include "core/bench.hpp"
#include "suites/wifi/wifi.hpp"
#include "suites/wifi/words.hpp"

namespace espbench::suites::wifi {
namespace {

// The driver reports the access point's mixed mode for some connections. The profile then leaves
// it only one of the two.
bool is_as_asked(WifiSecurity security, WifiMode mode) {
    switch (security) {
        case WifiSecurity::open: return mode == WifiMode::open;
        case WifiSecurity::psk: return mode == WifiMode::wpa2_psk || mode == WifiMode::wpa2_or_wpa3;
        case WifiSecurity::sae: return mode == WifiMode::wpa3_sae || mode == WifiMode::wpa2_or_wpa3;
        default: return mode == WifiMode::wpa2_enterprise || mode == WifiMode::wpa3_enterprise;
    }
}

Status connect(Station& station, Probe& probe) {
    EB_TRY(probe.delegated("connect", [&] { return station.associate(); }));
    const bool is_static = station.profile().network().static_address.has_value();
    EB_TRY(
        probe.delegated(is_static ? "address" : "dhcp", [&] { return station.await_address(); }));
    return station.check_connection();
}

Status check_and_leave(Station& station, Probe& probe) {
    EB_TRY(station.note_conditions(probe));
    probe.note("mode", name_of(station.mode()));
    if (const auto method = station.profile().method()) probe.note("method", name_of(*method));
    probe.note("stack", "the caller's alone, not the driver's tasks'");
    return station.disconnect();
}

Status measure_scan(Bench& bench, Station& station, Radio::Scan kind) {
    EB_TRY(station.prepare_to_scan());
    std::size_t found = 0;
    return bench.measure({
        .operation = [&]() -> Status {
            found = EB_TRY(station.radio().scan(kind, {}));
            bench.probe().count("access_points", static_cast<double>(found));
            return {};
        },
        .after = [&] { return require(found != 0, kChecking, "no access point was heard"); },
    });
}

// The driver is taken down before each sample, and its cached keys go with it.
Status measure_full(Bench& bench, Station& station, Profile profile) {
    const WifiSecurity security = profile.network().security;
    profile.network().refuses_wpa3 = security == WifiSecurity::psk;
    EB_TRY(station.load(std::move(profile)));
    return bench.measure({
        .before = [&] { return station.restart(); },
        .operation = [&] { return connect(station, bench.probe()); },
        .after = [&]() -> Status {
            if (is_as_asked(security, station.mode()))
                return check_and_leave(station, bench.probe());
            bench.explanation().print("it was ", name_of(station.mode()));
            return unsupported("the connection did not use the mode that this row is for");
        },
        .recover = [&](const Error& error) { return station.prepare_retry(error); },
    });
}

Status measure_stored_key(Bench& bench, Station& station) {
    Profile profile = EB_TRY(Profile::personal(WifiSecurity::psk));
    EB_TRY(profile.store_key(*crypto::providers().front()));
    return measure_full(bench, station, std::move(profile));
}

Result<Profile> open_profile() {
    Profile usual = EB_TRY(Profile::usual());
    if (usual.network().security == WifiSecurity::open) return usual;
    return unsupported("the network that is set is not an open one");
}

// Untimed: it fills the caches of a driver that has just been started.
Status visit(Bench& bench, Station& station) {
    return station.connect([&] { return bench.keep_alive(); });
}

// A failed attempt can empty the driver's caches, so `prime` fills them after each, as at the
// start.
Status measure_returns(Bench& bench, Station& station, FunctionRef<Status()> prime) {
    const auto prime_and_leave = [&]() -> Status {
        EB_TRY(prime());
        return station.disconnect();
    };
    EB_TRY(prime_and_leave());
    // The station cannot count these, since each priming is a join that works.
    unsigned drops_in_a_row = 0;
    return bench.measure({
        .operation = [&] { return connect(station, bench.probe()); },
        .after =
            [&] {
                drops_in_a_row = 0;
                return check_and_leave(station, bench.probe());
            },
        .recover = [&](const Error& error) -> Status {
            if (++drops_in_a_row > kMostDropsInARow) return error;
            EB_TRY(station.prepare_retry(error));
            return prime_and_leave();
        },
    });
}

// The usual network if that is an Enterprise one, then any Enterprise one, and then WPA3.
Result<Profile> profile_with_pmksa() {
    if (Result<Profile> usual = Profile::usual(); usual && usual->method()) return usual;
    if (Result<Profile> peap = Profile::named("peap")) return peap;
    return Profile::named("sae");
}

// No call tells whether a cached key served. With 802.1X, nothing else is left that could.
Status measure_pmksa(Bench& bench, Station& station) {
    const bool is_proved = EB_TRY(profile_with_pmksa()).method().has_value();
    bench.probe().note("keys", is_proved ? "cached: EAP was made impossible"
                                         : "cached, if the access point agreed");
    const Status measured = measure_returns(bench, station, [&]() -> Status {
        EB_TRY(station.load(EB_TRY(profile_with_pmksa())));
        EB_TRY(visit(bench, station));
        if (is_proved) station.profile().rule_out_eap();
        return {};
    });
    if (!measured && !station.profile().shows_credentials() && is_proved)
        bench.explanation().print("does the access point cache PMKSAs?");
    return measured;
}

enum class Shortcut : std::uint8_t { channel, channel_and_address };

Status measure_shortcut(Bench& bench, Station& station, Shortcut shortcut) {
    EB_TRY(station.join([&] { return bench.keep_alive(); }));
    WifiNetwork& network = station.profile().network();
    network.known_access_point = EB_TRY(station.radio().access_point());
    // The lease that was just granted, so that no other host has the address.
    if (shortcut == Shortcut::channel_and_address) network.static_address = station.lease();
    EB_TRY(station.disconnect());
    bench.probe().note("keys", "kept from the connection before");
    return measure_returns(bench, station, [&]() -> Status {
        EB_TRY(station.restart());
        return visit(bench, station);
    });
}

}  // namespace

void joining_cases(Catalog& catalog, const Result<Station*>& station) {
    const auto add = [&](Role role, std::string_view action, std::string_view mode,
                         FunctionRef<Status(Bench&, Station&)> measure) {
        const Traits traits{.role = role, .action = action, .mode = mode};
        catalog.add(CaseId("wifi.", action, '.', mode), traits, Effort::heavy,
                    [&](Bench& bench) -> Status {
                        Station& own = *EB_TRY(station);
                        const Status measured = measure(bench, own);
                        // So that no later case runs on this one's network or address.
                        own.leave();
                        return measured;
                    });
    };
    const auto add_full = [&](std::string_view name, FunctionRef<Result<Profile>()> profile) {
        add(Role::join, "assoc", name, [&](Bench& bench, Station& own) -> Status {
            return measure_full(bench, own, EB_TRY(profile()));
        });
    };

    add(Role::scan, "scan", "active",
        [](Bench& bench, Station& own) { return measure_scan(bench, own, Radio::Scan::active); });
    add(Role::scan, "scan", "passive",
        [](Bench& bench, Station& own) { return measure_scan(bench, own, Radio::Scan::passive); });
    catalog.set_needs(Needs::radio);
    add_full("open", [] { return open_profile(); });
    add_full("wpa2-psk", [] { return Profile::personal(WifiSecurity::psk); });
    add(Role::join, "assoc", "wpa2-psk-stored-key",
        [](Bench& bench, Station& own) { return measure_stored_key(bench, own); });
    add_full("wpa3-sae", [] { return Profile::personal(WifiSecurity::sae); });

    // For the credentials, which the tool stores when it starts the lab.
    if (station) catalog.set_needs(Needs::radio | Needs::lab);
    // Three methods share a password, and a refusal ends all that has not yet worked. So the method
    // that nearly every server has goes first.
    for (const EapChoice& choice :
         {kTlsRsa2048, kTlsP256, kPeapMschapv2, kTtlsMschapv2, kTtlsPap}) {
        add_full(CaseId(choice.method == eap::Method::tls ? "eap-" : "", choice.name),
                 [&] { return Profile::enterprise(choice); });
    }
    add(Role::join, "reassoc", "pmksa",
        [](Bench& bench, Station& own) { return measure_pmksa(bench, own); });
    add(Role::join, "reassoc", "known-channel",
        [](Bench& bench, Station& own) { return measure_shortcut(bench, own, Shortcut::channel); });
    add(Role::join, "reassoc", "static-ip", [](Bench& bench, Station& own) {
        return measure_shortcut(bench, own, Shortcut::channel_and_address);
    });
}

}  // namespace espbench::suites::wifi
