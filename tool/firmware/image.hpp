// A built firmware: what to write where.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace espbench::firmware {

struct Image {
    // For esptool's write_flash: each part's address and file. The parts leave the partition of the
    // stored settings alone.
    std::vector<std::string> arguments;
    std::string elf_sha256;  // A running firmware's build id is the start of this.

    // An ESP-IDF build folder, an application's .bin, or the file of `idf.py merge-bin`. Throws
    // BadInput for anything else.
    static Image at(const std::filesystem::path& path);
};

}  // namespace espbench::firmware
