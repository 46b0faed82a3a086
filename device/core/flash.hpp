// NOR flash: the chip's own, or a likeness of it in RAM.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/bytes.hpp"
#include "core/owned.hpp"
#include "core/result.hpp"

namespace espbench {

inline constexpr std::uint32_t kSectorBytes = 4096;  // The least that can be erased.
inline constexpr std::uint32_t kPageBytes = 256;     // The most that is programmed at once.

// Offsets count from its start, and one past its end is an error.
class Flash : public Interface {
public:
    [[nodiscard]] virtual std::uint32_t size() const = 0;
    virtual Status read(std::uint32_t offset, MutableBytes out) = 0;
    // It can only clear bits, so the place must have been erased.
    virtual Status program(std::uint32_t offset, Bytes data) = 0;
    // Whole sectors.
    virtual Status erase(std::uint32_t offset, std::uint32_t bytes) = 0;

    // Whole sectors, as a disk is written.
    Status rewrite(std::uint32_t offset, Bytes data) {
        EB_TRY(erase(offset, static_cast<std::uint32_t>(data.size())));
        return program(offset, data);
    }
};

// One run erases no sector more often than this, of the 100,000 times that flash is rated for.
inline constexpr std::uint32_t kMostErasesOfASector = 500;

namespace port {

// The partition that cases may overwrite. An erase past the limit above fails. Unsupported where
// there is no such partition, with the way to get one.
Result<Flash*> scratch_flash();

}  // namespace port
}  // namespace espbench
