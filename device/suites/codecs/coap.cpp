// A server's answer to a confirmable GET of a reading. The messages are written out from RFC 7252
// §3, like the piggybacked response of its appendix A.
#include "codecs/protocols.hpp"
#include "suites/codecs/families.hpp"
#include "suites/codecs/readings.hpp"
#include "suites/codecs/subject.hpp"

namespace espbench::suites {
namespace {

using codecs::Coap;

constexpr const char* kResourcePath = "boiler-07/reading";

constexpr auto kCoapRequest = kHex<
    "41017d3520"            // Confirmable, GET, its id, and a token of one byte.
    "b9626f696c65722d3037"  // Uri-Path, for each part of the path.
    "0772656164696e67">;
constexpr auto kBeforePayload = kHex<
    "61457d3520"  // An acknowledgement, 2.05 Content, and the same id and token.
    "c132"        // Content-Format: application/json (§12.3).
    "ff">;

Status measure_coap_get(Bench& bench, const Coap& library) {
    const Buffer reading = EB_TRY(json_reading());
    const Text<kBeforePayload.size() + kRoomForReading> expected(text_of(kBeforePayload),
                                                                 text_of(reading));
    const Buffer response = EB_TRY(bench.buffer(expected.size()));
    Owned<codecs::DatagramServer> server;
    std::size_t size = 0;
    const auto answer = [&](Bytes request) -> Status {
        size = EB_TRY(server->answer(request, response));
        return {};
    };
    // A client's first request makes a session, which the server keeps.
    const std::size_t idle = EB_TRY(heap_kept_by([&]() -> Status {
        server = EB_TRY(library.open(kResourcePath, reading));
        return answer(kCoapRequest);
    }));
    EB_TRY(bench.measure({
        .operation = [&] { return answer(kCoapRequest); },
        .check = [&] { return expect_equal(response.first(size), bytes_of(expected)); },
    }));
    count_encoded(bench, kCoapRequest.size() + expected.size());
    count_idle(bench, idle);
    return expect_truncation_refused(kCoapRequest, answer);
}

}  // namespace

void coap_cases(Catalog& catalog) {
    add_codec(catalog, Candidate<Coap>{"libcoap", &codecs::espbench_libcoap_server}, "coap.get",
              {.protocol = "coap", .action = "get"}, 0, measure_coap_get);
}

}  // namespace espbench::suites
