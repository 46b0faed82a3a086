// File systems on NOR flash. A volume's flash must outlive it.
#pragma once

#include "core/flash.hpp"
#include "storage/volume.hpp"

namespace espbench::storage {

// These are unsupported in a firmware that was built without littlefs's source.
Status format_littlefs(Flash& flash);
Result<Owned<Volume>> mount_littlefs(Flash& flash);

// As ESP-IDF formats a partition: FAT12 with two tables, and sectors and clusters of 4 KiB. The
// tables start at `first_sector`, which is 1 or more.
Status format_fat(Flash& flash, std::uint16_t first_sector = 1);
// With ESP-IDF's FatFs in the firmware, and MicroPython's elsewhere. One volume at a time.
Result<Owned<Volume>> mount_fat(Flash& flash);
inline constexpr const char* kFatCache = "FatFs's buffer of one sector";

}  // namespace espbench::storage
