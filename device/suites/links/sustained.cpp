// A long stream, since a bus clock or a power supply that passes a burst can fail after minutes.
#include <algorithm>
#include <cmath>

#include "core/endless_pattern.hpp"
#include "core/stream_reader.hpp"
#include "suites/links/transfers.hpp"

namespace espbench::suites {
namespace {

constexpr std::size_t kBufferBytes = 16384;
// The stream is timed, and a sent one is confirmed, in legs of this size.
constexpr std::uint32_t kLegBytes = 1'000'000;
// Oftener would cost a chip its rate, since it gives the processor away for a tick.
constexpr std::uint32_t kKeepAliveMs = 1000;

class LongStream {
public:
    LongStream(Bench& bench, Stream& control, MutableBytes buffer)
        : bench_(bench), control_(control), receipts_(control), buffer_(buffer) {}

    // A leg's receipt is read after the next leg, so that the stream never waits for one.
    Status send() {
        for (std::uint32_t unconfirmed = 0; pattern_.position() < size();) {
            const std::uint32_t start = pattern_.position();
            begin_leg();
            EB_TRY(
                send_command(control_, Text<40>("check-pattern ", start, ' ', leg_end_ - start)));
            while (pattern_.position() < leg_end_) {
                EB_TRY(watch_the_time());
                const MutableBytes piece = next_piece();
                EndlessPattern ahead = pattern_;
                ahead.fill(piece);
                EB_TRY(control_.write(piece));
                pattern_ = ahead;
            }
            if (unconfirmed != 0) EB_TRY(confirm(unconfirmed));
            unconfirmed = leg_end_ - start;
            if (leg_end_ == size()) EB_TRY(confirm(unconfirmed));
            end_leg(start);
        }
        return {};
    }

    Status receive() {
        EB_TRY(send_command(control_, Text<40>("send-pattern 0 ", size())));
        while (pattern_.position() < size()) {
            const std::uint32_t start = pattern_.position();
            begin_leg();
            while (pattern_.position() < leg_end_) {
                EB_TRY(watch_the_time());
                const std::size_t count = EB_TRY(control_.read(next_piece()));
                EB_TRY(require(count != 0, "reading", "the peer closed the connection"));
                const bool is_intact = pattern_.match(buffer_.first(count)) == count;
                intact_ = pattern_.position();
                EB_TRY(require(is_intact, kChecking, "a byte arrived wrong"));
            }
            end_leg(start);
        }
        return {};
    }

    // A sender knows of a cut only that it lies between the last receipt and the last write.
    void explain_break(Writer& out) const {
        if (is_break_known_ || pattern_.position() == intact_) {
            out.print("it broke at byte ", intact_);
        } else {
            out.print("it broke between bytes ", intact_, " and ",
                      pattern_.position() + next_piece().size());
        }
        out.print(" of ", size());
    }

    [[nodiscard]] double slowest_bytes_per_s() const { return std::round(slowest_bytes_per_s_); }

private:
    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(bench_.bytes()); }
    [[nodiscard]] MutableBytes next_piece() const {
        return buffer_.first(std::min<std::size_t>(buffer_.size(), leg_end_ - pattern_.position()));
    }

    void begin_leg() {
        leg_end_ = pattern_.position() + std::min(kLegBytes, size() - pattern_.position());
        // A link that crawls would never let one read or write reach its limit.
        leg_deadline_ms_ = port::uptime_ms() + std::uint64_t{4} * network_timeout_ms();
        leg_start_ = port::start_timer();
    }

    void end_leg(std::uint32_t start) {
        const double rate = 1e9 * (leg_end_ - start) / port::read_timer(leg_start_).value;
        if (start == 0 || rate < slowest_bytes_per_s_) slowest_bytes_per_s_ = rate;
    }

    Status watch_the_time() {
        const std::uint64_t now_ms = port::uptime_ms();
        if (now_ms > leg_deadline_ms_) return timed_out("moving one more megabyte");
        if (now_ms < keep_alive_ms_) return {};
        keep_alive_ms_ = now_ms + kKeepAliveMs;
        return bench_.keep_alive();
    }

    Status confirm(std::uint32_t leg_bytes) {
        Text<23> line;
        EB_TRY(receipts_.read_line(line));
        const auto intact = parse_number<std::uint32_t>(line);
        EB_TRY(require(intact && *intact <= leg_bytes, kChecking, "the lab's receipt is garbled"));
        intact_ += *intact;
        is_break_known_ = *intact != leg_bytes;
        return require(!is_break_known_, kChecking, "a byte arrived wrong");
    }

    Bench& bench_;
    Stream& control_;
    StreamReader<24> receipts_;
    MutableBytes buffer_;
    EndlessPattern pattern_;    // After all that has been written, or read and found right.
    std::uint32_t intact_ = 0;  // So many bytes are known to have arrived.
    bool is_break_known_ = false;
    std::uint32_t leg_end_ = 0;
    port::Instant leg_start_{};
    std::uint64_t leg_deadline_ms_ = 0;
    std::uint64_t keep_alive_ms_ = 0;
    double slowest_bytes_per_s_ = 0;
};

// Not by Bench::measure(), which would repeat it at least four times more.
Status measure_once(Bench& bench, const Lab& lab, Status (LongStream::*transfer)()) {
    const auto control = EB_TRY(lab.connect(LabService::control));
    const Buffer buffer = EB_TRY(bench.buffer(kBufferBytes));
    LongStream stream(bench, *control, buffer);
    const port::Instant start = port::start_timer();
    const Status moved = (stream.*transfer)();
    const port::Elapsed elapsed = port::read_timer(start);
    if (!moved) {
        stream.explain_break(bench.explanation());
        return moved;
    }
    if (elapsed.fallback != nullptr) bench.probe().note("clock", elapsed.fallback);
    EB_TRY(bench.replay(1, [&](std::size_t /*index*/) { return elapsed.value; }));
    bench.add_counter("slowest_bytes_per_s", stream.slowest_bytes_per_s());
    return {};
}

}  // namespace

Status measure_sustained_send(Bench& bench, const Lab& lab) {
    return measure_once(bench, lab, &LongStream::send);
}

Status measure_sustained_receive(Bench& bench, const Lab& lab) {
    return measure_once(bench, lab, &LongStream::receive);
}

}  // namespace espbench::suites
