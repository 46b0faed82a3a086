#include "console/remote.hpp"

#include <algorithm>

#include "core/port.hpp"

namespace espbench::console {
namespace {

constexpr std::uint64_t kHeartbeatMs = 1000;

}  // namespace

void Remote::Reply::write(std::string_view text) {
    if (size_ + text.size() > storage_.size()) {
        auto larger = Array<char>::zeroed(std::max(size_ + size_ / 2, size_ + text.size() + 512));
        overflowed_ = overflowed_ || !larger;
        if (overflowed_) return;
        std::ranges::copy(storage_.first(size_), larger->begin());
        storage_ = larger.take();
    }
    size_ += text.copy(storage_.data() + size_, text.size());
}

std::string_view Remote::Reply::text() const {
    if (overflowed_) return R"({"error":"the device has no memory left for its reply"})";
    return {storage_.data(), size_};
}

void Remote::handle(const Frame& frame) {
    const bool is_request = frame.kind == Frame::Kind::request;
    if (!is_request && frame.kind != Frame::Kind::again) return;

    // A greeting is always new: the last tool may have left off at the same number.
    const bool is_greeting = is_request && frame.payload.starts_with("hello");
    if (!answered_ && !is_greeting) {
        return send({.kind = Frame::Kind::restarted, .sequence = frame.sequence});
    }
    if (answered_ == frame.sequence && !is_greeting) return send_reply(frame.index);
    if (is_request) answer(frame);
}

void Remote::answer(const Frame& request) {
    reply_ = {};
    answered_ = request.sequence;
    std::uint64_t next_heartbeat_ms = 0;
    requests_.answer(request.payload, reply_, [&]() -> Status {
        if (port::uptime_ms() < next_heartbeat_ms) return {};
        send({.kind = Frame::Kind::working, .sequence = request.sequence});
        next_heartbeat_ms = port::uptime_ms() + kHeartbeatMs;
        return session_.input.discard() ? kInterrupted : Status{};
    });
    // The tool kept asking while the device was busy. One reply serves all of that.
    if (next_heartbeat_ms != 0) session_.input.discard();
    send_reply(0);
    requests_.follow_up();
}

void Remote::send_reply(std::size_t first_part) {
    const std::string_view text = reply_.text();
    for (std::size_t part = first_part; part * Frame::kMaxPayload < text.size(); ++part) {
        const std::string_view rest = text.substr(part * Frame::kMaxPayload);
        send(
            {.kind = rest.size() <= Frame::kMaxPayload ? Frame::Kind::last_part : Frame::Kind::part,
             .sequence = answered_.value_or(0),
             .index = static_cast<std::uint16_t>(part),
             .payload = rest.substr(0, Frame::kMaxPayload)});
    }
}

void Remote::send(const Frame& frame) {
    session_.out.print(encode(frame));
    if (frame.kind != Frame::Kind::part) port::console_flush();
}

}  // namespace espbench::console
