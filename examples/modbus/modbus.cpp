#include "modbus.hpp"

#include <span>

namespace modbus {
namespace {

constexpr std::uint8_t kReadHoldingRegisters = 3;

// Over a frame that ends in its own CRC, it is 0.
std::uint16_t crc16(std::span<const std::uint8_t> bytes) {
    std::uint16_t crc = 0xffff;
    for (const std::uint8_t byte : bytes) {
        crc ^= byte;
        for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1) ^ ((crc & 1) != 0 ? 0xa001 : 0);
    }
    return crc;
}

std::uint8_t high(std::uint16_t word) {
    return static_cast<std::uint8_t>(word >> 8);
}

std::uint8_t low(std::uint16_t word) {
    return static_cast<std::uint8_t>(word);
}

std::uint16_t word_at(const Frame& frame, std::size_t at) {
    return static_cast<std::uint16_t>(frame[at] << 8 | frame[at + 1]);
}

}  // namespace

Frame encode(const ReadRequest& request) {
    Frame frame{request.unit,       kReadHoldingRegisters, high(request.first),
                low(request.first), high(request.count),   low(request.count)};
    const std::uint16_t crc = crc16(std::span(frame).first(6));
    frame[6] = low(crc);
    frame[7] = high(crc);
    return frame;
}

std::optional<ReadRequest> decode(const Frame& frame) {
    if (frame[1] != kReadHoldingRegisters || crc16(frame) != 0) return std::nullopt;
    return ReadRequest{frame[0], word_at(frame, 2), word_at(frame, 4)};
}

}  // namespace modbus
