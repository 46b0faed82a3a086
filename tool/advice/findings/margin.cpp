#include "advice/findings/margin.hpp"

#include <algorithm>

#include "results/lookup.hpp"

namespace espbench::report {

// A flight waits in lwIP while the chip computes, as far as the window lets it.
std::uint64_t packet_bytes(const results::Row& row, const Windows& windows) {
    const auto buffers = [&](const char* counter, std::uint64_t window) {
        const auto most = static_cast<double>(window);
        const auto bytes = static_cast<std::uint64_t>(
            std::clamp(results::find_named(row.counters, counter).value_or(most), 0.0, most));
        return (bytes + kSegmentBytes - 1) / kSegmentBytes * kPacketBufferBytes;
    };
    return buffers("bytes_received", windows.receive) + buffers("bytes_sent", windows.send);
}

}  // namespace espbench::report
