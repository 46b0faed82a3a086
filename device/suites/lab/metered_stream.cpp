#include "suites/lab/metered_stream.hpp"

#include <utility>

#include "core/port.hpp"
#include "suites/lab/lab.hpp"

namespace espbench::suites {

// With one more wait after it, this still ends before the tool gives the device up.
void MeteredStream::begin_exchange() {
    deadline_ms_ = port::uptime_ms() + network_timeout_ms() * 3 / 2;
    awaits_answer_ = false;
}

Result<std::size_t> MeteredStream::read(MutableBytes buffer) {
    if (!is_metering_) return stream_.read(buffer);
    const std::size_t size = EB_TRY(probe_.waiting([&]() -> Result<std::size_t> {
        if (port::uptime_ms() > deadline_ms_) return timed_out("receiving");
        return stream_.read(buffer);
    }));
    probe_.count("bytes_received", static_cast<double>(size));
    if (std::exchange(awaits_answer_, false)) probe_.count("round_trips", 1);
    return size;
}

Status MeteredStream::write(Bytes data) {
    if (!is_metering_) return stream_.write(data);
    EB_TRY(probe_.waiting([&]() -> Status {
        if (port::uptime_ms() > deadline_ms_) return timed_out("sending");
        return stream_.write(data);
    }));
    probe_.count("bytes_sent", static_cast<double>(data.size()));
    awaits_answer_ = true;
    return {};
}

}  // namespace espbench::suites
