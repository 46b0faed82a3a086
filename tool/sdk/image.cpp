#include "sdk/image.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "results/chips.hpp"
#include "results/json.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/tar.hpp"

namespace espbench::sdk {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t kLargestPart = 32U << 20U;
constexpr std::uintmax_t kLargestArchive = 64U << 20U;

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

// An application's .bin, or the file of `idf.py merge-bin`, whose padding over the stored settings
// is left out. `name` is for messages.
Image image_in(std::string_view bytes, const std::string& name) {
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

Image image_built_in(const fs::path& folder) {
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

// By gzip, zip or xz.
bool is_compressed(std::string_view content) {
    return content.starts_with("\x1f\x8b") || content.starts_with("PK\x03\x04") ||
           content.starts_with(
               "\375"
               "7zXZ");
}

// An image says itself what chip it is for, so its file's name does not matter.
std::vector<Image> images_in_archive(std::string_view archive, const std::string& name) {
    std::vector<Image> images;
    for (const TarFile& file : files_in_tar(archive, name)) {
        if (!file.name.ends_with(".bin")) continue;
        Image image = image_in(file.content, fmt::format("{}: {}", name, file.name));
        if (std::ranges::count(images, image.chip, &Image::chip) != 0) {
            throw BadInput(fmt::format(
                "'{}' has several images for the {}. Unpack it, and name one.", name, image.chip));
        }
        images.push_back(std::move(image));
    }
    if (!images.empty()) return images;
    throw BadInput(fmt::format(
        "'{}' holds no firmware. A release's is called espbench-firmware-idf5.5.tar, or the like.",
        name));
}

}  // namespace

std::vector<Image> read_images(const fs::path& path) {
    if (fs::is_directory(path)) return {image_built_in(path)};
    const std::string content = read_file(path, kLargestArchive);
    if (is_compressed(content)) {
        throw BadInput(fmt::format(
            "'{}' is compressed. Unpack it, and name the .tar or .bin in it.", path.string()));
    }
    if (is_tar(content)) return images_in_archive(content, path.string());
    return {image_in(content, path.string())};
}

Image image_for(const Hardware& hardware, std::span<const Image> images) {
    const auto image = std::ranges::find(images, hardware.chip, &Image::chip);
    if (image == images.end()) {
        throw BadInput(fmt::format("the board is an {}, and this firmware is only for: {}.",
                                   hardware.chip,
                                   fmt::join(images | std::views::transform(&Image::chip), ", ")));
    }
    if (hardware.flash_mb && *hardware.flash_mb < image->flash_mb) {
        throw BadInput(fmt::format("this firmware needs {} MB of flash, and the board has {} MB.",
                                   image->flash_mb, *hardware.flash_mb));
    }
    return *image;
}

}  // namespace espbench::sdk
