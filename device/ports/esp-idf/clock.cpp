#include <algorithm>
#include <array>
#include <cmath>

#include <esp_attr.h>
#include <esp_cpu.h>
#include <esp_timer.h>
#include <freertos/FreeRTOS.h>
#include <freertos/task.h>
#include <sys/time.h>

#include "core/cycle_clock.hpp"
#include "core/port.hpp"
#include "ports/esp-idf/internal.hpp"

namespace espbench::port {
namespace {

constexpr std::uint64_t kRestIntervalMs = 500;

CycleClock cycle_clock;

std::uint64_t microseconds() {
    return static_cast<std::uint64_t>(esp_timer_get_time());
}

// The mirror image of start_timer(), so that reading the slow timer is outside the counted cycles.
IRAM_ATTR Instant stop_timer() {
    const auto interrupts = portSET_INTERRUPT_MASK_FROM_ISR();
    const std::uint32_t cycles = esp_cpu_get_cycle_count();
    const auto timer = static_cast<std::uint64_t>(esp_timer_get_time());
    portCLEAR_INTERRUPT_MASK_FROM_ISR(interrupts);
    return {
        .ticks = cycles, .check = timer, .core = static_cast<std::uint32_t>(esp_cpu_get_core_id())};
}

// By a busy loop, because the counter of a RISC-V core stops in a delay.
double measure_ns_per_cycle() {
    constexpr std::uint64_t kDurationUs = 30'000;
    const Instant start = start_timer();
    while (microseconds() - start.check < kDurationUs) {
    }
    const Instant end = start_timer();
    return static_cast<double>(end.check - start.check) * 1000 /
           static_cast<std::uint32_t>(end.ticks - start.ticks);
}

// How much longer nothing takes by the timer than by the cycles.
double measure_reading_gap_ns() {
    const Instant start = start_timer();
    const Instant end = stop_timer();
    return static_cast<double>(end.check - start.check) * 1000;
}

template <std::size_t Count>
double median_of(double (*measure)()) {
    std::array<double, Count> values{};
    std::ranges::generate(values, measure);
    std::ranges::sort(values);
    return values[Count / 2];
}

}  // namespace

// In IRAM, so that a miss in the flash cache does not count in a sample, and with interrupts
// masked, so that none can fall between the two clocks and make them disagree.
IRAM_ATTR Instant start_timer() {
    const auto core = static_cast<std::uint32_t>(esp_cpu_get_core_id());
    const auto interrupts = portSET_INTERRUPT_MASK_FROM_ISR();
    const auto timer = static_cast<std::uint64_t>(esp_timer_get_time());
    const std::uint32_t cycles = esp_cpu_get_cycle_count();
    portCLEAR_INTERRUPT_MASK_FROM_ISR(interrupts);
    return {.ticks = cycles, .check = timer, .core = core};
}

IRAM_ATTR Elapsed read_timer(const Instant& start) {
    const Instant end = stop_timer();
    return cycle_clock.between(start, end, "esp_timer");
}

void calibrate_clock() {
    constexpr double kTwoTimerStepsNs = 2000;
    cycle_clock.ns_per_cycle = median_of<5>(measure_ns_per_cycle);
    cycle_clock.slack_ns = median_of<15>(measure_reading_gap_ns) + kTwoTimerStepsNs;
}

std::uint32_t measured_cpu_mhz() {
    return static_cast<std::uint32_t>(std::lround(1000 / cycle_clock.ns_per_cycle));
}

std::uint64_t uptime_ms() {
    return microseconds() / 1000;
}

// Blocking is the only way to let the idle task, and any task of lower priority, run.
void rest() {
    static std::uint64_t last_rest_ms = 0;
    if (uptime_ms() - last_rest_ms < kRestIntervalMs) return;
    vTaskDelay(1);
    last_rest_ms = uptime_ms();
}

void set_wall_time(std::int64_t seconds) {
    const timeval now{.tv_sec = seconds, .tv_usec = 0};
    settimeofday(&now, nullptr);
}

}  // namespace espbench::port
