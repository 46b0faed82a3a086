// The Linux port's heap probe, and cases that run out of memory.
#include <cstdlib>

#include <mbedtls/platform.h>

#include "core/bench.hpp"
#include "suites/suites.hpp"
#include "support/expect.hpp"

namespace espbench::test {
namespace {

Row measure(std::string_view id) {
    Row row;
    row.outcome = Outcome::skipped;
    walk(std::array{suites::all_cases}, [&](const Case& subject) {
        if (subject.id != id || subject.provider != "mbedtls") return;
        Bench bench(subject, {.samples = 1});
        must(bench.run());
        row = bench.row();
    });
    return row;
}

TEST(HeapProbe, SeesExactlyWhatWasAskedFor) {
    const auto body = [](Bench& bench) {
        Buffer kept;
        return bench.measure({.operation = [&]() -> Status {
                                  const Buffer large = EB_TRY(bench.buffer(5000));
                                  kept = EB_TRY(Buffer::zeroed(123));
                                  return {};
                              },
                              .check = [] { return Status{}; },
                              .after =
                                  [&] {
                                      kept = {};
                                      return Status{};
                                  }});
    };
    const Case subject{0, "test", "test", "", 0, Effort::light, body};
    Bench bench(subject, {.samples = 1});
    must(bench.run());
    const HeapUse heap = bench.row().memory.value().heap;
    EXPECT_EQ(std::tuple(heap.peak, heap.largest, heap.kept), std::tuple(5123U, 5000U, 123U));
}

TEST(HeapProbe, SeesTheLibrarysAllocations) {
    EXPECT_EQ(measure("crypto.hash.sha256/64").memory.value().heap.peak, 0U);
    // At the least, the parser copies the certificate.
    EXPECT_GT(measure("crypto.x509.rsa4096.parse").memory.value().heap.kept, 1024U);
}

int allocations_left = 0;

// LeakSanitizer judges what each failure leaves behind.
TEST(OutOfMemory, FailsTheCaseAtEachAllocationOfTheLibrary) {
    mbedtls_platform_set_calloc_free(
        [](std::size_t count, std::size_t size) {
            return allocations_left-- == 0 ? nullptr : std::calloc(count, size);
        },
        [](void* block) { std::free(block); });
    for (const char* id : {"crypto.mac.hmac-sha256/64", "crypto.aead.aes128-gcm.open/64",
                           "crypto.rsa.2048.verify-cold", "crypto.bignum.exp-mod.256"}) {
        int failures = 0;
        for (bool ran_out = true; ran_out; ++failures) {
            allocations_left = failures;
            const Row row = measure(id);
            ran_out = allocations_left < 0;
            ASSERT_EQ(row.outcome, ran_out ? Outcome::failed : Outcome::ok)
                << id << " at " << failures;
        }
        EXPECT_GT(failures, 1) << id;
    }
    allocations_left = -1;
}

}  // namespace
}  // namespace espbench::test
