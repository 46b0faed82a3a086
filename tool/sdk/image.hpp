// Built firmware: what to write where, and whether it suits a board.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sdk/flash_format.hpp"

namespace espbench::sdk {

// What a board's boot loader says that it has.
struct Hardware {
    std::string chip;                  // As ESP-IDF names it: "esp32c3".
    std::optional<unsigned> flash_mb;  // Nothing if esptool does not know the flash chip.
};

struct Image {
    struct Part {
        std::size_t address = 0;
        std::string bytes;
    };

    std::string chip;
    unsigned flash_mb = 0;   // The least that it runs in.
    std::string elf_sha256;  // A running firmware's build id is the start of this.
    std::vector<Part> parts;
    // With none it is an application alone, in one part, whose address the board's table gives.
    std::optional<PartitionTable> table;
};

// Both throw BadInput, also for a program that is cut short or damaged.

// One image from a build folder or a .bin, or one for each chip from the archive that
// scripts/pack-images.sh makes.
std::vector<Image> read_images(const std::filesystem::path& path);
// The one for that chip, if the flash is large enough for it.
Image image_for(const Hardware& hardware, std::span<const Image> images);

}  // namespace espbench::sdk
