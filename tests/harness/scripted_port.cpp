#include "harness/scripted_port.hpp"

#include <algorithm>
#include <cstdlib>

namespace espbench {

test::ScriptedPort& test::scripted() {
    static ScriptedPort port;
    return port;
}

using test::scripted;

const Target& port::target() {
    return scripted().target;
}

port::Instant port::start_timer() {
    return {.ticks = scripted().now_ns, .check = 0, .core = 0};
}

port::Elapsed port::read_timer(const Instant& start) {
    return {
        std::max(static_cast<double>(scripted().now_ns - start.ticks), scripted().resolution_ns),
        scripted().fallback};
}

std::uint64_t port::uptime_ms() {
    return scripted().now_ns / 1'000'000;
}

void port::rest() {}

void* port::allocate(std::size_t size, Region /*region*/) {
    return scripted().has_memory ? std::malloc(size) : nullptr;
}

void port::watch_heap(HeapMeter* meter) {
    scripted().meter = meter;
}

std::uint32_t port::refused_allocations() {
    return scripted().refused_allocations;
}

std::optional<std::size_t> port::free_heap() {
    return scripted().free_heap;
}

std::size_t port::stack_room() {
    return scripted().stack_room;
}

}  // namespace espbench
