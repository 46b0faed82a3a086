// All that the device program asks of a machine, the network apart (network.hpp).
// Each folder of ports/ defines these functions, and the build links one of them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "core/bytes.hpp"
#include "core/heap_meter.hpp"
#include "core/owned.hpp"
#include "core/result.hpp"
#include "core/target.hpp"

namespace espbench::port {

const Target& target();

// The measuring clock. An Instant means something only to the port that made it.
struct Instant {
    std::uint64_t ticks;
    std::uint64_t check;  // A second clock, where the first can wrap or stop.
    std::uint32_t core;
};
struct Elapsed {
    double value;          // In target().unit.
    const char* fallback;  // The name of the coarser clock that had to serve, or null.
};
Instant start_timer();
Elapsed read_timer(const Instant& start);

// For budgets and deadlines, never for figures.
std::uint64_t uptime_ms();
// Called between samples, to let the system's own chores run where they disturb nothing.
void rest();
// Sets the wall clock, in seconds since 1970. A port whose system keeps the time ignores it.
void set_wall_time(std::int64_t seconds);

Status entropy(MutableBytes out);

// Waits up to `timeout_ms` for input. Returns the number of bytes, or nothing once input has ended.
std::optional<std::size_t> console_read(MutableBytes buffer, std::uint32_t timeout_ms);
// A line ends in '\n'; the port adds what its terminal needs.
void console_write(std::string_view text);
// Returns when all that was written has left, so that no transmit interrupt falls into a sample.
void console_flush();

// Values that survive a restart. A name has at most 15 characters of a-z, 0-9 and '-'.
// A value that was never stored loads as empty. One that is replaced leaves no trace in flash.
Result<Buffer> load(const char* name);
Status store(const char* name, Bytes value);

// A block that free() releases, or null. External memory is PSRAM.
void* allocate(std::size_t size, Region region);
// Reports every allocation and release to `meter` until the next call. Null stops it.
void watch_heap(HeapMeter* meter);
// How many allocations have been refused since the start.
std::uint32_t refused_allocations();
// Nothing where the heap has no fixed size.
std::optional<std::size_t> free_heap();
// How many bytes below the caller's frame can safely be written.
std::size_t stack_room();

}  // namespace espbench::port
