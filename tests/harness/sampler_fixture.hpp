// Cases on the scripted port.
#pragma once

#include <functional>
#include <vector>

#include "core/bench.hpp"
#include "harness/scripted_port.hpp"
#include "support/expect.hpp"

namespace espbench::test {

inline Status fine() {
    return {};
}

class SamplerTest : public testing::Test {
protected:
    SamplerTest() { scripted() = {}; }

    // Runs a case, and keeps what it gave.
    Status run(CaseBody body, const Sampling& sampling = {}) {
        const Case subject{0, "test.case/64", "test", "", 64, Effort::light, body};
        Bench bench(subject, sampling);
        const Status status = bench.run();
        row = bench.row();
        samples.assign(bench.samples().begin(), bench.samples().end());
        return status;
    }

    void measure(const Steps& steps, const Sampling& sampling = {}) {
        must(run([&](Bench& bench) { return bench.measure(steps); }, sampling));
    }

    // Measures an operation whose call number `call`, from 0, takes `duration(call)` ns.
    void measure_durations(const std::function<std::uint64_t(std::size_t call)>& duration,
                           std::uint32_t count = 0) {
        std::size_t call = 0;
        measure(
            {.operation = [&] { return spend(duration(call++)); }, .check = [] { return fine(); }},
            {.samples = count});
    }

    static Status spend(std::uint64_t ns) {
        scripted().now_ns += ns;
        return {};
    }

    Row row;
    std::vector<double> samples;
};

}  // namespace espbench::test
