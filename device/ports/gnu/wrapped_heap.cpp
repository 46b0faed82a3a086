// The heap's probe on Linux and rv32. The linker's --wrap sends the program's allocations here.
#include <algorithm>
#include <cstdlib>

#include "core/port.hpp"

namespace {

// For each thread, so that a background task neither races with the meter nor counts in it.
thread_local espbench::HeapMeter* heap_meter = nullptr;
thread_local std::uint32_t refusals = 0;

void* note_allocation(void* block, std::size_t size) {
    if (block == nullptr && size != 0) ++refusals;
    if (heap_meter != nullptr && block != nullptr) {
        heap_meter->allocated(block, size, espbench::Region::internal);
    }
    return block;
}

}  // namespace

// NOLINTBEGIN(*-reserved-identifier, readability-identifier-naming): the linker's names.
extern "C" {
void* __real_malloc(std::size_t size);
void* __real_calloc(std::size_t count, std::size_t size);
void* __real_realloc(void* block, std::size_t size);
void __real_free(void* block);

void* __wrap_malloc(std::size_t size) {
    return note_allocation(__real_malloc(size), size);
}

void* __wrap_calloc(std::size_t count, std::size_t size) {
    return note_allocation(__real_calloc(count, size), count * size);
}

void* __wrap_realloc(void* block, std::size_t size) {
    if (heap_meter != nullptr) heap_meter->released(block);
    return note_allocation(__real_realloc(block, size), size);
}

void __wrap_free(void* block) {
    if (heap_meter != nullptr) heap_meter->released(block);
    __real_free(block);
}
}
// NOLINTEND(*-reserved-identifier, readability-identifier-naming)

namespace espbench::port {

void* allocate(std::size_t size, Region /*region*/) {
    return std::malloc(std::max<std::size_t>(size, 1));
}

void watch_heap(HeapMeter* meter) {
    heap_meter = meter;
}

std::uint32_t refused_allocations() {
    return refusals;
}

}  // namespace espbench::port
