#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>

#include "core/bench.hpp"
#include "core/port.hpp"
#include "suites/crypto/answers.hpp"
#include "suites/crypto/families.hpp"
#include "suites/crypto/inputs.hpp"

namespace espbench::suites {
namespace {

constexpr std::array<std::uint32_t, 1> kSizes{1024};

// Seeded anew each time, so that the answer is known and no reseed falls into a sample.
Status measure_drbg(Bench& bench, crypto::Provider& provider) {
    const Buffer output = EB_TRY(bench.buffer(bench.bytes()));
    const Bytes seed = bench.secret("seed", key_of(48));
    Owned<crypto::Generator> drbg;
    return bench.measure({
        .before = [&]() -> Status {
            drbg = EB_TRY(provider.ctr_drbg(seed));
            return {};
        },
        .operation = [&] { return drbg->generate(output); },
        .check = [&] { return expect_known_answer(bench.id(), {output}); },
    });
}

// Random bytes have no known answer. This catches a stuck or repeating source, and no more.
Status expect_random(MutableBytes output, std::uint64_t& previous_fingerprint) {
    // In 8,192 bits the count of ones has a standard deviation of 45.
    constexpr int kEightDeviations = 362;
    int excess_ones = 0;
    for (const std::uint8_t byte : output) excess_ones += std::popcount(byte) - 4;
    const std::uint64_t current = fingerprint(output);
    std::ranges::fill(output, 0);
    return require(std::abs(excess_ones) < kEightDeviations &&
                       std::exchange(previous_fingerprint, current) != current,
                   kChecking, "the bytes are biased or repeat");
}

Status measure_platform(Bench& bench) {
    if (port::target().exact_clock)
        bench.probe().note("generator", "the emulator's, not counted: this is only the call");
    const Buffer output = EB_TRY(bench.buffer(bench.bytes()));
    std::uint64_t previous_fingerprint = 0;
    return bench.measure({
        .operation = [&] { return port::entropy(output); },
        .check = [&] { return expect_random(output, previous_fingerprint); },
    });
}

}  // namespace

void drbg_cases(Catalog& catalog, crypto::Provider& provider) {
    catalog.add_sizes(CaseId("crypto.rng.ctr-drbg"),
                      {.role = Role::random, .algorithm = "ctr-drbg"}, kSizes, Effort::light,
                      [&](Bench& bench) { return measure_drbg(bench, provider); });
}

void platform_random_cases(Catalog& catalog) {
    catalog.add_sizes(CaseId("crypto.rng.platform"),
                      {.role = Role::random, .algorithm = "platform"}, kSizes, Effort::light,
                      [](Bench& bench) { return measure_platform(bench); });
}

}  // namespace espbench::suites
