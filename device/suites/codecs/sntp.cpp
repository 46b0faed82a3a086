// Asking a server for the time. The messages are written out from RFC 4330 §4 and §5.
#include <array>
#include <utility>

#include "codecs/protocols.hpp"
#include "suites/codecs/families.hpp"
#include "suites/codecs/subject.hpp"

namespace espbench::suites {
namespace {

using codecs::Sntp;
using codecs::UnixTime;

// Version 4, from a client, which may leave all else zero.
constexpr std::array<std::uint8_t, 48> kTimeRequest{0x23};
constexpr auto kTimeReply = kHex<
    "240200ec"  // Version 4, from a server; its stratum, poll interval and precision.
    "0000020000000400c0000202"  // The root's delay and dispersion, and the reference's id.
    "ed00374000000000"          // When its clock was set.
    "0000000000000000"          // The request's own time.
    "ed0037807fff0000"          // When that arrived.
    "ed00378080000000"          // When the reply left.
    >;
// Half a second into 2026. NTP counts from 1900 (RFC 868 gives the difference).
constexpr UnixTime kServerTime{.seconds = 1'767'225'600, .microseconds = 500'000};
static_assert(kServerTime.seconds + 2'208'988'800U == 0xed003780);

Status measure_time_request(Bench& bench, const Sntp& library) {
    const Buffer request = EB_TRY(bench.buffer(kTimeRequest.size()));
    const Owned<codecs::SntpClient> client = EB_TRY(library.open());
    std::size_t size = 0;
    UnixTime time;
    const auto ask = [&](Bytes reply) -> Status {
        size = EB_TRY(client->ask(request, reply, time));
        return {};
    };
    EB_TRY(bench.measure({
        .operation = [&] { return ask(kTimeReply); },
        .check = [&]() -> Status {
            EB_TRY(expect_equal(request.first(size), kTimeRequest));
            return require(std::exchange(time, {}) == kServerTime, kChecking,
                           "it is not the server's time");
        },
    }));
    count_encoded(bench, kTimeRequest.size() + kTimeReply.size());
    return expect_truncation_refused(kTimeReply, ask);
}

}  // namespace

void sntp_cases(Catalog& catalog) {
    add_codec(catalog, Candidate<Sntp>{"lwip", &codecs::espbench_lwip_sntp}, "sntp.request",
              {.protocol = "sntp", .action = "request"}, 0, measure_time_request);
}

}  // namespace espbench::suites
