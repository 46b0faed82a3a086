#pragma once

#include <array>

#include "core/flash.hpp"

namespace espbench::storage {

// Flash in RAM, as much as a chip's heap can spare. It refuses to program what was not erased, so
// no count of erases can be too low.
class RamFlash final : public Flash {
public:
    static constexpr std::uint32_t kSectors = 24;

    Status set_up();

    [[nodiscard]] std::uint32_t size() const override { return kSectors * kSectorBytes; }
    Status read(std::uint32_t offset, MutableBytes out) override;
    Status program(std::uint32_t offset, Bytes data) override;
    Status erase(std::uint32_t offset, std::uint32_t bytes) override;

private:
    // A block each, since a chip's heap comes in pieces.
    struct Sector {
        Buffer bytes;
        std::size_t erased_from = 0;  // Both file systems program a sector from its start.
    };

    Status for_each_part(std::uint32_t offset, std::size_t bytes, const auto& act);

    std::array<Sector, kSectors> sectors_;
};

}  // namespace espbench::storage
