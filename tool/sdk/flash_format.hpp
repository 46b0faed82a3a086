// What ESP-IDF puts in flash: the images of programs (esp_app_format.h), and the partition table
// (esp_flash_partitions.h).
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace espbench::sdk {

inline constexpr std::size_t kSectorSize = 0x1000;
inline constexpr std::size_t kTableAddress = 0x8000;  // Unless a project moves it.

// A boot loader, or an application.
struct Program {
    bool is_whole = false;  // It has all its segments, and the hash that it ends with is right.
    unsigned chip_id = 0;
    unsigned flash_mb = 0;   // It does not start with less.
    std::string elf_sha256;  // Empty for a boot loader.

    // Nothing unless `bytes` starts as a program does.
    static std::optional<Program> at_start_of(std::string_view bytes);
};

struct Partition {
    std::size_t address = 0;
    std::size_t size = 0;

    [[nodiscard]] std::size_t end() const { return address + size; }
    bool operator==(const Partition&) const = default;
};

struct PartitionTable {
    Partition application;  // The first.
    std::optional<Partition> settings;

    // Nothing unless `bytes` starts with a sound table that has an application.
    static std::optional<PartitionTable> at_start_of(std::string_view bytes);
};

}  // namespace espbench::sdk
