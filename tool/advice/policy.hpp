// The rules that the findings, the gate and `check` all judge by. docs/method.md states them.
#pragma once

#include <span>

#include "results/bounded.hpp"
#include "results/model.hpp"
#include "sdk/options.hpp"
#include "sdk/project.hpp"

namespace espbench::advice {

using results::Bounded;

// Of a gate or of `check`, from the best to the worst. Only what has been judged is a yes.
enum class Answer : std::uint8_t { yes, unknown, no };

// What a cost may be taken for.
enum class Worth : std::uint8_t {
    chip_time,  // Ours, or someone else's.
    estimated_time,
    count,  // Of what a chip's software does, without its accelerators.
    pc_time,
    unplaced_time,  // From a log that names no chip, and so may be a PC's.
    nothing,        // An emulator's times are those of the PC beneath it.
};

Worth worth_of(const results::Run& run, Unit unit = Unit::ns);

constexpr bool tells_a_chips_time(Worth worth) {
    return worth == Worth::chip_time || worth == Worth::estimated_time;
}

constexpr bool may_be_measured_on_a_chip(Worth worth) {
    return worth == Worth::chip_time || worth == Worth::unplaced_time;
}

// The share by which two runs of one build can differ in the row, however steady its samples are.
// It is 0 for a count that repeats.
double noise_of(const results::Row& row);
inline constexpr double kTimeNoise = 0.01;  // Sampling stops when a median is known this well.

// The same for memory, in bytes. A random number can be a word shorter, a full socket or an
// interrupt deepens the stack, and a network stack's buffers come and go.
inline constexpr double kHeapNoise = 64;
inline constexpr double kStackNoise = 512;
inline constexpr double kBuffersNoise = 4096;

// The median of a row that is ok, within the bounds that the row itself states.
Bounded stated_cost(const results::Row& row);
// A part of that cost, which is as doubtful as the whole where that is estimated or rounded.
Bounded part_of(const results::Row& row, double cost);

// For choosing between different cases: bounds that hold the noise, and all gains too small to act
// on.
Bounded bounded_cost(const results::Row& row, const results::Run& run);
Bounded bounded_size(double bytes);
// The same for what a row sustains, which is its mean. Rare stalls make that less sure than the
// median, so the bounds also hold the mean's own 95 % interval.
Bounded bounded_sustained_cost(const results::Row& row, const results::Run& run);

enum class Rivals : std::uint8_t { same_chip, other_chips };

// For choosing between estimates of one model. A range says how far one row may be from the truth,
// and two rows' errors partly cancel, so these bounds are narrower. For what is not estimated they
// are those of bounded_cost().
Bounded rivalling_cost(const results::Row& row, const results::Run& run, Rivals rivals);
// The same for an estimate that no row holds.
Bounded rivalling_estimate(const Bounded& whole, Rivals rivals);
// Whether the figures themselves are far enough apart to matter, whatever their bounds.
bool is_likely_less(const Bounded& left, const Bounded& right);

struct Entrant {
    const results::Run* run;
    const results::Row* row;
};

// The row that costs the least beyond those bounds, if all are of one kind. Otherwise null.
const results::Row* winner_of(std::span<const Entrant> entrants);

// The bytes that can wait in the network stack, each way.
struct Windows {
    std::uint64_t receive = sdk::default_number("LWIP_TCP_WND_DEFAULT");
    std::uint64_t send = sdk::default_number("LWIP_TCP_SND_BUF_DEFAULT");
};

using sdk::kPacketBufferBytes;
inline constexpr unsigned kLongestRecord = 16384;  // Of TLS.

// The heap that a chip's packet buffers take for the row's traffic. A row that does not count
// its bytes is taken to fill the windows.
std::uint64_t packet_bytes(const results::Row& row, const Windows& windows);

// A quarter more: for the allocator's own records, fragments, and whatever else runs meanwhile.
constexpr std::uint64_t with_margin(std::uint64_t bytes) {
    return bytes + (bytes + 3) / 4;
}
inline constexpr const char* kMarginInWords = "a quarter to spare";

enum class WatchdogRisk : std::uint8_t {
    none,
    long_step,     // It may take over half the timeout, and other tasks share the core.
    steps_add_up,  // Those whose data has come run with no pause in which the idle task feeds it.
    outlasts,
};

// `step` is the longest stretch of `computing` that does not block. All are in nanoseconds.
WatchdogRisk watchdog_risk(const Bounded& step, const Bounded& computing, double timeout);

}  // namespace espbench::advice
