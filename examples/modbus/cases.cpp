// The frames are those that libmodbus 3.1.6 sends and answers.
#include <algorithm>
#include <array>
#include <initializer_list>
#include <utility>

#include "core/fixed_vector.hpp"
#include "core/own_cases.hpp"
#include "modbus.hpp"

namespace espbench {
namespace {

constexpr std::uint8_t kUnit = 17;
constexpr modbus::ReadRequest kRequest{.unit = kUnit, .first = 107, .count = 3};
constexpr modbus::Frame kFrame = kHex<"1103006b00037687">;

// The sweep. A register has 2 bytes, and one request can write 123.
constexpr auto kSizes = std::to_array<std::uint32_t>({2, 16, 64, 246});

// For each size, in the order of the wire.
struct Crcs {
    std::uint16_t read_request, read_answer, write_request, write_answer;
};
constexpr std::array<Crcs, kSizes.size()> kCrcs{{{0x869a, 0xb847, 0xaa50, 0x0359},
                                                 {0x469c, 0x2a8d, 0xded6, 0xc35f},
                                                 {0x4682, 0x140e, 0x79cf, 0xc341},
                                                 {0x0779, 0x8e43, 0x4fcb, 0x82ba}}};

const Crcs& crcs_for(std::size_t size) {
    return kCrcs[static_cast<std::size_t>(std::ranges::find(kSizes, size) - kSizes.begin())];
}

// Its bytes count up from 0.
constexpr auto kValues = [] {
    std::array<std::uint16_t, kSizes.back() / 2> values{};
    for (std::size_t i = 0; i < values.size(); ++i)
        values[i] = static_cast<std::uint16_t>(2 * i << 8 | (2 * i + 1));
    return values;
}();

// The head, then `size` bytes of those values, then the CRC.
auto frame_of(std::initializer_list<std::size_t> head, std::size_t size, std::uint16_t crc) {
    FixedVector<std::uint8_t, sizeof(modbus::FrameBuffer)> frame;
    for (const std::size_t byte : head) frame.push_back(static_cast<std::uint8_t>(byte));
    for (std::size_t i = 0; i < size; ++i) frame.push_back(static_cast<std::uint8_t>(i));
    for (const std::uint8_t byte : big_endian<2>(crc)) frame.push_back(byte);
    return frame;
}

// A server that skipped these checks would look faster than it may be.
Status expect_refusals(const modbus::Server& server, Bytes request) {
    modbus::FrameBuffer buffer{};
    EB_TRY(require(server.answer(request.first(request.size() - 1), buffer).empty(), kChecking,
                   "a truncated frame was answered"));
    modbus::FrameBuffer damaged{};
    std::ranges::copy(request, damaged.begin());
    damaged[request.size() / 2] ^= 1;
    return require(server.answer(Bytes(damaged).first(request.size()), buffer).empty(), kChecking,
                   "a damaged frame was answered");
}

// From the request's bytes to the answer's.
Status measure_answer(Bench& bench, const modbus::Server& server, Bytes request, Bytes expected) {
    EB_TRY(expect_refusals(server, request));
    modbus::FrameBuffer buffer{};
    Bytes answer;
    return bench.measure({
        .operation = [&]() -> Status {
            answer = server.answer(request, buffer);
            return {};
        },
        .check =
            [&] {
                return require(std::ranges::equal(std::exchange(answer, {}), expected), kChecking,
                               "it is not libmodbus's");
            },
    });
}

Status measure_read(Bench& bench) {
    const std::size_t size = bench.bytes();
    auto registers = kValues;
    return measure_answer(bench, {kUnit, registers},
                          frame_of({kUnit, 3, 0, 0, 0, size / 2}, 0, crcs_for(size).read_request),
                          frame_of({kUnit, 3, size}, size, crcs_for(size).read_answer));
}

Status measure_write(Bench& bench) {
    const std::size_t size = bench.bytes();
    const std::size_t count = size / 2;
    std::array<std::uint16_t, kValues.size()> registers{};
    EB_TRY(measure_answer(
        bench, {kUnit, registers},
        frame_of({kUnit, 16, 0, 0, 0, count, size}, size, crcs_for(size).write_request),
        frame_of({kUnit, 16, 0, 0, 0, count}, 0, crcs_for(size).write_answer)));
    return require(std::equal(kValues.begin(), kValues.begin() + count, registers.begin()),
                   kChecking, "the registers were not written");
}

// Register 125, of a server that has none.
Status measure_exception(Bench& bench) {
    return measure_answer(bench, {kUnit, {}}, kHex<"1103007d00011682">, kHex<"118302c134">);
}

// A codec only computes, as this server does. The role `request` is for a case that awaits a peer.
constexpr Traits modbus_traits(std::string_view action) {
    return {.role = Role::codec, .protocol = "modbus", .action = action};
}

}  // namespace

void declare_cases(Catalog& catalog) {
    catalog.add(CaseId("modbus.encode"), modbus_traits("encode"), Effort::light, [](Bench& bench) {
        return measure_function(bench, modbus::encode, kRequest, kFrame);
    });
    catalog.add(CaseId("modbus.decode"), modbus_traits("decode"), Effort::light, [](Bench& bench) {
        return measure_function(bench, modbus::decode, kFrame, kRequest);
    });
    catalog.add_sizes(CaseId("modbus.read"), modbus_traits("read"), kSizes, Effort::light,
                      &measure_read);
    catalog.add_sizes(CaseId("modbus.write"), modbus_traits("write"), kSizes, Effort::light,
                      &measure_write);
    catalog.add(CaseId("modbus.exception"), modbus_traits("exception"), Effort::light,
                &measure_exception);
}

}  // namespace espbench
