#pragma once

#include <cstdint>
#include <string_view>

#include "core/text.hpp"
#include "core/traits.hpp"

namespace espbench {

// The most that a run hands to each medium, before what a file system adds. The tool and the
// console say it before they start.
class WritingPlan {
public:
    // 0 leaves the number of samples to each case.
    explicit WritingPlan(std::uint32_t samples) : samples_(samples) {}

    // A case that needs a medium.
    void add(const Traits& traits, std::string_view variant);
    // One that writes an image to the chip's flash.
    void add_update(std::uint32_t image_bytes);

    // Sentences, or nothing if nothing is written. `folder` is the PC's.
    void describe(std::string_view folder, Writer& out) const;

private:
    std::uint32_t samples_;
    std::uint64_t to_folder_ = 0;
    std::uint64_t to_card_ = 0;
    std::uint64_t to_flash_ = 0;
};

}  // namespace espbench
