// Building the firmware with the user's ESP-IDF.
#pragma once

#include "firmware/image.hpp"
#include "firmware/recipe.hpp"
#include "firmware/sdk.hpp"

namespace espbench::firmware {

// Each set of settings has a folder in the state folder, so a second build of it is quick. Options
// that Kconfig does not grant are reported on standard error.
Image build(const Sdk& sdk, const Recipe& recipe, const Hardware& hardware);

}  // namespace espbench::firmware
