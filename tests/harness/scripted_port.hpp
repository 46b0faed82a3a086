// A port whose clock moves only when a test moves it.
#pragma once

#include <cstddef>

#include "core/port.hpp"

namespace espbench::test {

struct ScriptedPort {
    Target target{.name = "scripted",
                  .evidence = Evidence::host,
                  .processor = {},
                  .sdk = {},
                  .optimization = {},
                  .build = {},
                  .accelerators = {},
                  .options = {},
                  .budget_ms = 1000};
    std::uint64_t now_ns = 0;
    // An interval in which nothing moved the clock reads as this.
    double resolution_ns = 1;
    const char* fallback = nullptr;
    HeapMeter* meter = nullptr;
    std::optional<std::size_t> free_heap;
    std::size_t stack_room = 65536;
    bool has_memory = true;
    std::uint32_t refused_allocations = 0;
};

// Each test resets it.
ScriptedPort& scripted();

}  // namespace espbench::test
