#include "suites/tls/tls_client.hpp"

#include <algorithm>
#include <array>

#include "core/pattern.hpp"

namespace espbench::suites {
namespace {

using crypto::TlsGroup;
using crypto::TlsSuite;
using crypto::TlsVersion;
using Resumption = TlsPlan::Resumption;

constexpr const char* kNegotiation = "checking what was negotiated";

Text<15> group_name(const tls::Negotiated& wire) {
    if (wire.prime_bits != 0) return Text<15>("dhe", wire.prime_bits);
    switch (wire.group) {
        case TlsGroup::any: return Text<15>("none");
        case TlsGroup::p256: return Text<15>("p256");
        case TlsGroup::p384: return Text<15>("p384");
        case TlsGroup::p521: return Text<15>("p521");
        case TlsGroup::x25519: return Text<15>("x25519");
        default: return Text<15>("0x", Hex{static_cast<std::uint16_t>(wire.group), 4});
    }
}

// The group that the wire should show, or nothing if the plan leaves it open.
std::optional<TlsGroup> expected_group(const TlsPlan& plan, bool is_resumed) {
    const bool skips_exchange = plan.version == TlsVersion::tls12 ||
                                plan.resumption == Resumption::ticket_without_key_exchange;
    if (is_resumed && skips_exchange) return TlsGroup::any;
    if (plan.service == LabService::hello_retry) return TlsGroup::p256;
    return plan.group == TlsGroup::any ? std::nullopt : std::optional(plan.group);
}

// Some systems take finite-field exchanges out of OpenSSL, which is no fault of the device.
Status require_in_lab(const Lab& lab, TlsSuite suite) {
    const auto control = EB_TRY(lab.connect(LabService::control));
    if (EB_TRY(ask(*control, Text<20>("has-suite ", static_cast<unsigned>(suite)))) != 0) return {};
    return unsupported(
        "the PC's OpenSSL does not have this cipher suite, so the lab cannot serve it");
}

// A library that lacks the version refuses a connection that may have no other.
Status require_version(crypto::Provider& provider, crypto::TlsOptions options, TlsVersion version) {
    struct NoPeer final : Stream {
        Result<std::size_t> read(MutableBytes /*buffer*/) override { return std::size_t{0}; }
        Status write(Bytes /*data*/) override { return {}; }
    } no_peer;
    options.version = version;
    EB_TRY(provider.tls_connection(options, no_peer));
    return {};
}

}  // namespace

Status TlsClient::set_up(Bench& bench, crypto::Provider& provider, const TlsPlan& plan) {
    bench_ = &bench;
    provider_ = &provider;
    plan_ = plan;
    server_ = EB_TRY(Server::find(bench, plan.service, plan.needs_lab));
    EB_TRY(load_credentials());
    if (plan.offers_every_version) EB_TRY(require_version(provider, options(), plan.version));
    if (server_.lab && plan.suite == TlsSuite::dhe_rsa_aes128_gcm)
        EB_TRY(require_in_lab(*server_.lab, plan.suite));
    if (!server_.lab && !plan.server_key.empty()) EB_TRY(survey_users_server());
    return plan.resumption == Resumption::none ? Status{} : prepare_to_resume();
}

Status TlsClient::prepare_to_resume() {
    if (plan_.device_serves) {
        using Kind = crypto::TlsSessionStore::Kind;
        session_store_ = EB_TRY(provider_->tls_session_store(
            plan_.resumption == Resumption::session_id ? Kind::cache : Kind::tickets));
        session_name_ = EB_TRY(unique_name());
    }
    EB_TRY(open());
    EB_TRY(close());
    lab_has_session_ = plan_.device_serves;
    return require(session_ != nullptr || lab_has_session_, "getting a session",
                   "the server gave no ticket to resume with");
}

Status TlsClient::load_credentials() {
    if (!server_.lab) {
        trusted_ = EB_TRY(users_credential(setting::kCaPrefix));
        own_chain_ = EB_TRY(users_credential(setting::kCertificatePrefix));
        own_key_ = EB_TRY(users_credential(setting::kKeyPrefix));
        return require(trusted_.size() != 0 || plan_.is_unverified, "loading credentials",
                       "no CA is given for the server: try --ca");
    }
    if (plan_.service == LabService::psk) {
        psk_ = EB_TRY(credential(setting::kPsk, ""));
        return {};
    }
    if (!plan_.device_serves && !plan_.is_unverified) {
        trusted_ = EB_TRY(credential(setting::kCaPrefix,
                                     plan_.server_key.empty() ? kServerKeys[0] : plan_.server_key));
    }
    const std::string_view own = plan_.device_serves ? plan_.server_key : plan_.client_key;
    if (own.empty()) return {};
    own_chain_ = EB_TRY(credential(setting::kCertificatePrefix, own));
    own_key_ = EB_TRY(credential(setting::kKeyPrefix, own));
    return {};
}

// An id names the server's key and whether the client has one, so a server of another kind must
// not lend it a figure.
Status TlsClient::survey_users_server() {
    const TlsPlan asked =
        std::exchange(plan_, {.version = plan_.version, .is_unverified = plan_.is_unverified});
    EB_TRY(open());
    const Text<15> key = tls().peer_key_type();
    const bool is_mutual = link_->sent_own_chain();
    EB_TRY(close());
    plan_ = asked;
    if (key.view() != asked.server_key) {
        bench_->explanation().print("it is ", key, ": see tls.handshake.", name_of(asked.version),
                                    ".any");
        return unsupported("the server's key is of another type");
    }
    if (!asked.client_key.empty() && !is_mutual)
        return unsupported(
            "the server asked for no client certificate, or none is given (--client-cert)");
    if (asked.client_key.empty() && is_mutual && asked.resumption == Resumption::none) {
        return unsupported("the server asks for a client certificate: see the mutual row");
    }
    return {};
}

crypto::TlsOptions TlsClient::options() const {
    const bool may_use_ecdsa = plan_.server_key == "p256" || plan_.client_key == "p256" ||
                               (!server_.lab && own_chain_.size() != 0);
    const bool needs_p256 = plan_.service == LabService::hello_retry ||
                            (plan_.version == TlsVersion::tls12 && may_use_ecdsa);
    return {.is_server = plan_.device_serves,
            .version = plan_.offers_every_version ? TlsVersion::any : plan_.version,
            .suite = plan_.suite,
            .group = plan_.group,
            .second_group = needs_p256 ? TlsGroup::p256 : TlsGroup::any,
            .trusted = plan_.is_unverified ? Bytes() : trusted_,
            .server_name = server_.name.c_str(),
            .skip_verification = plan_.is_unverified,
            .own_chain = own_chain_,
            .own_key = own_key_,
            .psk = psk_,
            .psk_identity = kPskIdentity,
            .psk_without_key_exchange =
                session_ && plan_.resumption == Resumption::ticket_without_key_exchange,
            .resume = session_.get(),
            .use_tickets = plan_.resumption != Resumption::session_id,
            .session_store = session_store_.get()};
}

Status TlsClient::connect() {
    link_ = nullptr;
    auto tcp = EB_TRY(server_.connect(*bench_));
    // The device calls and then serves, so that no firewall or NAT has to let the lab in.
    if (plan_.device_serves) {
        EB_TRY(send_command(
            *tcp, Text<40>("be-client ", static_cast<unsigned>(plan_.group), ' ', session_name_)));
    }
    link_ = EB_TRY(make_owned<TlsLink>(std::move(tcp), bench_->probe(), plan_.device_serves));
    return {};
}

Status TlsClient::handshake() {
    offered_session_ = session_ != nullptr || lab_has_session_;
    return link_->handshake(*provider_, options());
}

Status TlsClient::open() {
    EB_TRY(connect());
    return handshake();
}

Status TlsClient::open_timed() {
    Probe& probe = bench_->probe();
    EB_TRY(probe.waiting([&] { return connect(); }));
    probe.count("round_trips", 1);
    return handshake();
}

Status TlsClient::open_unmetered() {
    EB_TRY(open());
    link_->stop_metering();
    return check_negotiation();
}

Status TlsClient::check_negotiation() {
    const tls::Negotiated& wire = link_->negotiated();
    const Status verdict = judge(wire);
    if (verdict) {
        record(wire);
    } else {
        bench_->explanation().print("it was ", name_of(wire.version), ", ", tls().suite_name(),
                                    ", group ", group_name(wire));
    }
    return verdict;
}

Status TlsClient::judge(const tls::Negotiated& wire) const {
    const auto expect = [](bool condition, const char* complaint) {
        return require(condition, kNegotiation, complaint);
    };
    EB_TRY(expect(plan_.version == TlsVersion::any || wire.version == plan_.version,
                  "the version is not the one asked for"));
    EB_TRY(expect(plan_.suite == TlsSuite::any || wire.suite == plan_.suite,
                  "the suite is not the one asked for"));
    if (psk_.size() == 0) {
        EB_TRY(expect(wire.resumed == offered_session_,
                      "the server refused the ticket or session, and did a full handshake"));
    } else {
        EB_TRY(expect(wire.version == TlsVersion::tls12 || wire.resumed,
                      "the server did not take the pre-shared key"));
    }
    EB_TRY(expect(wire.group == expected_group(plan_, offered_session_).value_or(wire.group),
                  "the group is not the one asked for"));
    EB_TRY(expect(plan_.suite != TlsSuite::dhe_rsa_aes128_gcm || wire.prime_bits == 2048,
                  "the prime does not have 2048 bits"));
    EB_TRY(expect(
        plan_.group == TlsGroup::any || wire.retried == (plan_.service == LabService::hello_retry),
        "the server did not treat the first key share as planned"));
    EB_TRY(expect(plan_.client_key.empty() || offered_session_ || link_->sent_own_chain(),
                  "no client certificate was sent"));
    const Text<15> key = link_->tls().peer_key_type();
    return expect(plan_.server_key.empty() || key.empty() || key.view() == plan_.server_key,
                  "the server's key is of another type");
}

void TlsClient::record(const tls::Negotiated& wire) {
    Probe& probe = bench_->probe();
    probe.note("version", wire.version == TlsVersion::tls13 ? "TLS 1.3" : "TLS 1.2");
    probe.note("suite", tls().suite_name());
    probe.note("group", group_name(wire));
    probe.note("resumed", offered_session_ ? "yes" : "no");
    if (plan_.is_unverified)
        probe.note("verification", "NONE: this row only prices chain validation");
    if (wire.retried) probe.note("hello_retry", "yes");
    const Text<15> key = tls().peer_key_type();
    if (plan_.server_key.empty() && !key.empty()) probe.note("server_key", key);
    if (!server_.lab && own_chain_.size() != 0)
        probe.note("client_certificate", link_->sent_own_chain() ? "sent" : "not sent");
}

Status TlsClient::check_echo() {
    if (!server_.lab) return {};
    constexpr auto kMessage = make_pattern<32>(Pattern::message);
    std::array<std::uint8_t, kMessage.size()> echo{};
    EB_TRY(tls().write(kMessage));
    EB_TRY(read_exactly(tls(), echo));
    return require(echo == kMessage, kChecking, "the echo differs from what was sent");
}

Status TlsClient::close() {
    EB_TRY(check_negotiation());
    EB_TRY(link_->close());
    return keep_session_and_drop();
}

Status TlsClient::await_close() {
    EB_TRY(check_negotiation());
    EB_TRY(link_->await_close());
    return keep_session_and_drop();
}

Status TlsClient::keep_session_and_drop() {
    if (plan_.resumption != Resumption::none && !plan_.device_serves) {
        if (auto newer = EB_TRY(tls().take_session())) session_ = std::move(newer);
    }
    link_ = nullptr;
    return {};
}

Status TlsClient::measure(const Steps& steps) {
    if (!server_.lab) return bench_->measure(steps);
    const auto lab_time_ns = [&]() -> Result<std::uint64_t> {
        const auto control = EB_TRY(server_.lab->connect(LabService::control));
        return ask(*control, "handshake-time");
    };
    EB_TRY(lab_time_ns());  // Starts the lab's tally afresh.
    EB_TRY(bench_->measure(steps));
    const std::uint64_t lab_us = EB_TRY(lab_time_ns()) / 1000;
    bench_->add_counter("lab_us", static_cast<double>(lab_us));
    return {};
}

}  // namespace espbench::suites
