// The calls that ESP-IDF hands to an accelerator or to another C library, and what each asks for.
#pragma once

#include <optional>
#include <string_view>

#include "emulator/hart.hpp"
#include "results/work.hpp"

namespace espbench::emulator {

struct JobCall {
    results::Job job;
    std::uint32_t calls = 1;
    std::uint32_t units = 0;
};

// Is given the core at the function's start, and the caller's job. With no result, the function's
// work stays the caller's.
using Describe = std::optional<JobCall> (*)(const Hart&, const results::Job& outer);

// Null for any other function.
Describe describer_of(std::string_view symbol);

}  // namespace espbench::emulator
