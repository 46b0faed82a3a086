// What the storage cases write. Each word follows from its place and from an edition, so a block
// that is misplaced, or left from an earlier write, is wrong all through. A case starts from a
// random edition, which no earlier one is likely to have left.
#pragma once

#include <cstdint>

#include "core/bench.hpp"

namespace espbench::suites {

// Offsets, sizes and addresses are multiples of 4.
void fill_with_content(MutableBytes out, std::uint32_t offset, std::uint32_t edition);
// If it fails, the bench's explanation says where.
Status check_content(Bench& bench, Bytes read, std::uint32_t offset, std::uint32_t edition);

// An order of `count` blocks that has each once, and looks random.
class Shuffle {
public:
    explicit Shuffle(std::uint32_t count) : count_(count) {}

    [[nodiscard]] std::uint32_t block_at(std::uint32_t turn) const;
    [[nodiscard]] std::uint32_t turn_of(std::uint32_t block) const;

private:
    [[nodiscard]] std::uint32_t mix(std::uint32_t number, std::uint32_t factor) const;

    std::uint32_t count_;
};

}  // namespace espbench::suites
