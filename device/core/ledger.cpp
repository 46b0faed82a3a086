#include "core/ledger.hpp"

#include "core/owned.hpp"
#include "core/port.hpp"

namespace espbench {

Result<bool> with_ample_ledger(FunctionRef<Status(HeapMeter&)> work) {
    for (std::size_t blocks = kUsualLedgerBlocks;; blocks *= 2) {
        const std::uint32_t refused_before = port::refused_allocations();
        const bool has_grown = blocks > kUsualLedgerBlocks;
        const auto ledger = Array<HeapMeter::Block>::zeroed(blocks);
        if (!ledger) return has_grown ? Result<bool>(false) : ledger.error();
        HeapMeter meter(*ledger);
        const Status done = work(meter);
        if (!done && has_grown && port::refused_allocations() != refused_before) return false;
        EB_TRY(done);
        if (!meter.lost_track()) return true;
    }
}

}  // namespace espbench
