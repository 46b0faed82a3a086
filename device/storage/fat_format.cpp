// The two builds of FatFs format differently, and would then count differently. The layout is that
// of Microsoft's FAT specification, sections 3.1 and 4.2.
#include <algorithm>
#include <array>

#include "storage/file_systems.hpp"

namespace espbench::storage {

Status format_fat(Flash& flash, std::uint16_t first_sector) {
    constexpr std::uint8_t kTables = 2;
    constexpr std::uint8_t kFixedMedium = 0xf8;
    constexpr std::uint32_t kEntryBytes = 32;
    const std::uint32_t sectors = flash.size() / kSectorBytes;
    EB_TRY(require(sectors * 3 / 2 < kSectorBytes, "formatting", "a table would not fit a sector"));

    const Buffer sector = EB_TRY(Buffer::zeroed(kSectorBytes));
    const auto write = [&](std::uint32_t number) {
        return flash.rewrite(number * kSectorBytes, sector);
    };
    const auto put = [&](std::size_t offset, std::uint32_t value, std::size_t bytes) {
        for (; bytes > 0; --bytes, value >>= 8U)
            sector[offset++] = static_cast<std::uint8_t>(value);
    };
    EB_TRY(write(first_sector + kTables));  // The root folder.
    put(0, 0xffff00U | kFixedMedium, 3);
    for (unsigned table = 0; table < kTables; ++table) EB_TRY(write(first_sector + table));

    put(0, 0x90feeb, 3);  // A jump, by which FatFs knows a boot sector.
    put(11, kSectorBytes, 2);
    put(13, 1, 1);  // Sectors in a cluster.
    put(14, first_sector, 2);
    put(16, kTables, 1);
    put(17, kSectorBytes / kEntryBytes, 2);
    put(19, sectors, 2);
    put(21, kFixedMedium, 1);
    put(22, 1, 2);     // Sectors in a table.
    put(38, 0x29, 1);  // A label and a type follow.
    std::ranges::copy(bytes_of("NO NAME    FAT12   "), &sector[43]);
    put(510, 0xaa55, 2);
    return write(0);
}

}  // namespace espbench::storage
