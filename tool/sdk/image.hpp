// A built firmware for one chip: what to write where.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sdk/flash_format.hpp"

namespace espbench::sdk {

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

    // Both throw BadInput for anything else, and for a program that is cut short or damaged.
    static Image from_build_folder(const std::filesystem::path& folder);
    // An application's .bin, or the file of `idf.py merge-bin`, whose padding over the stored
    // settings is left out. `name` is for messages.
    static Image from_bytes(std::string_view bytes, const std::string& name);
};

}  // namespace espbench::sdk
