#include "core/writing_plan.hpp"

#include <algorithm>

#include "core/flash.hpp"
#include "core/sampler.hpp"
#include "core/storage_settings.hpp"

namespace espbench {
namespace {

std::uint64_t megabytes(std::uint64_t bytes) {
    constexpr std::uint64_t kMegabyte = 1'000'000;
    return (bytes + kMegabyte - 1) / kMegabyte;
}

}  // namespace

void WritingPlan::add(const Traits& traits, std::string_view variant) {
    const PassLimits limits = limits_of(variant, samples_);
    std::uint64_t& total = variant == kFolderVariant ? to_folder_
                           : is_of_a_card(variant)   ? to_card_
                                                     : to_flash_;
    const bool reads = traits.action == "read" || traits.action == "get";
    if (reads || traits.mode == "random") total += limits.prepared_bytes;
    if (reads) return;
    // The trials that find a pass's length add up to one more at most.
    total += std::uint64_t{limits.passes + 1} *
             std::max(limits.pass_bytes,
                      traits.size * std::max<std::uint32_t>(flush_interval(traits.mode), 1));
}

// Beside the samples there are the first call and up to three that measure memory.
void WritingPlan::add_update(std::uint32_t image_bytes) {
    to_flash_ += std::uint64_t{image_bytes} * ((samples_ == 0 ? kUsualSamples : samples_) + 4);
}

void WritingPlan::describe(std::string_view folder, Writer& out) const {
    for (const auto& [bytes, place] : {std::pair{to_folder_, folder}, {to_card_, "the card"}}) {
        if (bytes == 0) continue;
        out.print("This writes up to ", megabytes(bytes), " MB to ", place, ", in a new folder ",
                  kWorkFolder, " that is removed after each case. A slow medium gets less.");
    }
    if (to_flash_ == 0) return;
    out.print(to_card_ == 0 ? "This writes" : " It also writes", " up to ", megabytes(to_flash_),
              " MB to the flash partition espbench-tmp, if there is one, and erases no sector more "
              "than ",
              kMostErasesOfASector, " times.");
}

}  // namespace espbench
