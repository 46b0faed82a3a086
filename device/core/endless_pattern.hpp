// Made-up data for streams, which can be taken up at any byte. No word of it comes twice in 4 GiB,
// so a block that is lost, repeated or misplaced shows as surely as a wrong bit.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/bytes.hpp"

namespace espbench {

class EndlessPattern {
public:
    // Positions count bytes, and wrap around.
    explicit EndlessPattern(std::uint32_t position = 0) : position_(position) {}

    // Writes the next bytes.
    void fill(MutableBytes out);
    // How many bytes at the start of `data` are the next ones. It moves past those.
    std::size_t match(Bytes data);

    [[nodiscard]] std::uint32_t position() const { return position_; }

private:
    std::uint32_t position_;
};

}  // namespace espbench
