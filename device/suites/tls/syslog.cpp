// Syslog acknowledges nothing, so a rate taken at the sender would measure its buffers. The clock
// here runs until the collector has counted the messages.
#include "protocols/syslog/syslog.hpp"

#include <algorithm>
#include <array>

#include "core/port.hpp"
#include "suites/tls/families.hpp"
#include "suites/tls/tls_client.hpp"

namespace espbench::suites {
namespace {

constexpr std::uint32_t kMessagesPerSample = 100;
constexpr std::size_t kBatchSize = 4096;
// After this much silence, a datagram that has not come is taken for lost.
constexpr std::uint32_t kDatagramQuietMs = 20;

constexpr std::array<syslog::Parameter, 2> kReading{
    {{"sensor", "tank \"A\" [2]"}, {"celsius", "21.5"}}};
constexpr std::array<syslog::Element, 1> kElements{{{"reading@32473", kReading}}};

// 32473 is the enterprise number for examples (RFC 5612).
constexpr syslog::Message sample_message(std::string_view process) {
    return {.unix_time_ms = 1'767'323'045'678,
            .hostname = "esp32",
            .application = "espbench",
            .process = process,
            .type = "T1",
            .elements = kElements,
            .text =
                "tank A is at 21.5 \xc2\xb0"
                "C"};
}

Status measure_format(Bench& bench) {
    constexpr std::string_view kExpected =
        R"(<134>1 2026-01-02T03:04:05.678Z esp32 espbench 1 T1 [reading@32473 sensor="tank \"A\" [2\]" celsius="21.5"] )"
        "\xef\xbb\xbftank A is at 21.5 \xc2\xb0"
        "C";
    const auto text = EB_TRY(make_owned<syslog::MessageText>());
    return bench.measure({
        .operation = [&] { return syslog::format(sample_message("1"), *text); },
        .check =
            [&] {
                const bool is_right = text->view() == kExpected;
                text->truncate(0);
                return require(is_right, kChecking, "it is not the expected message");
            },
    });
}

// One sender, as the lab's collector counts it.
class Tally {
public:
    Status set_up(const Lab& lab) {
        control_ = EB_TRY(lab.connect(LabService::control));
        sender_ = EB_TRY(unique_name());
        return {};
    }

    Result<std::string_view> next_message() {
        EB_TRY(syslog::format(sample_message(sender_), text_));
        return text_.view();
    }

    // How many of `count` further messages the collector has, once it has all or hears no more.
    Result<std::uint64_t> await(std::uint64_t count, std::uint32_t quiet_ms) {
        const std::uint64_t total = EB_TRY(
            ask(*control_, Text<60>("syslog ", sender_, ' ', received_ + count, ' ', quiet_ms)));
        return total - std::exchange(received_, total);
    }

    Status expect(std::uint64_t count) {
        return require(EB_TRY(await(count, network_timeout_ms() / 2)) == count, kChecking,
                       "the collector did not receive every message");
    }

private:
    Owned<Stream> control_;
    Text<8> sender_;
    syslog::MessageText text_;
    std::uint64_t received_ = 0;
};

class SecureSender {
public:
    Status set_up(Bench& bench, crypto::Provider& provider) {
        TlsPlan plan = TlsPlan::usual(crypto::TlsVersion::tls12, "rsa2048");
        plan.service = LabService::syslog;
        plan.client_key = "rsa2048";
        plan.needs_lab = true;
        client = EB_TRY(make_tls_client(bench, provider, plan));
        tally_ = EB_TRY(make_set_up<Tally>(*client->server().lab));
        buffer_ = EB_TRY(Buffer::zeroed(kBatchSize));
        return {};
    }

    Status deliver(std::uint32_t count, bool in_batches) {
        syslog::FrameWriter frames(client->tls(), buffer_);
        for (std::uint32_t i = 0; i < count; ++i) {
            EB_TRY(frames.add(EB_TRY(tally_->next_message())));
            if (!in_batches) EB_TRY(frames.flush());
        }
        EB_TRY(frames.flush());
        return tally_->expect(count);
    }

    Owned<TlsClient> client;

private:
    Owned<Tally> tally_;
    Buffer buffer_;
};

Status measure_connect(Bench& bench, crypto::Provider& provider) {
    SecureSender sender;
    EB_TRY(sender.set_up(bench, provider));
    return sender.client->measure({
        .operation = [&] { return sender.client->open_timed(); },
        .check = [&] { return sender.deliver(1, false); },
        .after = [&] { return sender.client->close(); },
    });
}

Status measure_secure_send(Bench& bench, crypto::Provider& provider, bool in_batches) {
    SecureSender sender;
    EB_TRY(sender.set_up(bench, provider));
    EB_TRY(sender.client->open_unmetered());
    EB_TRY(bench.measure({
        .operation = [&] { return sender.deliver(kMessagesPerSample, in_batches); },
        .operations = kMessagesPerSample,
    }));
    return sender.client->close();
}

// What is lost is sent again, so the figure is the time for each message that arrives.
Status deliver_datagrams(DatagramSocket& socket, const Endpoint& collector, Tally& tally,
                         Probe& probe) {
    const std::uint64_t deadline_ms = port::uptime_ms() + network_timeout_ms();
    for (std::uint64_t missing = kMessagesPerSample; missing > 0;) {
        if (port::uptime_ms() > deadline_ms)
            return failure("sending datagrams", "too few arrive; is UDP blocked?");
        for (std::uint64_t i = 0; i < missing; ++i) {
            EB_TRY(
                send_when_there_is_room(socket, bytes_of(EB_TRY(tally.next_message())), collector));
        }
        missing -= std::min(missing, EB_TRY(tally.await(missing, kDatagramQuietMs)));
        probe.count("lost", static_cast<double>(missing));
    }
    return {};
}

Status measure_datagrams(Bench& bench) {
    const Lab lab = EB_TRY(Lab::find(bench));
    const auto tally = EB_TRY(make_set_up<Tally>(lab));
    const auto socket = EB_TRY(port::open_datagrams({}));
    return bench.measure({
        .operation =
            [&] {
                return deliver_datagrams(*socket, lab.endpoint(LabService::syslog), *tally,
                                         bench.probe());
            },
        .operations = kMessagesPerSample,
    });
}

}  // namespace

void secure_syslog_cases(Catalog& catalog, crypto::Provider& provider) {
    catalog.add(CaseId("syslog.connect"),
                {.role = Role::handshake,
                 .protocol = "syslog",
                 .transport = "tls",
                 .action = "connect",
                 .mode = "new"},
                Effort::heavy, [&](Bench& bench) { return measure_connect(bench, provider); });
    catalog.add(
        CaseId("syslog.send.tls"),
        {.role = Role::transfer, .protocol = "syslog", .transport = "tls", .action = "send"},
        Effort::heavy, [&](Bench& bench) { return measure_secure_send(bench, provider, false); });
    catalog.add(CaseId("syslog.send.tls-batched"),
                {.role = Role::transfer,
                 .protocol = "syslog",
                 .transport = "tls",
                 .action = "send",
                 .mode = "batched"},
                Effort::heavy,
                [&](Bench& bench) { return measure_secure_send(bench, provider, true); });
}

void plain_syslog_cases(Catalog& catalog) {
    catalog.add(CaseId("syslog.format"),
                {.role = Role::codec, .protocol = "syslog", .action = "encode"}, Effort::light,
                [](Bench& bench) { return measure_format(bench); });
    catalog.set_needs(Needs::lab);
    catalog.add(
        CaseId("syslog.send.udp"),
        {.role = Role::transfer, .protocol = "syslog", .transport = "udp", .action = "send"},
        Effort::heavy, [](Bench& bench) { return measure_datagrams(bench); });
}

}  // namespace espbench::suites
