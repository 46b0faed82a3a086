#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace espbench {

enum class Region : std::uint8_t { internal, external };

// Bytes as they were requested, so that figures compare across allocators.
struct HeapUse {
    std::size_t peak = 0;
    std::size_t peak_internal = 0;
    std::size_t peak_external = 0;
    std::size_t largest = 0;
    std::size_t kept = 0;  // Still allocated at the end.
};

// Follows allocations and releases. It keeps each block's size itself, because ESP-IDF reports a
// release only after the block is gone. The port serialises calls.
class HeapMeter {
public:
    struct Block {
        const void* address;
        std::uint32_t size : 31;
        std::uint32_t external : 1;
    };

    // `ledger` is zeroed, and bounds the number of blocks alive at once. It serves as a hash table.
    explicit HeapMeter(std::span<Block> ledger) : ledger_(ledger) {}

    void allocated(const void* address, std::size_t size, Region region);
    // A block from before the meter's time is ignored.
    void released(const void* address);

    // Figures count from the heap's level at the last call of this.
    void set_baseline();
    [[nodiscard]] const HeapUse& use() const { return use_; }
    // The ledger overflowed, so use() is not to be trusted.
    [[nodiscard]] bool lost_track() const { return lost_track_; }

private:
    // Where the block is, or else where it would go if the ledger is not full.
    [[nodiscard]] std::size_t place_of(const void* address) const;
    void account(const Block& block, std::ptrdiff_t sign);

    std::span<Block> ledger_;
    std::size_t live_blocks_ = 0;
    std::ptrdiff_t internal_ = 0;  // Negative once blocks from before the baseline are released.
    std::ptrdiff_t external_ = 0;
    HeapUse use_;
    bool lost_track_ = false;
};

}  // namespace espbench
