// DTLS 1.2, against the lab. The lab counts the messages that arrive intact, and answers "?N" with
// "N COUNT".
#include <algorithm>
#include <array>

#include "core/pattern.hpp"
#include "core/port.hpp"
#include "protocols/tls/handshake_watcher.hpp"
#include "suites/lab/lab.hpp"
#include "suites/lab/metered_stream.hpp"
#include "suites/tls/families.hpp"

namespace espbench::suites {
namespace {

using crypto::TlsGroup;
using crypto::TlsSuite;

constexpr std::array<std::uint32_t, 2> kSizes{64, 1024};
constexpr std::uint32_t kMessagesPerSample = 32;
constexpr std::uint32_t kRepeatAfterMs = 1000;  // RFC 6347 §4.2.4.1.

enum class Credentials : std::uint8_t { psk, p256 };

// A datagram for each read and write, with a watcher on what the server sends.
class Datagrams final : public Stream {
public:
    Status set_up(const Endpoint& server, Probe& probe) {
        server_ = server;
        probe_ = &probe;
        socket_ = EB_TRY(port::open_datagrams({}));
        return {};
    }

    Result<std::size_t> read(MutableBytes buffer) override {
        const auto received = socket_->receive(buffer, kRepeatAfterMs);
        if (!received) {
            probe_->count("timeouts", 1);
            return received.error();
        }
        watcher_.feed_datagram(buffer.first(received->size));
        return received->size;
    }

    Status write(Bytes data) override { return send_when_there_is_room(*socket_, data, server_); }

    [[nodiscard]] const tls::Negotiated& negotiated() const { return watcher_.negotiated(); }

private:
    Endpoint server_;
    Probe* probe_ = nullptr;
    Owned<DatagramSocket> socket_;
    tls::HandshakeWatcher watcher_;
};

class DtlsClient {
public:
    Status set_up(Bench& bench, crypto::Provider& provider, Credentials credentials) {
        probe_ = &bench.probe();
        provider_ = &provider;
        lab_ = EB_TRY(Lab::find(bench));
        options_ = {
            .version = crypto::TlsVersion::tls12, .server_name = lab_->host(), .is_datagram = true};
        if (credentials == Credentials::psk) {
            options_.psk = credential_ = EB_TRY(credential(setting::kPsk, ""));
            options_.psk_identity = kPskIdentity;
            options_.suite = TlsSuite::psk_aes128_gcm;
        } else {
            options_.trusted = credential_ = EB_TRY(credential(setting::kCaPrefix, "p256"));
            options_.suite = TlsSuite::ecdhe_ecdsa_aes128_gcm;
            options_.group = TlsGroup::x25519;
            options_.second_group = TlsGroup::p256;
        }
        return {};
    }

    Status open_socket() {
        datagrams_ = EB_TRY(make_set_up<Datagrams>(lab_->endpoint(LabService::dtls), *probe_));
        metered_.emplace(*datagrams_, *probe_);
        delivered_ = 0;
        return {};
    }

    Status handshake() {
        probe_->phase("set_up");
        dtls_ = EB_TRY(provider_->tls_connection(options_, *metered_));
        return dtls_->handshake([&](std::string_view state) { probe_->phase(state); });
    }

    // What is lost is sent again, so the time is that of the messages that arrive.
    Status deliver(Bytes message, std::uint32_t count) {
        metered_->stop_metering();
        const std::uint64_t deadline_ms = port::uptime_ms() + network_timeout_ms();
        for (const std::uint64_t wanted = delivered_ + count; delivered_ < wanted;) {
            EB_TRY(require(port::uptime_ms() <= deadline_ms, kChecking,
                           "the lab did not receive every message"));
            for (std::uint64_t i = delivered_; i < wanted; ++i) EB_TRY(dtls_->write(message));
            EB_TRY(ask_count(deadline_ms));
            probe_->count("lost", static_cast<double>(wanted - std::min(wanted, delivered_)));
        }
        return {};
    }

    Status close() {
        const tls::Negotiated& wire = datagrams_->negotiated();
        const tls::Negotiated asked{tls::kDtls12, options_.suite, options_.group};
        EB_TRY(
            require(wire == asked, "checking what was negotiated", "it is not what was asked for"));
        probe_->note("version", "DTLS 1.2");
        probe_->note("suite", dtls_->suite_name());
        probe_->note("group", wire.group == TlsGroup::any ? "none" : "x25519");
        EB_TRY(dtls_->shut_down());
        dtls_ = nullptr;
        return {};
    }

private:
    // Questions are numbered, so that a late answer does not pass for that of the next one.
    Status ask_count(std::uint64_t deadline_ms) {
        const Text<11> question("?", ++questions_);
        EB_TRY(dtls_->write(bytes_of(question.view())));
        while (port::uptime_ms() <= deadline_ms) {
            std::array<std::uint8_t, 32> text{};
            const auto size = dtls_->read(text);
            if (!size) {
                if (size.error().kind != Error::Kind::timed_out) return size.error();
                EB_TRY(dtls_->write(bytes_of(question.view())));
                continue;
            }
            std::string_view answer = text_of(Bytes(text).first(*size));
            if (take_until(answer, ' ') != question.view().substr(1)) continue;
            delivered_ = parse_number<std::uint64_t>(answer).value_or(0);
            return {};
        }
        return timed_out("asking the lab what has arrived");
    }

    Probe* probe_ = nullptr;
    crypto::Provider* provider_ = nullptr;
    std::optional<Lab> lab_;
    Buffer credential_;
    crypto::TlsOptions options_;
    Owned<Datagrams> datagrams_;
    std::optional<MeteredStream> metered_;
    Owned<crypto::TlsConnection> dtls_;
    std::uint64_t delivered_ = 0;
    std::uint32_t questions_ = 0;
};

Status measure_handshakes(Bench& bench, crypto::Provider& provider, Credentials credentials) {
    const auto client = EB_TRY(make_set_up<DtlsClient>(bench, provider, credentials));
    return bench.measure({
        .before = [&] { return client->open_socket(); },
        .operation = [&] { return client->handshake(); },
        .check = [&] { return client->deliver(make_pattern<32>(Pattern::message), 1); },
        .after = [&] { return client->close(); },
    });
}

Status measure_records(Bench& bench, crypto::Provider& provider) {
    const auto client = EB_TRY(make_set_up<DtlsClient>(bench, provider, Credentials::psk));
    const Buffer message = EB_TRY(bench.input());
    EB_TRY(client->open_socket());
    EB_TRY(client->handshake());
    EB_TRY(bench.measure({
        .operation = [&] { return client->deliver(message, kMessagesPerSample); },
        .operations = kMessagesPerSample,
    }));
    return client->close();
}

}  // namespace

void dtls_cases(Catalog& catalog, crypto::Provider& provider) {
    for (const Credentials credentials : {Credentials::psk, Credentials::p256}) {
        const char* key = credentials == Credentials::psk ? "psk" : "p256";
        catalog.add(CaseId("dtls.handshake.dtls12.", key, ".full"),
                    {.role = Role::handshake,
                     .transport = "dtls",
                     .version = "dtls12",
                     .key = key,
                     .action = "connect",
                     .mode = "full"},
                    Effort::heavy,
                    [&](Bench& bench) { return measure_handshakes(bench, provider, credentials); });
    }
    catalog.add_sizes(
        CaseId("dtls.record.aes128-gcm.send"),
        {.role = Role::transfer, .transport = "dtls", .algorithm = "aes128-gcm", .action = "send"},
        kSizes, Effort::heavy, [&](Bench& bench) { return measure_records(bench, provider); });
}

}  // namespace espbench::suites
