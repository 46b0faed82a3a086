#include "console/remote.hpp"

#include "core/port.hpp"

namespace espbench::console {
namespace {

constexpr std::uint64_t kHeartbeatMs = 1000;

}  // namespace

void Remote::handle(const Frame& frame) {
    if (!frame.is_from_tool()) return;
    const bool is_request = frame.kind == Frame::Kind::request;

    // A greeting is always new: the last tool may have left off at the same number.
    const bool is_greeting = is_request && frame.payload.starts_with("hello");
    if (!reply_.sequence() && !is_greeting)
        return reply_.signal(Frame::Kind::restarted, frame.sequence);
    if (reply_.sequence() == frame.sequence && !is_greeting) return reply_.send_end(frame.index);
    if (is_request) answer(frame);
}

void Remote::answer(const Frame& request) {
    reply_.begin(request.sequence);
    std::uint64_t next_heartbeat_ms = 0;
    requests_.answer(request.payload, reply_, [&]() -> Status {
        if (port::uptime_ms() < next_heartbeat_ms) return {};
        reply_.signal(Frame::Kind::working, request.sequence);
        next_heartbeat_ms = port::uptime_ms() + kHeartbeatMs;
        return session_.input.discard() ? kInterrupted : Status{};
    });
    // The tool kept asking while the device was busy. One reply serves all of that.
    if (next_heartbeat_ms != 0) session_.input.discard();
    reply_.send_end(0);
    requests_.follow_up();
}

}  // namespace espbench::console
