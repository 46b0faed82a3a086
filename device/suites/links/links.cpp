#include "suites/links/links.hpp"

#include <algorithm>
#include <array>

#include "suites/lab/bulk.hpp"
#include "suites/links/transfers.hpp"
#include "suites/tls/server.hpp"

namespace espbench::suites {
namespace {

constexpr Error kLinkIsNotCounted =
    unsupported("the network is the PC's, and its work is not counted");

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
    });
}

template <Status (*Measure)(Bench&, Stream&)>
Status on_plain_tcp(Bench& bench, const Lab& lab) {
    const auto control = EB_TRY(lab.connect(LabService::control));
    return Measure(bench, *control);
}

struct Transfer {
    std::string_view id;
    Traits traits;
    std::array<std::uint32_t, 2> sizes;  // A second one may be 0.
    Status (*measure)(Bench&, const Lab&);
    bool is_swept = false;

    [[nodiscard]] Effort effort() const {
        return traits.mode == "sustained" ? Effort::lengthy : Effort::heavy;
    }

    Status operator()(Bench& bench) const {
        if (port::target().exact_clock) return kLinkIsNotCounted;
        return measure(bench, EB_TRY(Lab::find(bench)));
    }
};

constexpr Traits transfer(std::string_view transport, std::string_view action,
                          std::string_view mode = {}, std::string_view protocol = {}) {
    return {.role = Role::transfer,
            .protocol = protocol,
            .transport = transport,
            .action = action,
            .mode = mode};
}

constexpr std::uint32_t kSustainedBytes = 200'000'000;

constexpr auto kTransfers = std::to_array<Transfer>({
    {"link.tcp.send", transfer("tcp", "send"), {16384}, on_plain_tcp<measure_send>, true},
    {"link.tcp.receive", transfer("tcp", "receive"), {16384}, on_plain_tcp<measure_receive>, true},
    {"link.udp.send", transfer("udp", "send"), {64, 1024}, measure_datagram_bursts},
    {"link.chunked.send",
     transfer("tcp", "send", "chunked", "http"),
     {256, 1440},
     measure_chunked_posts},
    {"link.relay", transfer("tcp", "relay"), {16384}, measure_relay},
    {"link.sustained.send",
     transfer("tcp", "send", "sustained"),
     {kSustainedBytes},
     measure_sustained_send,
     true},
    {"link.sustained.receive",
     transfer("tcp", "receive", "sustained"),
     {kSustainedBytes},
     measure_sustained_receive,
     true},
});

}  // namespace

void link_cases(Catalog& catalog) {
    catalog.set_needs(Needs::lab);
    catalog.add(CaseId("link.round-trip"),
                {.role = Role::request, .transport = "tcp", .mode = "keepalive"}, Effort::light,
                [](Bench& bench) { return measure_round_trip(bench); });
    for (const Transfer& each : kTransfers) {
        const auto sizes = std::span(each.sizes).first(each.sizes[1] == 0 ? 1 : 2);
        catalog.add_sizes(CaseId(each.id), each.traits, sizes, each.effort(), each);
    }
}

// Every possible clock takes its ordinals, or the console would show the rows that it has kept
// under other clocks once the setting changes.
void clock_sweep_cases(Catalog& catalog, Wire& wire) {
    const SpiClocks clocks = wire.clocks_to_sweep();
    catalog.set_needs(Needs::lab);
    for (std::uint8_t mhz = 1; mhz <= kFastestW5500Mhz; ++mhz) {
        for (const Transfer& each : kTransfers) {
            if (!each.is_swept) continue;
            if (std::ranges::count(clocks, mhz) == 0) {
                catalog.relay({}, false);
                continue;
            }
            catalog.add_variant(CaseId(each.id), each.traits, each.sizes[0],
                                Text<15>("w5500-", +mhz, "mhz"), each.effort(),
                                [&](Bench& bench) { return wire.run(bench, each, mhz); });
        }
    }
}

}  // namespace espbench::suites
