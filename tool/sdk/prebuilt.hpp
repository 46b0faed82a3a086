// What `flash --image` names. Both functions throw BadInput.
#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "sdk/hardware.hpp"
#include "sdk/image.hpp"

namespace espbench::sdk {

// One image from a build folder or a .bin, or one for each chip from the archive that
// scripts/pack-images.sh makes.
std::vector<Image> read_images(const std::filesystem::path& path);

// The one for that chip, if the flash is large enough for it.
Image image_for(const Hardware& hardware, std::span<const Image> images);

}  // namespace espbench::sdk
