// Bulk data over TLS, and the same over plain TCP, so that a slow link is not blamed on TLS.
#include <algorithm>
#include <array>

#include "suites/crypto/answers.hpp"
#include "suites/crypto/inputs.hpp"
#include "suites/tls/families.hpp"
#include "suites/tls/tls_client.hpp"

namespace espbench::suites {
namespace {

using crypto::TlsSuite;

// Enough that the one round trip of a sample is a small part of it.
std::uint32_t messages_per_sample(std::size_t bytes) {
    return static_cast<std::uint32_t>(std::clamp<std::size_t>(65536 / bytes, 8, 128));
}

// The clock stops when the lab has said that it has it all, and not when the last write returns.
Status measure_send(Bench& bench, Stream& stream) {
    const Buffer message = EB_TRY(bench.input());
    const std::uint32_t count = messages_per_sample(bench.bytes());
    const Text<40> command("sink ", count, ' ', bench.bytes());
    std::uint64_t intact = 0;
    return bench.measure({
        .operation = [&]() -> Status {
            EB_TRY(send_command(stream, command));
            for (std::uint32_t i = 0; i < count; ++i) EB_TRY(stream.write(message));
            intact = EB_TRY(read_number(stream));
            return {};
        },
        .check =
            [&] {
                return require(std::exchange(intact, 0) == count, kChecking,
                               "the lab received other bytes");
            },
        .operations = count,
    });
}

Status measure_receive(Bench& bench, Stream& stream) {
    const Buffer message = EB_TRY(bench.buffer(bench.bytes()));
    const std::uint32_t count = messages_per_sample(bench.bytes());
    const Text<40> command("source ", count, ' ', bench.bytes());
    return bench.measure({
        .operation = [&]() -> Status {
            EB_TRY(send_command(stream, command));
            for (std::uint32_t i = 0; i < count; ++i) EB_TRY(read_exactly(stream, message));
            return {};
        },
        .check = [&]() -> Status {
            const Buffer expected = EB_TRY(bench.input());
            return expect_equal(message, expected);
        },
        .operations = count,
    });
}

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

constexpr Error kLinkIsNotCounted =
    unsupported("the network is the PC's, and its work is not counted");

Status measure_plain(Bench& bench, bool sends) {
    if (port::target().exact_clock) return kLinkIsNotCounted;
    const Lab lab = EB_TRY(Lab::find(bench));
    const auto stream = EB_TRY(lab.connect(LabService::control));
    return sends ? measure_send(bench, *stream) : measure_receive(bench, *stream);
}

// The user's server answers no question of ours, but opening a connection is one round trip too.
Status measure_round_trip(Bench& bench) {
    if (port::target().exact_clock) return kLinkIsNotCounted;
    const Server server = EB_TRY(Server::find(bench, LabService::control, false));
    Owned<Stream> stream = EB_TRY(server.connect(bench));
    std::uint64_t answer = 0;
    if (server.lab) {
        return bench.measure({
            .operation = [&]() -> Status {
                answer = EB_TRY(ask(*stream, "time"));
                return {};
            },
            .check =
                [&] {
                    return require(std::exchange(answer, 0) != 0, kChecking,
                                   "the lab told no time");
                },
        });
    }
    return bench.measure({
        .before = [&]() -> Status {
            stream = nullptr;
            return {};
        },
        .operation = [&]() -> Status {
            stream = EB_TRY(server.connect(bench));
            return {};
        },
        .check = [&] { return require(stream != nullptr, kChecking, "no connection was opened"); },
    });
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

void link_cases(Catalog& catalog) {
    catalog.set_needs(Needs::lab);
    catalog.add(CaseId("link.round-trip"),
                {.role = Role::request, .transport = "tcp", .mode = "keepalive"}, Effort::light,
                [](Bench& bench) { return measure_round_trip(bench); });
    for (const bool sends : {true, false}) {
        const char* action = sends ? "send" : "receive";
        catalog.add_sizes(CaseId("link.tcp.", action),
                          {.role = Role::transfer, .transport = "tcp", .action = action},
                          std::span(kRecordSizes).last(1), Effort::heavy,
                          [&](Bench& bench) { return measure_plain(bench, sends); });
    }
}

}  // namespace espbench::suites
