#include "suites/lab/bulk.hpp"

#include <algorithm>

#include "suites/crypto/answers.hpp"
#include "suites/lab/lab.hpp"

namespace espbench::suites {

std::uint32_t messages_per_sample(std::size_t bytes) {
    return static_cast<std::uint32_t>(std::clamp<std::size_t>(65536 / bytes, 8, 128));
}

Status measure_send(Bench& bench, Stream& control) {
    const Buffer message = EB_TRY(bench.input());
    const std::uint32_t count = messages_per_sample(bench.bytes());
    const Text<40> command("sink ", count, ' ', bench.bytes());
    std::uint64_t intact = 0;
    return bench.measure({
        .operation = [&]() -> Status {
            EB_TRY(send_command(control, command));
            for (std::uint32_t i = 0; i < count; ++i) EB_TRY(control.write(message));
            intact = EB_TRY(read_number(control));
            return {};
        },
        .check =
            [&] {
                return require(std::exchange(intact, 0) == count, kChecking,
                               "the lab received other bytes");
            },
        .operations = count,
    });
}

Status measure_receive(Bench& bench, Stream& control) {
    const Buffer message = EB_TRY(bench.buffer(bench.bytes()));
    const std::uint32_t count = messages_per_sample(bench.bytes());
    const Text<40> command("source ", count, ' ', bench.bytes());
    return bench.measure({
        .operation = [&]() -> Status {
            EB_TRY(send_command(control, command));
            for (std::uint32_t i = 0; i < count; ++i) EB_TRY(read_exactly(control, message));
            return {};
        },
        .check = [&]() -> Status {
            const Buffer expected = EB_TRY(bench.input());
            return expect_equal(message, expected);
        },
        .operations = count,
    });
}

}  // namespace espbench::suites
