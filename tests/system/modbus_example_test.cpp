// The server of examples/modbus. The frames are those that libmodbus 3.1.6 sends and answers.
#include <array>
#include <vector>

#include <gmock/gmock.h>

#include "../../examples/modbus/modbus.hpp"
#include "core/bytes.hpp"

namespace espbench::test {
namespace {

using testing::ElementsAreArray;

class ModbusExample : public testing::Test {
protected:
    std::vector<std::uint8_t> answer_to(Bytes request) {
        modbus::FrameBuffer buffer{};
        const Bytes answer = modbus::Server{17, registers}.answer(request, buffer);
        return {answer.begin(), answer.end()};
    }

    std::array<std::uint16_t, 125> registers{};
};

TEST_F(ModbusExample, ReadsAndWritesRegisters) {
    registers[107] = 0x22b;
    registers[109] = 0x64;
    EXPECT_THAT(answer_to(kHex<"1103006b00037687">),
                ElementsAreArray(kHex<"110306022b00000064c8ba">));
    EXPECT_THAT(answer_to(kHex<"11100001000204000a0102c6f0">),
                ElementsAreArray(kHex<"1110000100021298">));
    EXPECT_EQ(registers[2], 0x102);
}

TEST_F(ModbusExample, ObeysABroadcastInSilence) {
    EXPECT_TRUE(answer_to(kHex<"00100001000204090a0b0c1234">).empty());
    EXPECT_EQ(registers[1], 0x90a);
}

TEST_F(ModbusExample, AnswersWhatItCannotDoWithAnException) {
    const std::pair<Bytes, Bytes> exchanges[] = {
        {kHex<"1141cdd0">, kHex<"11c101b195">},                    // An unknown function.
        {kHex<"1103007d00011682">, kHex<"118302c134">},            // Past the last register.
        {kHex<"1110007c00020400010203b0bf">, kHex<"119002cc04">},  // The same, to write.
        {kHex<"110300000000475a">, kHex<"11830300f4">},            // No register.
        {kHex<"11030000007ec77a">, kHex<"11830300f4">},            // More than a frame holds.
        {kHex<"11100001000202000aea02">, kHex<"1190030dc4">}};     // Too few values.
    for (const auto& [request, exception] : exchanges)
        EXPECT_THAT(answer_to(request), ElementsAreArray(exception));
    EXPECT_THAT(registers, testing::Each(0));
}

TEST_F(ModbusExample, IgnoresEveryTruncationAndEveryFlippedBit) {
    constexpr auto kWhole = kHex<"11100001000204000a0102c6f0">;
    for (std::size_t size = 0; size < kWhole.size(); ++size)
        EXPECT_TRUE(answer_to(Bytes(kWhole).first(size)).empty()) << size;
    for (std::size_t bit = 0; bit < 8 * kWhole.size(); ++bit) {
        auto damaged = kWhole;
        damaged[bit / 8] ^= static_cast<std::uint8_t>(1U << bit % 8);
        EXPECT_TRUE(answer_to(damaged).empty()) << bit;
    }
    EXPECT_THAT(registers, testing::Each(0));
}

}  // namespace
}  // namespace espbench::test
