// The sections named are of the Modbus Application Protocol Specification, V1.1b3.
#include "modbus.hpp"

#include <cstddef>

namespace modbus {
namespace {

constexpr std::uint8_t kBroadcast = 0;
constexpr std::uint8_t kReadHoldingRegisters = 3;
constexpr std::uint8_t kWriteMultipleRegisters = 16;
constexpr std::size_t kMostRead = 125;
constexpr std::size_t kMostWritten = 123;

// Section 7.
enum class Exception : std::uint8_t { none, illegal_function, illegal_address, illegal_value };
constexpr std::uint8_t kExceptionFlag = 0x80;

// Over a frame that ends in its own CRC, it is 0.
std::uint16_t crc16(Bytes bytes) {
    std::uint16_t crc = 0xffff;
    for (const std::uint8_t byte : bytes) {
        crc ^= byte;
        for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1) ^ ((crc & 1) != 0 ? 0xa001 : 0);
    }
    return crc;
}

std::uint16_t word_at(Bytes bytes, std::size_t at) {
    return static_cast<std::uint16_t>(bytes[at] << 8 | bytes[at + 1]);
}

class FrameWriter {
public:
    FrameWriter(std::span<std::uint8_t> buffer, std::uint8_t unit, std::uint8_t function)
        : buffer_(buffer) {
        add_byte(unit);
        add_byte(function);
    }

    void add_byte(std::size_t byte) { buffer_[size_++] = static_cast<std::uint8_t>(byte); }
    void add_word(std::size_t word) {
        add_byte(word >> 8);
        add_byte(word);
    }

    // The CRC alone has its low byte first.
    Bytes finish() {
        const std::size_t crc = crc16(buffer_.first(size_));
        add_byte(crc);
        add_byte(crc >> 8);
        return buffer_.first(size_);
    }

private:
    std::span<std::uint8_t> buffer_;
    std::size_t size_ = 0;
};

// Section 6.3. `data` is what lies between the function and the CRC.
Exception read(std::span<const std::uint16_t> registers, Bytes data, FrameWriter& answer) {
    if (data.size() != 4) return Exception::illegal_value;
    const std::size_t first = word_at(data, 0);
    const std::size_t count = word_at(data, 2);
    if (count == 0 || count > kMostRead) return Exception::illegal_value;
    if (first + count > registers.size()) return Exception::illegal_address;
    answer.add_byte(2 * count);
    for (const std::uint16_t value : registers.subspan(first, count)) answer.add_word(value);
    return Exception::none;
}

// Section 6.12.
Exception write(std::span<std::uint16_t> registers, Bytes data, FrameWriter& answer) {
    if (data.size() < 5) return Exception::illegal_value;
    const std::size_t first = word_at(data, 0);
    const std::size_t count = word_at(data, 2);
    const Bytes values = data.subspan(5);
    if (count == 0 || count > kMostWritten || data[4] != 2 * count || values.size() != 2 * count)
        return Exception::illegal_value;
    if (first + count > registers.size()) return Exception::illegal_address;
    for (std::size_t i = 0; i < count; ++i) registers[first + i] = word_at(values, 2 * i);
    answer.add_word(first);
    answer.add_word(count);
    return Exception::none;
}

}  // namespace

Frame encode(const ReadRequest& request) {
    Frame frame{};
    FrameWriter writer(frame, request.unit, kReadHoldingRegisters);
    writer.add_word(request.first);
    writer.add_word(request.count);
    writer.finish();
    return frame;
}

std::optional<ReadRequest> decode(const Frame& frame) {
    if (frame[1] != kReadHoldingRegisters || crc16(frame) != 0) return std::nullopt;
    return ReadRequest{frame[0], word_at(frame, 2), word_at(frame, 4)};
}

Bytes Server::answer(Bytes request, FrameBuffer& buffer) const {
    if (request.size() < 4 || crc16(request) != 0) return {};
    if (request[0] != unit && request[0] != kBroadcast) return {};
    const std::uint8_t function = request[1];
    const Bytes data = request.subspan(2, request.size() - 4);

    FrameWriter writer(buffer, unit, function);
    Exception exception = Exception::illegal_function;
    if (function == kReadHoldingRegisters) exception = read(registers, data, writer);
    if (function == kWriteMultipleRegisters) exception = write(registers, data, writer);
    if (exception != Exception::none) {
        writer = FrameWriter(buffer, unit, function | kExceptionFlag);
        writer.add_byte(static_cast<std::uint8_t>(exception));
    }
    return request[0] == kBroadcast ? Bytes() : writer.finish();
}

}  // namespace modbus
