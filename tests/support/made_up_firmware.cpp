#include "support/made_up_firmware.hpp"

#include <algorithm>
#include <array>
#include <fstream>
#include <sstream>

#include <openssl/evp.h>

#include "core/bytes.hpp"
#include "support/process.hpp"

namespace espbench::test {
namespace {

std::string word(std::size_t value) {
    const auto bytes = big_endian<4>(value);
    return {bytes.rbegin(), bytes.rend()};
}

std::string digest(const std::string& bytes, const EVP_MD* hash) {
    std::array<std::uint8_t, EVP_MAX_MD_SIZE> result{};
    unsigned size = 0;
    EVP_Digest(bytes.data(), bytes.size(), result.data(), &size, hash, nullptr);
    return {result.begin(), result.begin() + size};
}

std::string program(const MadeUpFirmware& firmware, const std::string& segment) {
    std::string bytes(24, '\0');
    bytes.replace(0, 2, "\xe9\x01");
    bytes[3] = firmware.flash_mb == 4 ? '\x20' : '\x10';
    bytes[12] = static_cast<char>(firmware.chip_id);
    bytes[23] = 1;
    bytes += word(0) + word(segment.size()) + segment;
    bytes.append(16 - bytes.size() % 16, '\0');
    return bytes + digest(bytes, EVP_sha256());
}

std::string boot_loader(const MadeUpFirmware& firmware) {
    return program(firmware, std::string(0x400, 'b'));
}

std::string partition_table(const MadeUpFirmware& firmware) {
    std::string csv = slurp(in_project(firmware.flash_mb == 4 ? "firmware/partitions-4mb.csv"
                                                              : "firmware/partitions.csv"));
    std::ranges::replace(csv, ',', ' ');
    std::istringstream lines(csv);
    std::string table;
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with('#')) continue;
        std::string name;
        std::string type;
        std::string subtype;
        std::size_t address = 0;
        std::size_t size = 0;
        std::istringstream(line) >> name >> type >> subtype >> std::hex >> address >> size;
        name.resize(20);  // With the flags.
        table += std::string{'\xaa', '\x50', type == "app" ? '\0' : '\1',
                             subtype == "nvs" ? '\2' : '\0'} +
                 word(address) + word(size) + name;
    }
    table += "\xeb\xeb" + std::string(14, '\xff') + digest(table, EVP_md5());
    table.resize(0xc00, '\xff');
    return table;
}

}  // namespace

std::string MadeUpFirmware::application() const {
    std::string description = "\x32\x54\xcd\xab";
    description.resize(256);
    for (std::size_t i = 0; i < build.size() / 2; ++i)
        description[144 + i] = static_cast<char>(std::stoi(build.substr(2 * i, 2), nullptr, 16));
    return program(*this, description + std::string(code_size, 'a'));
}

std::string MadeUpFirmware::merged() const {
    std::string flash = boot_loader(*this);
    flash.resize(0x8000, '\xff');
    flash += partition_table(*this);
    flash.resize(0x10000, '\xff');
    return flash + application();
}

void MadeUpFirmware::write_build_folder(const std::filesystem::path& folder) const {
    write_bytes(folder / "boot.bin", boot_loader(*this));
    write_bytes(folder / "table.bin", partition_table(*this));
    write_bytes(folder / "app.bin", application());
    write_bytes(folder / "flasher_args.json",
                R"({"flash_files": {"0x0": "boot.bin", "0x10000": "app.bin", "0x8000": "table.bin"},
                    "app": {"file": "app.bin"}})");
}

void write_bytes(const std::filesystem::path& file, const std::string& bytes) {
    std::filesystem::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << bytes;
}

}  // namespace espbench::test
