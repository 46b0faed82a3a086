// The calls by which the tool's core (tool/emulator/tracer.cpp) follows a case for
// `run --constant-time`. Anywhere else they only pass their argument on.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/function_ref.hpp"
#include "core/result.hpp"

namespace espbench::trace_hooks {

// Returns `bytes`. The tracer makes that a copy, in which the part may have another value.
const std::uint8_t* offer_secret(const char* name, const std::uint8_t* bytes, std::size_t size,
                                 const std::uint8_t* part, std::size_t part_size);

// It traces from this call to its return.
Status call_operation(const FunctionRef<Status()>& operation);

}  // namespace espbench::trace_hooks
