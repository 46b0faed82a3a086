// The sizes of the heap and the stack, and copying as fast as a chip's ROM does it.
#include <cstdint>
#include <cstdlib>  // Before malloc.h, which declares the same functions without noexcept.
#include <cstring>

#include <malloc.h>

#include "core/port.hpp"

extern "C" char __heap_start[], __heap_end[], __stack_bottom[];  // From rv32.ld.

namespace {

using Word [[gnu::may_alias]] = std::uint32_t;
constexpr std::size_t kStride = 4 * sizeof(Word);

bool is_aligned(const void* pointer) {
    return reinterpret_cast<std::uintptr_t>(pointer) % sizeof(Word) == 0;
}

}  // namespace

// picolibc's own go byte by byte. This file is built so that no loop becomes a call to itself.
extern "C" void* memcpy(void* destination, const void* source, std::size_t size) {
    auto* to = static_cast<char*>(destination);
    const auto* from = static_cast<const char*>(source);
    const char* const end = to + size;
    if (is_aligned(to) && is_aligned(from)) {
        const auto copy_word = [&] {
            *reinterpret_cast<Word*>(to) = *reinterpret_cast<const Word*>(from);
            to += sizeof(Word);
            from += sizeof(Word);
        };
        for (const char* stop = end - size % kStride; to != stop;)
            copy_word(), copy_word(), copy_word(), copy_word();
        for (const char* stop = end - size % sizeof(Word); to != stop;) copy_word();
    }
    while (to != end) *to++ = *from++;
    return destination;
}

extern "C" void* memset(void* destination, int value, std::size_t size) {
    auto* to = static_cast<char*>(destination);
    const char* const end = to + size;
    if (is_aligned(to)) {
        const Word pattern = static_cast<std::uint8_t>(value) * 0x01010101U;
        const auto set_word = [&] {
            *reinterpret_cast<Word*>(to) = pattern;
            to += sizeof(Word);
        };
        for (const char* stop = end - size % kStride; to != stop;)
            set_word(), set_word(), set_word(), set_word();
        for (const char* stop = end - size % sizeof(Word); to != stop;) set_word();
    }
    while (to != end) *to++ = static_cast<char>(value);
    return destination;
}

namespace espbench::port {

std::optional<std::size_t> free_heap() {
    // NOLINTNEXTLINE(concurrency-mt-unsafe): the core has one thread.
    return static_cast<std::size_t>(__heap_end - __heap_start) - mallinfo().uordblks;
}

std::size_t stack_room() {
    constexpr std::size_t kMargin = 512;  // For the frames of those who paint it.
    const auto* here = static_cast<const char*>(__builtin_frame_address(0));
    return static_cast<std::size_t>(here - __stack_bottom) - kMargin;
}

}  // namespace espbench::port
