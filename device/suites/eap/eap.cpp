#include "suites/eap/eap.hpp"

#include <optional>

#include "core/access_settings.hpp"
#include "protocols/eap/radius_client.hpp"
#include "suites/eap/credentials.hpp"
#include "suites/lab/lab.hpp"
#include "suites/tls/plan.hpp"

namespace espbench::suites {
namespace {

using crypto::Provider;
using crypto::TlsVersion;

// Tells a probe what a socket does, as MeteredStream does for a stream.
class MeteredSocket final : public DatagramSocket {
public:
    MeteredSocket(DatagramSocket& socket, Probe& probe) : socket_(socket), probe_(probe) {}

    [[nodiscard]] std::uint16_t port() const override { return socket_.port(); }

    Result<Received> receive(MutableBytes buffer, std::uint32_t timeout_ms) override {
        const Received received =
            EB_TRY(probe_.waiting([&] { return socket_.receive(buffer, timeout_ms); }));
        probe_.count("bytes_received", static_cast<double>(received.size));
        return received;
    }

    Status send(Bytes datagram, const Endpoint& receiver) override {
        probe_.count("bytes_sent", static_cast<double>(datagram.size()));
        return probe_.waiting([&] { return socket_.send(datagram, receiver); });
    }

private:
    DatagramSocket& socket_;
    Probe& probe_;
};

struct Server {
    Realm realm;
    Endpoint endpoint;
    Buffer secret;
};

Result<Server> find_server(Bench& bench) {
    if (const auto own = EB_TRY(find_peer(setting::kRadius))) {
        return Server{Realm::own, own->endpoint, EB_TRY(settings::get(setting::kRadiusSecret))};
    }
    Endpoint endpoint = EB_TRY(Lab::find(bench)).endpoint(LabService::radius);
    const settings::TextValue port = EB_TRY(settings::get_text(setting::kLabRadiusPort));
    endpoint.port = parse_number<std::uint16_t>(port).value_or(endpoint.port);
    if (endpoint.port == 0) return unsupported("the lab has no RADIUS server: see docs/network.md");
    return Server{Realm::lab, endpoint, EB_TRY(credential(setting::kLabSecret, {}))};
}

// The round in which the server never answered. Its other cases need not wait to find that out.
std::optional<std::uint32_t> silent_round;

// The same authentication again and again. The access point's buffers are not part of it.
class Authentications {
public:
    Authentications(Probe& probe, Provider& provider, eap::RadiusClient& client,
                    const eap::PeerOptions& options, Showing showing)
        : probe_(probe),
          provider_(provider),
          client_(client),
          options_(options),
          showing_(showing) {}

    Status run() {
        client_.begin();
        std::string_view step;
        auto outcome = eap::authenticate(provider_, client_, options_,
                                         [&](std::string_view next) { probe_.phase(step = next); });
        if (!outcome && step == "inner" && may_be_refusal(outcome.error())) showing_.refuse();
        const eap::RadiusClient::Traffic& traffic = client_.traffic();
        if (!outcome && outcome.error().kind == Error::Kind::timed_out && traffic.round_trips == 0)
            silent_round = settings::contact_round();
        latest_ = EB_TRY(std::move(outcome));
        probe_.count("round_trips", traffic.round_trips);
        probe_.count("retransmissions", traffic.retransmissions);
        probe_.count("naks", latest_.naks);
        return {};
    }

    // Checks the latest authentication and, if it kept a session, makes the later ones resume it.
    Status conclude() {
        if (!latest_.is_resumed) showing_.accept();
        EB_TRY(check());
        // The first session serves throughout: FreeRADIUS 3.2.1 does not honour a TLS 1.3 ticket
        // that it has issued on resuming.
        if (std::exchange(options_.keep_session, false)) {
            session_ = std::move(latest_.session);
            if (!session_) return kNoResumption;
            options_.tls.resume = session_.get();
        }
        latest_ = {};
        return {};
    }

private:
    static constexpr Error kNoResumption = unsupported("the server does not resume sessions");

    // Some servers answer a wrong password with silence.
    [[nodiscard]] bool may_be_refusal(const Error& error) const {
        return error.kind == Error::Kind::failed ||
               (error.kind == Error::Kind::timed_out && !showing_.was_accepted());
    }

    Status check() {
        EB_TRY(client_.confirm(latest_.msk));
        if (options_.tls.resume != nullptr && !latest_.is_resumed) return kNoResumption;
        EB_TRY(require(options_.tls.resume != nullptr || !latest_.is_resumed, kChecking,
                       "a full handshake showed no certificate"));
        probe_.note("peer", "espbench's own, not ESP-IDF's supplicant");
        probe_.note("method", name_of(options_.method));
        probe_.note("version", latest_.version == TlsVersion::tls13 ? "TLS 1.3" : "TLS 1.2");
        probe_.note("suite", latest_.suite);
        if (!latest_.is_resumed) probe_.note("server_key", latest_.server_key_type);
        return {};
    }

    Probe& probe_;
    Provider& provider_;
    eap::RadiusClient& client_;
    eap::PeerOptions options_;
    Showing showing_;
    eap::Authenticated latest_;
    Owned<crypto::TlsSession> session_;
};

// Those of the tls rows, so that the two can be compared. The user's server is taken as it is.
void pin_parameters(crypto::TlsOptions& options, const EapChoice& choice, Probe& probe) {
    const TlsPlan usual = TlsPlan::usual(options.version, choice.key_type);
    const bool needs_p256 = options.version == TlsVersion::tls12 && choice.key_type == "p256";
    options.suite = usual.suite;
    options.group = usual.group;
    if (needs_p256) options.second_group = crypto::TlsGroup::p256;
    probe.note("groups_offered", needs_p256 ? "x25519 p256" : "x25519");
}

enum class Handshake : std::uint8_t { full, resumed };

Status measure(Bench& bench, Provider& provider, const EapChoice& choice, TlsVersion version,
               Handshake handshake) {
    const Server server = EB_TRY(find_server(bench));
    const EapCredentials credentials = EB_TRY(EapCredentials::load(server.realm, choice));
    const Showing showing = credentials.showing(
        choice.method, version, bytes_of(server.realm == Realm::lab ? kRadiusName : ""));
    EB_TRY(showing.is_allowed());
    EB_TRY(require(silent_round != settings::contact_round(), "asking the RADIUS server",
                   "it did not answer earlier in this run"));
    eap::PeerOptions options{.method = choice.method,
                             .identity = text_of(credentials.identity),
                             .account = {text_of(credentials.user), text_of(credentials.password)},
                             .tls = {.version = version,
                                     .trusted = credentials.trusted,
                                     .server_name = credentials.server_name_text(),
                                     .own_chain = credentials.own_chain,
                                     .own_key = credentials.own_key},
                             .keep_session = handshake == Handshake::resumed};
    if (server.realm == Realm::lab) pin_parameters(options.tls, choice, bench.probe());

    const auto socket = EB_TRY(port::open_datagrams({}));
    MeteredSocket metered(*socket, bench.probe());
    const auto client = EB_TRY(make_set_up<eap::RadiusClient>(
        provider, metered,
        eap::RadiusClient::Options{server.endpoint, server.secret, options.identity,
                                   network_timeout_ms() * 3 / 2}));
    bench.probe().note("server", server.realm == Realm::lab ? "the lab's" : "the user's own");

    Authentications authentications(bench.probe(), provider, *client, options, showing);
    if (handshake == Handshake::resumed) {
        EB_TRY(authentications.run());
        EB_TRY(authentications.conclude());
    }
    return bench.measure({
        .operation = [&] { return authentications.run(); },
        .after = [&] { return authentications.conclude(); },
    });
}

}  // namespace

void eap_cases(Catalog& catalog, Provider& provider) {
    catalog.set_needs(Needs::lab | Needs::radius);
    const auto add = [&](std::string_view family, const EapChoice& choice, TlsVersion version,
                         Handshake handshake) {
        const Traits traits{.role = Role::handshake,
                            .protocol = "eap",
                            .transport = "radius",
                            .version = name_of(version),
                            .algorithm = choice.name,
                            .action = "connect",
                            .mode = handshake == Handshake::full ? "full" : "resumed"};
        catalog.add(
            CaseId("eap.", family, '.', choice.name), traits, Effort::heavy,
            [&](Bench& bench) { return measure(bench, provider, choice, version, handshake); });
    };
    for (const EapChoice& choice : kEapChoices)
        add("tls12", choice, TlsVersion::tls12, Handshake::full);
    for (const EapChoice& choice : kEapChoices)
        add("tls13", choice, TlsVersion::tls13, Handshake::full);
    for (const EapChoice& choice : {kTlsRsa2048, kPeapMschapv2, kTtlsMschapv2}) {
        add("resumed", choice, TlsVersion::tls12, Handshake::resumed);
        add("resumed-tls13", choice, TlsVersion::tls13, Handshake::resumed);
    }
}

}  // namespace espbench::suites
