// Result files hold its time, and `compare` divides by that: it must never change.
#include "ports/linux/reference_load.hpp"

#include <bit>
#include <cstdint>

#include "core/port.hpp"

namespace espbench::port {
namespace {

struct Lane {
    std::uint32_t sum;
    std::uint32_t mix;

    // The barrier leaves a compiler no choice of instructions.
    [[gnu::always_inline]] void step(int rotation) {
        sum += mix;
        mix = std::rotl(mix, rotation) ^ sum;
        asm volatile("" : "+r"(sum), "+r"(mix));
    }
};

}  // namespace

// Four independent lanes fill a core as a cipher does, so that a neighbour on that core shows too.
[[gnu::aligned(64)]] double time_reference_load() {
    constexpr int kSteps = 4000;
    Lane first{1, 2};
    Lane second{3, 4};
    Lane third{5, 6};
    Lane fourth{7, 8};
    const Instant start = start_timer();
    for (int step = 0; step < kSteps; ++step) {
        first.step(7);
        second.step(9);
        third.step(13);
        fourth.step(18);
    }
    return read_timer(start).value;
}

}  // namespace espbench::port
