// UDP acknowledges nothing, so a rate taken at the sender would measure its buffers. The clock here
// runs until the lab has a whole burst intact, and what is lost is made up for with more.
#include <cmath>

#include "core/numbered_datagram.hpp"
#include "core/random_word.hpp"
#include "suites/links/transfers.hpp"

namespace espbench::suites {
namespace {

constexpr const char* kSending = "sending datagrams";

class Bursts {
public:
    Status set_up(Bench& bench, const Lab& lab) {
        receiver_ = lab.endpoint(LabService::control);
        control_ = EB_TRY(lab.connect(LabService::control));
        socket_ = EB_TRY(port::open_datagrams({}));
        datagram_ = EB_TRY(bench.buffer(bench.bytes()));
        // So that the lab can tell them from those of other devices and runs.
        next_.burst = EB_TRY(random_word());
        return {};
    }

    // The question follows the datagrams, so the lab need not wait for them.
    Status deliver(std::uint32_t count) {
        const std::uint64_t deadline_ms = port::uptime_ms() + network_timeout_ms();
        next_ = {next_.burst + 1, 0};
        std::uint64_t intact = 0;
        while (intact < count) {
            const std::uint64_t end = next_.number + count - intact;
            if (end > NumberedDatagram::kMostInABurst || port::uptime_ms() > deadline_ms)
                return failure(kSending, "too few arrive intact; is UDP blocked?");
            for (; next_.number < end; ++next_.number) {
                next_.write(datagram_);
                EB_TRY(send_when_there_is_room(*socket_, datagram_, receiver_));
            }
            intact = EB_TRY(ask(*control_, Text<30>("intact-datagrams ", next_.burst)));
        }
        sent_ += next_.number;
        arrived_ += intact;
        return require(intact <= next_.number, kChecking, "the lab counted more than were sent");
    }

    // As a condition too, since a table of sizes shows no counters.
    void note_loss(Probe& probe) const {
        if (arrived_ == sent_) return;
        probe.note("lost", sent_ - arrived_, " of ", sent_, " datagrams of ", datagram_.size(),
                   " B");
    }

    Status check_latest() {
        return require(EB_TRY(ask(*control_, Text<30>("damaged-datagrams ", next_.burst))) == 0,
                       kChecking, "the lab received other bytes");
    }

    // Of all bursts, since a median over samples would hide a loss that is rare.
    [[nodiscard]] double lost_percent() const {
        return std::round(1e5 * static_cast<double>(sent_ - arrived_) /
                          static_cast<double>(sent_)) /
               1e3;
    }

private:
    Endpoint receiver_;
    Owned<Stream> control_;
    Owned<DatagramSocket> socket_;
    Buffer datagram_;
    NumberedDatagram next_;
    std::uint64_t sent_ = 0;
    std::uint64_t arrived_ = 0;
};

}  // namespace

Status measure_datagram_bursts(Bench& bench, const Lab& lab) {
    // As many as Linux lets a socket hold by default, so that no loss is the lab's.
    const std::uint32_t count = bench.bytes() <= 128 ? 256 : 128;
    Bursts bursts;
    EB_TRY(bursts.set_up(bench, lab));
    EB_TRY(bench.measure({
        .operation = [&] { return bursts.deliver(count); },
        .after =
            [&] {
                bursts.note_loss(bench.probe());
                return bursts.check_latest();
            },
        .operations = count,
    }));
    bench.add_counter("lost_percent", bursts.lost_percent());
    return {};
}

}  // namespace espbench::suites
