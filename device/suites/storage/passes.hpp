// Timing on a real medium. Each operation is timed by itself, since its stalls matter as much as
// its rate, and a sample is the mean of a pass. docs/storage.md has the rules.
#pragma once

#include <cstdint>

#include "core/bench.hpp"
#include "core/port.hpp"
#include "core/storage_settings.hpp"
#include "storage/counted_flash.hpp"

namespace espbench::suites {

class Workload : public Interface {
public:
    virtual Status begin_pass(std::uint32_t /*operations*/) { return {}; }
    // Each returns the time of the part that counts, from timed(). The second's is added to the
    // pass's last operation.
    virtual Result<double> operate() = 0;
    virtual Result<double> end_pass() { return 0.0; }
    // Reads back and checks whatever has not been checked yet.
    virtual Status finish() { return {}; }
};

Result<double> timed(const auto& work) {
    const port::Instant start = port::start_timer();
    EB_TRY(work());
    return port::read_timer(start).value;
}

struct PassPlan {
    PassLimits limits;
    std::uint32_t most;                      // Operations in a pass, unless one step is more.
    std::uint32_t step = 1;                  // A pass is a multiple of so many operations.
    storage::CountedFlash* flash = nullptr;  // Beneath the workload, if its wear is to be told.
};

// In place of Bench::measure(). The row gets the counters "p99", "worst" and "timed".
Status measure_in_passes(Bench& bench, Workload& workload, const PassPlan& plan);

}  // namespace espbench::suites
