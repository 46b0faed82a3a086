#pragma once

#include <cstdint>

#include "core/flash.hpp"

namespace espbench::storage {

struct Traffic {
    std::uint32_t reads = 0;
    std::uint32_t read_bytes = 0;
    std::uint32_t programs = 0;
    std::uint32_t programmed_bytes = 0;
    std::uint32_t erases = 0;  // Of sectors.
};

// Counts what is asked of another flash, which must outlive it.
class CountedFlash final : public Flash {
public:
    explicit CountedFlash(Flash& flash) : flash_(flash) {}

    // Since the last call.
    Traffic take_traffic() { return std::exchange(traffic_, {}); }
    // Why an erase has failed. FatFs passes on only that it has.
    Status refusal() const { return refusal_; }

    [[nodiscard]] std::uint32_t size() const override { return flash_.size(); }
    Status read(std::uint32_t offset, MutableBytes out) override {
        ++traffic_.reads;
        traffic_.read_bytes += static_cast<std::uint32_t>(out.size());
        return flash_.read(offset, out);
    }
    Status program(std::uint32_t offset, Bytes data) override {
        ++traffic_.programs;
        traffic_.programmed_bytes += static_cast<std::uint32_t>(data.size());
        return flash_.program(offset, data);
    }
    Status erase(std::uint32_t offset, std::uint32_t bytes) override {
        traffic_.erases += bytes / kSectorBytes;
        const Status erased = flash_.erase(offset, bytes);
        if (!erased) refusal_ = erased;
        return erased;
    }

private:
    Flash& flash_;
    Traffic traffic_;
    Status refusal_;
};

}  // namespace espbench::storage
