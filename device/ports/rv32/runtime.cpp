// The few hooks of the C++ runtime, for which Debian 12 has no RISC-V library. Each marks a bug,
// and traps, so that the row names the place.
#include <cstddef>
#include <cstdlib>

#include "core/port.hpp"
#include "core/text.hpp"

// NOLINTBEGIN(readability-identifier-naming): the runtime's names.
extern "C" {
void* __dso_handle = nullptr;

// Static objects outlive the program, which has nothing to hand back.
int __cxa_atexit(void (* /*destroy*/)(void*), void* /*object*/, void* /*library*/) {
    return 0;
}

void abort() {
    __builtin_trap();
}

void __cxa_pure_virtual() {
    abort();
}

void __assert_func(const char* file, int line, const char* /*function*/, const char* condition) {
    espbench::port::console_write(
        espbench::Text<200>("\nassert failed: ", condition, " at ", file, ':', line, '\n'));
    abort();
}
}

// A virtual destructor names it, though nothing is made with `new`.
void operator delete(void* block, std::size_t /*size*/) noexcept {
    std::free(block);
}

void operator delete(void* block) noexcept {
    std::free(block);
}

namespace std {

void __throw_out_of_range_fmt(const char* /*format*/, ...) {
    abort();
}

}  // namespace std
// NOLINTEND(readability-identifier-naming)
