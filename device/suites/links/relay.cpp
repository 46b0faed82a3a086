// A gateway: what comes in on one connection goes out on another. The lab is at both ends.
#include <algorithm>

#include "suites/lab/bulk.hpp"
#include "suites/links/transfers.hpp"

namespace espbench::suites {

Status measure_relay(Bench& bench, const Lab& lab) {
    const auto source = EB_TRY(lab.connect(LabService::control));
    const auto sink = EB_TRY(lab.connect(LabService::control));
    const Buffer buffer = EB_TRY(bench.buffer(bench.bytes()));
    const std::uint32_t count = messages_per_sample(bench.bytes());
    const std::uint32_t size = count * static_cast<std::uint32_t>(bench.bytes());
    std::uint32_t position = 0;
    return bench.measure({
        .operation = [&]() -> Status {
            EB_TRY(send_command(*sink, Text<40>("check-pattern ", position, ' ', size)));
            EB_TRY(send_command(*source, Text<40>("send-pattern ", position, ' ', size)));
            position += size;
            for (std::size_t left = size; left > 0;) {
                const std::size_t piece =
                    EB_TRY(source->read(buffer.first(std::min(left, buffer.size()))));
                EB_TRY(require(piece != 0, "reading", "the peer closed the connection"));
                EB_TRY(sink->write(buffer.first(piece)));
                left -= piece;
            }
            return require(EB_TRY(read_number(*sink)) == size, kChecking,
                           "the lab received other bytes");
        },
        .operations = count,
    });
}

}  // namespace espbench::suites
