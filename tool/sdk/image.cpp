#include "sdk/image.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "results/chips.hpp"
#include "results/json.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

namespace espbench::sdk {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t kLargestPart = 32U << 20U;

std::string_view from_address(std::string_view flash, std::size_t address) {
    return flash.substr(std::min(address, flash.size()));
}

[[noreturn]] void refuse_as_damaged(const std::string& name) {
    throw BadInput(fmt::format("'{}' is cut short or damaged. Download or build it again.", name));
}

// All but its parts and its table.
Image described_by(std::string_view application, const std::string& name) {
    const auto program = Program::at_start_of(application);
    if (!program || !program->is_whole) refuse_as_damaged(name);
    if (program->elf_sha256.empty())
        throw BadInput(fmt::format("'{}' is a boot loader, and no ESP-IDF application.", name));
    const results::Chip* chip = results::chip_with_image_id(program->chip_id);
    if (chip == nullptr)
        throw BadInput(fmt::format("'{}' is for a chip that espbench does not know.", name));
    return {std::string(chip->name), program->flash_mb, program->elf_sha256, {}, {}};
}

// It starts in one of the first three sectors, depending on the chip.
std::optional<Program> boot_loader_in(std::string_view flash) {
    for (std::size_t address = 0; address < 3 * kSectorSize; address += kSectorSize) {
        if (auto program = Program::at_start_of(from_address(flash, address))) return program;
    }
    return std::nullopt;
}

std::optional<PartitionTable> table_in(std::string_view flash) {
    constexpr std::size_t kHighestAddress = 0x20000;
    for (std::size_t address = kTableAddress; address <= kHighestAddress; address += kSectorSize) {
        if (auto table = PartitionTable::at_start_of(from_address(flash, address))) return table;
    }
    return std::nullopt;
}

// The application starts a part, because only then does esptool check the chip's revision for it.
std::vector<Image::Part> parts_of(std::string_view flash, const PartitionTable& table) {
    const std::size_t sectors_used = flash.find_last_not_of('\xff') / kSectorSize + 1;
    flash = flash.substr(0, sectors_used * kSectorSize);
    std::vector<std::size_t> cuts{0, table.application.address, flash.size()};
    if (table.settings) cuts.insert(cuts.end(), {table.settings->address, table.settings->end()});
    std::ranges::sort(cuts);
    std::vector<Image::Part> parts;
    for (std::size_t i = 0; cuts[i] < flash.size(); ++i) {
        const bool is_settings = table.settings && table.settings->address == cuts[i];
        if (cuts[i] == cuts[i + 1] || is_settings) continue;
        parts.push_back({cuts[i], std::string(flash.substr(cuts[i], cuts[i + 1] - cuts[i]))});
    }
    return parts;
}

}  // namespace

Image Image::from_bytes(std::string_view bytes, const std::string& name) {
    if (const auto first = Program::at_start_of(bytes); first && !first->elf_sha256.empty()) {
        Image image = described_by(bytes, name);
        image.parts.push_back({0, std::string(bytes)});
        return image;
    }
    const auto boot_loader = boot_loader_in(bytes);
    const auto table = table_in(bytes);
    if (!boot_loader || !table) {
        throw BadInput(fmt::format(
            "'{}' holds no ESP-IDF application. Try a release's .tar, the file of 'idf.py "
            "merge-bin', espbench.bin, or the build folder.",
            name));
    }
    if (!boot_loader->is_whole) refuse_as_damaged(name);
    Image image = described_by(from_address(bytes, table->application.address), name);
    image.parts = parts_of(bytes, *table);
    image.table = table;
    return image;
}

Image Image::from_build_folder(const fs::path& folder) {
    const fs::path manifest = folder / "flasher_args.json";
    const std::string text = read_file(manifest, kLargestPart);
    std::vector<std::pair<std::size_t, fs::path>> files;
    fs::path application;
    try {
        const results::Json plan = results::parse_json(text);
        for (const auto& [address, file] : plan.at("flash_files").items())
            files.emplace_back(std::stoul(address, nullptr, 16), folder / file.get<std::string>());
        application = folder / plan.at("app").at("file").get<std::string>();
    } catch (const std::exception& error) {
        throw BadInput(fmt::format("'{}' is not ESP-IDF's: {}.", manifest.string(), error.what()));
    }
    Image image = described_by(read_file(application, kLargestPart), application.string());
    std::ranges::sort(files);
    for (const auto& [address, file] : files) {
        image.parts.push_back({address, read_file(file, kLargestPart)});
        if (!image.table) image.table = PartitionTable::at_start_of(image.parts.back().bytes);
    }
    if (image.table) return image;
    throw BadInput(fmt::format("'{}' has no partition table. Build it again.", folder.string()));
}

}  // namespace espbench::sdk
