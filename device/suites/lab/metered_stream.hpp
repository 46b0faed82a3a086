#pragma once

#include <cstdint>

#include "core/network.hpp"
#include "core/probe.hpp"

namespace espbench::suites {

// Tells a probe what a stream does: its time as "waiting", and the counters "bytes_sent",
// "bytes_received" and "round_trips". It also gives the whole exchange a deadline, which a peer
// that drips bytes would never let a single read reach.
class MeteredStream final : public Stream {
public:
    MeteredStream(Stream& stream, Probe& probe) : stream_(stream), probe_(probe) {
        begin_exchange();
    }

    void begin_exchange();
    // For many small transfers, to which the probe would add a cost of its own.
    void stop_metering() { is_metering_ = false; }
    Result<std::size_t> read(MutableBytes buffer) override;
    Status write(Bytes data) override;

private:
    Stream& stream_;
    Probe& probe_;
    std::uint64_t deadline_ms_ = 0;
    bool is_metering_ = true;
    bool awaits_answer_ = false;
};

}  // namespace espbench::suites
