#include "sdk/prebuilt.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/tar.hpp"

namespace espbench::sdk {
namespace {

constexpr std::uintmax_t kLargestArchive = 64U << 20U;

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
        Image image = Image::from_bytes(file.content, fmt::format("{}: {}", name, file.name));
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

std::vector<Image> read_images(const std::filesystem::path& path) {
    if (std::filesystem::is_directory(path)) return {Image::from_build_folder(path)};
    const std::string content = read_file(path, kLargestArchive);
    if (is_compressed(content)) {
        throw BadInput(fmt::format(
            "'{}' is compressed. Unpack it, and name the .tar or .bin in it.", path.string()));
    }
    if (is_tar(content)) return images_in_archive(content, path.string());
    return {Image::from_bytes(content, path.string())};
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
