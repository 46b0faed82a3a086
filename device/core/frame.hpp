// The frames in which the tool and the device talk over the console's line, for both ends.
// device/console/README.md describes the exchange.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "core/text.hpp"

namespace espbench {

inline constexpr int kProtocolVersion = 3;
// The error that answers a request which Ctrl-C has ended.
inline constexpr const char* kStoppedByCtrlC = "stopped by Ctrl-C";
inline constexpr std::string_view kPrompt = "bench> ";

// On the line: '@', kind, sequence (4 hex digits), index (3), payload, CRC-32 of all that (8).
struct Frame {
    enum class Kind : char {
        request = 'Q',  // The payload is a whole request.
        again = 'A',    // Send the reply again, from the part `index` on.
        working = 'W',  // The request has arrived, and the device is alive.
        part = 'P',     // The part `index` of the reply.
        last_part = 'L',
        more = 'M',  // A page has ended. The part `index` and those after it must be asked for.
        restarted = 'R',  // The device has not been greeted since it started.
    };

    static constexpr char kMarker = '@';
    static constexpr std::size_t kMaxLine = 126;  // With CR and LF, 128.
    static constexpr std::size_t kOverhead = 17;
    static constexpr std::size_t kMaxPayload = kMaxLine - kOverhead;
    static constexpr std::size_t kMaxParts = 0x1000;
    // The device holds this many parts of a reply at a time.
    static constexpr std::size_t kPartsPerPage = 2000 / kMaxPayload;

    Kind kind = Kind::request;
    std::uint16_t sequence = 0;
    std::uint16_t index = 0;
    std::string_view payload{};  // No control characters.

    [[nodiscard]] bool is_from_tool() const { return kind == Kind::request || kind == Kind::again; }
    bool operator==(const Frame&) const = default;
};

// CRC-32 as in IEEE 802.3.
std::uint32_t crc32(std::string_view text);

// The frame and its '\n'.
Text<Frame::kMaxLine + 1> encode(const Frame& frame);

// The intact frame that ends `line`, if there is one. Text in front of it, such as a log message
// that lacked its line end, is passed over. The payload points into `line`.
std::optional<Frame> decode_frame(std::string_view line);

}  // namespace espbench
