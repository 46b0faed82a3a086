// How a measured peak becomes the heap to keep free. The findings and `espbench check` share it.
#pragma once

#include <cstdint>

#include "results/model.hpp"

namespace espbench::report {

// ESP-IDF's TCP segment, and the buffer that its Wi-Fi driver takes for one.
inline constexpr std::uint64_t kSegmentBytes = 1440;
inline constexpr std::uint64_t kPacketBufferBytes = 1600;

// The bytes that can wait in the network stack, each way. The defaults are ESP-IDF's, for TCP.
struct Windows {
    std::uint64_t receive = 4 * kSegmentBytes;
    std::uint64_t send = 4 * kSegmentBytes;
};

// The heap that a chip's packet buffers take for the row's traffic. A row that does not count
// its bytes is taken to fill the windows.
std::uint64_t packet_bytes(const results::Row& row, const Windows& windows);

// A quarter more: for the allocator's own records, fragments, and whatever else runs meanwhile.
constexpr std::uint64_t with_margin(std::uint64_t bytes) {
    return bytes + (bytes + 3) / 4;
}
inline constexpr const char* kMarginInWords = "a quarter to spare";

}  // namespace espbench::report
