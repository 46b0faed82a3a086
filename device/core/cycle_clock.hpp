#pragma once

#include <cmath>
#include <cstdint>

#include "core/port.hpp"

namespace espbench {

// Judges a 32-bit cycle counter against a microsecond timer. The counter is the finer clock, but
// it wraps within seconds, belongs to one core, and on RISC-V stops while the core sleeps.
struct CycleClock {
    double ns_per_cycle = 0;
    double slack_ns = 0;  // How far the two differ when nothing is amiss.

    // An Instant's ticks are cycles, and its check is microseconds.
    [[nodiscard]] port::Elapsed between(const port::Instant& start, const port::Instant& end,
                                        const char* timer_name) const {
        constexpr double kDriftAllowed = 0.0005;
        const double by_cycles = static_cast<std::uint32_t>(end.ticks - start.ticks) * ns_per_cycle;
        const double by_timer = static_cast<double>(end.check - start.check) * 1000;
        const bool agree = std::abs(by_timer - by_cycles) <= slack_ns + by_timer * kDriftAllowed;
        if (agree && start.core == end.core) return {.value = by_cycles, .fallback = nullptr};
        return {.value = by_timer, .fallback = timer_name};
    }
};

}  // namespace espbench
