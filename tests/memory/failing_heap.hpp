// A heap that refuses one allocation of the test's choice. It lies beneath the Linux port's probe,
// so the device program sees the refusal as it would a real one. Other threads are not affected.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/function_ref.hpp"

namespace espbench::test {

// Tells one place in the code from another, by the innermost calls that lead there.
using CallSite = std::uint64_t;

// While it lives, the first allocation for which `choose` is true is refused. `choose` must last as
// long, and may use `new` but not malloc().
class Refusal {
public:
    // The calls that make a site: the allocation, and those that lead to it.
    static constexpr int kCallsInASite = 4;

    explicit Refusal(FunctionRef<bool(CallSite)> choose);
    Refusal(const Refusal&) = delete;
    Refusal& operator=(const Refusal&) = delete;
    ~Refusal();

    [[nodiscard]] bool has_happened() const { return has_happened_; }
    // The heap's side.
    bool refuses(CallSite site);

private:
    FunctionRef<bool(CallSite)> choose_;
    bool has_happened_ = false;
};

// The blocks that this thread has allocated and not freed.
std::ptrdiff_t live_blocks();

}  // namespace espbench::test
