// A client's message, which is masked, at each of its two ends.
#include <algorithm>

#include "codecs/web.hpp"
#include "suites/codecs/families.hpp"
#include "suites/codecs/readings.hpp"
#include "suites/codecs/subject.hpp"

namespace espbench::suites {
namespace {

using codecs::kWebSocketMask;
using codecs::WebSocket;
using codecs::WebSockets;

// As RFC 6455 §5.2 has it, for a binary message of 126 to 65,535 bytes.
Result<Buffer> frame_of(Bytes message) {
    Buffer frame = EB_TRY(Buffer::zeroed(8 + message.size()));
    std::uint8_t* at = std::ranges::copy(kHex<"82fe">, frame.begin()).out;
    at = std::ranges::copy(big_endian<2>(message.size()), at).out;
    at = std::ranges::copy(kWebSocketMask, at).out;
    for (std::size_t i = 0; i < message.size(); ++i)
        at[i] = message[i] ^ kWebSocketMask[i % kWebSocketMask.size()];
    return frame;
}

Status measure(Bench& bench, const WebSockets& library, bool is_server) {
    const Buffer message = EB_TRY(json_of_size(bench.bytes()));
    const Buffer frame = EB_TRY(frame_of(message));
    const Buffer out = EB_TRY(bench.buffer(frame.size()));
    Owned<WebSocket> socket;
    const auto open = [&]() -> Status {
        socket = EB_TRY(library.open(is_server));
        return {};
    };
    const std::size_t idle = EB_TRY(heap_kept_by(open));
    std::size_t size = 0;
    EB_TRY(bench.measure({
        .operation = [&]() -> Status {
            size = EB_TRY(is_server ? socket->receive(frame, out) : socket->send(message, out));
            return {};
        },
        .check = [&] { return expect_equal(out.first(size), is_server ? message : frame); },
    }));
    count_encoded(bench, frame.size());
    count_idle(bench, idle);
    if (!is_server) return {};
    return expect_truncation_refused(frame, [&](Bytes part) -> Status {
        EB_TRY(open());
        EB_TRY(socket->receive(part, out));
        return {};
    });
}

}  // namespace

void websocket_cases(Catalog& catalog) {
    const Candidate<WebSockets> wslay{"wslay", &codecs::espbench_wslay_websocket};
    for (const bool is_server : {false, true}) {
        for (const std::uint32_t size : {128U, 4096U}) {
            add_codec(
                catalog, wslay, is_server ? "websocket.receive" : "websocket.send",
                {.protocol = "websocket", .action = is_server ? "decode" : "encode"}, size,
                [&](Bench& bench, const auto& job) { return measure(bench, job, is_server); });
        }
    }
}

}  // namespace espbench::suites
