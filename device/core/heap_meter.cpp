#include "core/heap_meter.hpp"

#include <algorithm>
#include <utility>

namespace espbench {
namespace {

std::size_t above_baseline(std::ptrdiff_t level) {
    return static_cast<std::size_t>(std::max<std::ptrdiff_t>(level, 0));
}

}  // namespace

void HeapMeter::allocated(const void* address, std::size_t size, Region region) {
    released(address);  // A block that was resized in place is reported again.
    lost_track_ = lost_track_ || live_blocks_ == ledger_.size();
    if (lost_track_) return;
    Block& block = ledger_[place_of(address)];
    ++live_blocks_;
    block.address = address;
    block.size = size & 0x7fffffffU;
    block.external = region == Region::external;
    use_.largest = std::max(use_.largest, size);
    account(block, 1);
}

void HeapMeter::released(const void* address) {
    if (lost_track_ || live_blocks_ == 0 || address == nullptr) return;
    std::size_t place = place_of(address);
    if (ledger_[place].address != address) return;
    account(std::exchange(ledger_[place], {}), -1);
    --live_blocks_;
    // The gap must not end the search for a block that lies beyond it.
    for (std::size_t left = live_blocks_; left > 0; --left) {
        place = (place + 1) % ledger_.size();
        if (ledger_[place].address == nullptr) break;
        const Block moved = std::exchange(ledger_[place], {});
        ledger_[place_of(moved.address)] = moved;
    }
}

std::size_t HeapMeter::place_of(const void* address) const {
    // 2^32 over the golden ratio spreads addresses that lie at even steps.
    const std::uint32_t hash =
        static_cast<std::uint32_t>(reinterpret_cast<std::uintptr_t>(address) >> 2U) * 0x9e3779b9U;
    auto place = static_cast<std::size_t>(std::uint64_t{hash} * ledger_.size() >> 32U);
    for (std::size_t tried = 1; tried < ledger_.size(); ++tried) {
        if (ledger_[place].address == address || ledger_[place].address == nullptr) break;
        place = (place + 1) % ledger_.size();
    }
    return place;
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
