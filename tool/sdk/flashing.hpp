// Putting an image on a board without losing the settings that are stored there.
#pragma once

#include "sdk/esptool.hpp"
#include "sdk/image.hpp"

namespace espbench::sdk {

// If the image's partition table has the settings elsewhere than the board's, they are moved. It
// ends with a restart. What it refuses, with BadInput, it refuses before anything is written.
void write_image(const Esptool& esptool, const Image& image);

}  // namespace espbench::sdk
