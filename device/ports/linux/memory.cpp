#include <array>
#include <cstdlib>

#include <malloc.h>

#include "core/heap_level.hpp"
#include "core/port.hpp"

// Null unless a sanitizer has taken over the heap.
// NOLINTNEXTLINE(*-reserved-identifier, readability-identifier-naming)
extern "C" [[gnu::weak]] std::size_t __sanitizer_get_current_allocated_bytes();

namespace espbench::port {
namespace {

// glibc counts the blocks in a thread's cache as allocated. It keeps seven of each small size, so
// with every list full the count is off by a constant.
std::size_t allocated_with_a_full_cache() {
    constexpr std::size_t kLargestCached = 1032;
    for (std::size_t size = 24; size <= kLargestCached; size += 16) {
        std::array<void*, 32> blocks{};  // Some come out a size larger.
        for (void*& block : blocks) block = allocate(size, Region::internal);
        for (void* block : blocks) std::free(block);
    }
    return mallinfo2().uordblks;
}

}  // namespace

std::optional<std::size_t> free_heap() {
    return std::nullopt;
}

std::int64_t heap_level() {
    const auto sanitized = __sanitizer_get_current_allocated_bytes;
    return static_cast<std::int64_t>(sanitized != nullptr ? sanitized()
                                                          : allocated_with_a_full_cache());
}

// A small part of the 8 MiB that Linux gives the main thread, and far more than any case needs.
std::size_t stack_room() {
    return std::size_t{128} * 1024;
}

}  // namespace espbench::port
