#include "ports/rv32/machine.hpp"

#include <array>
#include <cstdlib>

#include "core/port.hpp"
#include "core/text.hpp"
#include "ports/rv32/host.hpp"

#define EB_READ_CSR(name)                              \
    __extension__({                                    \
        std::uint32_t value;                           \
        asm volatile("csrr %0, " #name : "=r"(value)); \
        value;                                         \
    })
#define EB_READ_COUNTER(name) \
    join_words({EB_READ_CSR(name##h), EB_READ_CSR(name), EB_READ_CSR(name##h)})
#define EB_WRITE_CSR(name, value) asm volatile("csrw " #name ", %0" : : "r"(value))

extern "C" {
[[noreturn]] void _start();             // NOLINT(readability-identifier-naming): picolibc's.
extern char __flash[], __flash_size[];  // From rv32.ld.
}

namespace espbench::rv32 {
namespace {

// The timer of QEMU's "virt" board. It ticks at 10 MHz, and an instruction takes 1 ns.
constexpr std::uintptr_t kTimerCompare = 0x0200'4000;
constexpr std::uint64_t kInstructionsPerTick = 100;

// Several times the longest ordinary operation, a cold RSA-4096 signature at -Og.
constexpr std::uint64_t kHungAfter = 8'000'000'000;
constexpr std::uint64_t kLengthyFactor = 100;

constexpr std::uint32_t kTimerInterrupt = 0x8000'0007;

// It survives a restart, and QEMU clears it at power-on.
struct Preserved {
    bool is_repeatable;
    bool is_bounded;
};
[[gnu::section(".preserve")]] Preserved preserved;

std::uint64_t uncounted = 0;
std::uint32_t build = 0;

// The low word may wrap between the reads, and its top bit tells which high word belongs to it.
// There is no branch, so that a wrap changes no count.
std::uint64_t join_words(const std::array<std::uint32_t, 3>& readings) {
    const auto [before, low, after] = readings;
    return std::uint64_t{after - ((after - before) & (low >> 31U))} << 32U | low;
}

std::uint64_t retired() {
    return EB_READ_COUNTER(minstret);
}

const char* name_trap(std::uint32_t cause) {
    constexpr std::array kExceptions{
        "misaligned jump", "bad jump", "illegal instruction", "abort",
        "misaligned load", "bad load", "misaligned store",    "bad store"};
    if (cause == kTimerInterrupt) return "hung";
    return cause < kExceptions.size() ? kExceptions[cause] : "unexpected trap";
}

// The tool looks for the first two words.
[[noreturn, gnu::used]] void report_trap(std::uint32_t caller) asm("espbench_report_trap");
void report_trap(std::uint32_t caller) {
    port::console_write(Text<100>("\nGuest trap: ", name_trap(EB_READ_CSR(mcause)), " at 0x",
                                  Hex{EB_READ_CSR(mepc), 8}, " (return address 0x", Hex{caller, 8},
                                  ", operand 0x", Hex{EB_READ_CSR(mtval), 8}, ")\n"));
    restart({});
}

// The stack may be what went wrong, and nothing returns, so it starts afresh.
[[gnu::naked, gnu::aligned(4)]] void on_trap() {
    asm("mv a0, ra; la sp, __stack; j espbench_report_trap");
}

// Code becomes read-only, as in a chip's flash. The stack lies above it, so an overflow traps too.
void protect_code() {
    constexpr std::uint32_t kLockedReadExecuteRange = 0x80 | 0x18 | 0x05;
    const auto size = reinterpret_cast<std::uintptr_t>(__flash_size);
    EB_WRITE_CSR(pmpaddr0, (reinterpret_cast<std::uintptr_t>(__flash) + size / 2 - 1) >> 2U);
    EB_WRITE_CSR(pmpcfg0, kLockedReadExecuteRange);
}

// Before any other constructor, since those may already need the PC.
[[gnu::constructor(101)]] void boot() {
    constexpr std::uint32_t kTimerEnable = 1U << 7U;
    constexpr std::uint32_t kInterruptEnable = 1U << 3U;
    EB_WRITE_CSR(mtvec, on_trap);
    protect_code();
    build = greet_host();
    feed_watchdog();
    EB_WRITE_CSR(mie, kTimerEnable);
    EB_WRITE_CSR(mstatus, kInterruptEnable);
}

}  // namespace

std::uint64_t instructions() {
    return retired() - uncounted;
}

Uncounted::Uncounted() : start_(retired()) {}

Uncounted::~Uncounted() {
    uncounted += retired() - start_;
}

// The compare register is written a word at a time, and must not lie in the past in between.
void feed_watchdog() {
    const std::uint64_t limit = kHungAfter * (preserved.is_bounded ? 1 : kLengthyFactor);
    const std::uint64_t deadline = EB_READ_COUNTER(time) + limit / kInstructionsPerTick;
    auto* const compare = reinterpret_cast<volatile std::uint32_t*>(kTimerCompare);
    compare[1] = UINT32_MAX;
    compare[0] = static_cast<std::uint32_t>(deadline);
    compare[1] = static_cast<std::uint32_t>(deadline >> 32U);
}

void restart(FreshStart how) {
    port::console_flush();
    preserved = {.is_repeatable = how.is_repeatable, .is_bounded = !how.is_lengthy};
    _start();
}

FreshStart how_started() {
    return {.is_repeatable = preserved.is_repeatable, .is_lengthy = !preserved.is_bounded};
}

std::uint32_t build_number() {
    return build;
}

}  // namespace espbench::rv32
