// Whether the handshake fits in the heap that the user has left.
#pragma once

#include <cstdint>
#include <optional>

#include "advice/check/rehearsal.hpp"
#include "advice/check/verdict.hpp"

namespace espbench::advice {

// In bytes. 0 means that the user did not say.
struct HeapLeft {
    std::uint64_t free = 0;
    std::uint64_t largest_block = 0;
};

std::optional<HeapNeed> heap_need(const Rehearsal& rehearsal, const sdk::Project& project);

Reasons judge_heap(const Rehearsal& rehearsal, const HeapLeft& left, const sdk::Project& project);

}  // namespace espbench::advice
