// Room for a HeapMeter, as much as the work turns out to need.
#pragma once

#include <cstddef>

#include "core/function_ref.hpp"
#include "core/heap_meter.hpp"
#include "core/result.hpp"

namespace espbench {

// A handshake's blocks fit.
inline constexpr std::size_t kUsualLedgerBlocks = 768;

// Does `work` again, with a longer ledger, until its meter keeps track. Returns false if the heap
// holds the work and the usual ledger, but not the ledger that it needs.
Result<bool> with_ample_ledger(FunctionRef<Status(HeapMeter&)> work);

}  // namespace espbench
