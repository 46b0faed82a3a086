#pragma once

#include <cstddef>

#include "core/function_ref.hpp"

namespace espbench {

// Runs `work` and returns how deep below the caller it wrote into the stack. `room` bytes below
// the caller must be writable; deeper use reads as `room`.
std::size_t stack_depth_of(FunctionRef<void()> work, std::size_t room);

}  // namespace espbench
