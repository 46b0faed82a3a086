// A Modbus RTU codec, standing in for code of your own. It knows nothing of espbench.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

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

}  // namespace modbus
