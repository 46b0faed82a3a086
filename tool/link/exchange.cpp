#include "link/exchange.hpp"

#include <algorithm>
#include <random>
#include <utility>

#include <fmt/format.h>

#include "support/errors.hpp"
#include "support/os.hpp"
#include "support/strings.hpp"

namespace espbench::link {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr std::size_t kLongestLine = 512;
// Enough that a panic is still there after its backtrace and the boot that follows.
constexpr std::size_t kRememberedLines = 400;
// How soon Ctrl-C is noticed.
constexpr std::chrono::milliseconds kLongestWait = 100ms;

}  // namespace

// A random start keeps replies that an earlier tool left on the line from passing for ours.
Exchange::Exchange(Channel& channel, RetryTimes retry)
    : channel_(channel),
      retry_(retry),
      sequence_(static_cast<std::uint16_t>(std::random_device()())) {}

std::uint16_t Exchange::Reply::first_missing() const {
    std::uint16_t index = 0;
    while (parts.contains(index)) ++index;
    return index;
}

std::string Exchange::request(std::string_view payload, std::chrono::milliseconds patience,
                              OnCtrlC on_ctrl_c) {
    if (payload.size() > Frame::kMaxPayload)
        throw std::length_error("a request does not fit a frame");
    const Frame question{.kind = Frame::Kind::request, .sequence = ++sequence_, .payload = payload};
    recent_output_.clear();
    channel_.write(encode(question));

    Reply reply;
    reply.line_used = Clock::now();
    for (auto heard = Clock::now();;) {
        if (os::interrupted() && on_ctrl_c == OnCtrlC::stop) {
            channel_.write("\x03");  // Or the device would go on measuring.
            throw RunAborted("interrupted");
        }
        const unsigned interruptions = channel_.interruptions();
        if (receive(reply, std::min(kLongestWait, retry_.unheard)) ||
            channel_.interruptions() != interruptions)
            heard = Clock::now();
        if (reply.count == reply.first_missing()) break;
        const auto now = Clock::now();
        if (now - heard > patience) {
            throw DeviceStuck(fmt::format("the target has not answered for {} s", patience / 1s));
        }
        // Parts that come again are no news, but asking while they flow would only queue more.
        const auto pause =
            reply.is_working && reply.parts.empty() ? retry_.working : retry_.unheard;
        if (!std::exchange(reply.has_ended, false) && now - reply.line_used < pause) continue;
        const bool has_arrived = reply.is_working || !reply.parts.empty();
        const Frame again{
            .kind = Frame::Kind::again, .sequence = sequence_, .index = reply.first_missing()};
        channel_.write(encode(has_arrived ? again : question));
        reply.line_used = now;
    }

    std::string text;
    for (const auto& [index, part] : reply.parts) text += part;
    return text;
}

bool Exchange::receive(Reply& reply, std::chrono::milliseconds timeout) {
    bool is_news = false;
    for (const char character : channel_.read(timeout)) {
        if (character != '\n' && character != '\r') {
            if (partial_line_.size() == kLongestLine) partial_line_.erase(0, kLongestLine / 2);
            partial_line_ += character;
            continue;
        }
        const std::string line = std::exchange(partial_line_, {});
        const auto frame = decode_frame(line);
        if (!frame) {
            remember(line);
        } else if (frame->sequence == sequence_ && accept(*frame, reply)) {
            is_news = true;
        }
    }
    return is_news;
}

bool Exchange::accept(const Frame& frame, Reply& reply) {
    switch (frame.kind) {
        case Frame::Kind::restarted: throw DeviceRestarted(recent_output());
        case Frame::Kind::working:
            reply.is_working = true;
            reply.line_used = Clock::now();
            return true;
        case Frame::Kind::more:
            // Asking twice for the same page would get every later one twice.
            reply.has_ended |= frame.index > reply.page_end || reply.first_missing() < frame.index;
            reply.page_end = std::max(reply.page_end, frame.index);
            return false;
        case Frame::Kind::last_part:
            reply.count = frame.index + 1U;
            reply.has_ended = true;
            [[fallthrough]];
        case Frame::Kind::part:
            reply.line_used = Clock::now();
            return reply.parts.emplace(frame.index, frame.payload).second;
        default: return false;  // Our own frame, from a line that echoes.
    }
}

void Exchange::remember(std::string_view line) {
    if (line.empty()) return;
    if (recent_output_.size() == kRememberedLines) recent_output_.pop_front();
    // A boot at another baud rate prints bytes that are no UTF-8, which a Windows console refuses.
    std::string& kept = recent_output_.emplace_back(printable(line));
    std::ranges::replace_if(kept, [](unsigned char byte) { return byte > 0x7f; }, '?');
}

std::string Exchange::recent_output() const {
    return fmt::format("{}", fmt::join(recent_output_, "\n"));
}

}  // namespace espbench::link
