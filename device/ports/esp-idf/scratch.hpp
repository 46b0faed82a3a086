// For the libraries that write the scratch partition without going through scratch_flash().
#pragma once

#include <cstdint>

#include <esp_partition.h>

#include "core/result.hpp"

namespace espbench::port {

Result<const esp_partition_t*> scratch_partition();
// Call it before those sectors may be erased. It fails if one has reached the run's limit.
Status count_erase(std::uint32_t offset, std::uint32_t bytes);

}  // namespace espbench::port
