#include "core/heap_meter.hpp"

#include <algorithm>

namespace espbench {
namespace {

std::size_t above_baseline(std::ptrdiff_t level) {
    return static_cast<std::size_t>(std::max<std::ptrdiff_t>(level, 0));
}

}  // namespace

void HeapMeter::allocated(const void* address, std::size_t size, Region region) {
    released(address);  // A block that was resized in place is reported again.
    if (live_blocks_ == ledger_.size()) {
        lost_track_ = true;
        return;
    }
    Block& block = ledger_[live_blocks_++];
    block.address = address;
    block.size = size & 0x7fffffffU;
    block.external = region == Region::external;
    use_.largest = std::max(use_.largest, size);
    account(block, 1);
}

void HeapMeter::released(const void* address) {
    // Backwards, because the youngest blocks go first.
    for (std::size_t i = live_blocks_; i-- > 0;) {
        if (ledger_[i].address != address) continue;
        account(ledger_[i], -1);
        ledger_[i] = ledger_[--live_blocks_];
        return;
    }
}

void HeapMeter::set_baseline() {
    internal_ = external_ = 0;
    use_ = {};
}

void HeapMeter::account(const Block& block, std::ptrdiff_t sign) {
    (block.external != 0 ? external_ : internal_) += sign * static_cast<std::ptrdiff_t>(block.size);
    use_.kept = above_baseline(internal_ + external_);
    use_.peak = std::max(use_.peak, use_.kept);
    use_.peak_internal = std::max(use_.peak_internal, above_baseline(internal_));
    use_.peak_external = std::max(use_.peak_external, above_baseline(external_));
}

}  // namespace espbench
