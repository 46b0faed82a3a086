// For the libraries that write the scratch partition without going through scratch_flash().
#pragma once

#include <cstdint>

#include <esp_partition.h>
#include <sdkconfig.h>

#include "core/result.hpp"

namespace espbench::port {

inline constexpr Error kNoScratch = unsupported(
    "this firmware has no partition to write to. On 4 MB of flash or more, 'espbench flash' or "
    "sdkconfig.4mb gives it one");

Result<const esp_partition_t*> find_scratch_partition();
// Inline, so that 2 MB of flash, which has no room for one, need not hold those libraries either.
[[gnu::always_inline]] inline Result<const esp_partition_t*> scratch_partition() {
#if CONFIG_ESPTOOLPY_FLASHSIZE_2MB
    return kNoScratch;
#else
    return find_scratch_partition();
#endif
}

// Call it before those sectors may be erased. It fails if one has reached the run's limit.
Status count_erase(std::uint32_t offset, std::uint32_t bytes);

}  // namespace espbench::port
