#include "core/stack_meter.hpp"

#include <cstdint>

namespace espbench {
namespace {

constexpr std::uint32_t kPaint = 0xa5c3e197;

// Paints memory that is this function's own, and that the caller's next call will reuse.
[[gnu::noinline, gnu::no_sanitize_address]] std::uintptr_t paint(std::size_t words) {
    auto* area =
        static_cast<volatile std::uint32_t*>(__builtin_alloca(words * sizeof(std::uint32_t)));
    for (std::size_t i = 0; i < words; ++i) area[i] = kPaint;
    return reinterpret_cast<std::uintptr_t>(area);
}

}  // namespace

[[gnu::noinline, gnu::no_sanitize_address]] std::size_t stack_depth_of(FunctionRef<void()> work,
                                                                       std::size_t room) {
    const std::size_t words = room / sizeof(std::uint32_t);
    const auto* area = reinterpret_cast<const volatile std::uint32_t*>(paint(words));
    work();
    std::size_t untouched = 0;
    while (untouched < words && area[untouched] == kPaint) ++untouched;
    return (words - untouched) * sizeof(std::uint32_t);
}

}  // namespace espbench
