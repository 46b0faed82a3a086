#include "core/frame.hpp"

#include <cassert>

namespace espbench {
namespace {

constexpr std::size_t kChecksumDigits = 8;
constexpr std::size_t kHeaderSize = Frame::kOverhead - kChecksumDigits;

std::optional<Frame> decode_exactly(std::string_view line) {
    if (line.size() < Frame::kOverhead) return std::nullopt;
    const std::string_view body = line.substr(0, line.size() - kChecksumDigits);
    if (parse_number<std::uint32_t>(line.substr(body.size()), 16) != crc32(body))
        return std::nullopt;
    const auto sequence = parse_number<std::uint16_t>(body.substr(2, 4), 16);
    const auto index = parse_number<std::uint16_t>(body.substr(6, 3), 16);
    if (!sequence || !index) return std::nullopt;
    return Frame{static_cast<Frame::Kind>(body[1]), *sequence, *index, body.substr(kHeaderSize)};
}

}  // namespace

// Bit by bit: a table would cost 1 KiB to speed up a serial line.
std::uint32_t crc32(std::string_view text) {
    std::uint32_t crc = ~0U;
    for (const char character : text) {
        crc ^= static_cast<std::uint8_t>(character);
        for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1U) ^ ((crc & 1U) != 0 ? 0xedb88320U : 0U);
    }
    return ~crc;
}

Text<Frame::kMaxLine + 1> encode(const Frame& frame) {
    assert(frame.payload.size() <= Frame::kMaxPayload && frame.index < Frame::kMaxParts);
    Text<Frame::kMaxLine + 1> line(Frame::kMarker, static_cast<char>(frame.kind),
                                   Hex{frame.sequence, 4}, Hex{frame.index, 3}, frame.payload);
    line.print(Hex{crc32(line), kChecksumDigits}, '\n');
    return line;
}

std::optional<Frame> decode_frame(std::string_view line) {
    if (line.size() > Frame::kMaxLine) line.remove_prefix(line.size() - Frame::kMaxLine);
    for (; !line.empty(); line.remove_prefix(1)) {
        if (line.front() != Frame::kMarker) continue;
        if (const auto frame = decode_exactly(line)) return frame;
    }
    return std::nullopt;
}

}  // namespace espbench
