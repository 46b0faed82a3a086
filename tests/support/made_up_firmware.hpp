// Firmware in ESP-IDF's formats, with no code in it.
#pragma once

#include <filesystem>
#include <string>

namespace espbench::test {

struct MadeUpFirmware {
    std::string build;      // The start of the ELF file's hash, in hexadecimal.
    unsigned chip_id = 5;   // A C3.
    unsigned flash_mb = 2;  // 2 or 4, with the project's partition table for it.
    std::size_t code_size = 0x2000;

    [[nodiscard]] std::string application() const;
    // As `idf.py merge-bin` makes it.
    [[nodiscard]] std::string merged() const;
    void write_build_folder(const std::filesystem::path& folder) const;
};

// Makes its folder too.
void write_bytes(const std::filesystem::path& file, const std::string& bytes);

}  // namespace espbench::test
