// Modbus RTU, standing in for code of your own. It knows nothing of espbench.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

namespace modbus {

// Function 3, "read holding registers".
struct ReadRequest {
    std::uint8_t unit = 0;
    std::uint16_t first = 0;
    std::uint16_t count = 0;

    bool operator==(const ReadRequest&) const = default;
};

using Frame = std::array<std::uint8_t, 8>;

Frame encode(const ReadRequest& request);
// Nothing if the frame is damaged, or is another function's.
std::optional<ReadRequest> decode(const Frame& frame);

using Bytes = std::span<const std::uint8_t>;
using FrameBuffer = std::array<std::uint8_t, 256>;  // No frame is longer.

// Serves functions 3 and 16, which read and write holding registers.
struct Server {
    std::uint8_t unit = 0;
    std::span<std::uint16_t> registers;

    // The answer lies in `buffer`, and may be an exception. It is empty for a frame that is cut
    // short, damaged or another unit's, and for a broadcast.
    Bytes answer(Bytes request, FrameBuffer& buffer) const;
};

}  // namespace modbus
