// Building the firmware with the user's ESP-IDF.
#pragma once

#include "sdk/image.hpp"
#include "sdk/recipe.hpp"
#include "sdk/sdk.hpp"

namespace espbench::sdk {

// Each set of settings has a folder in the state folder, so a second build of it is quick. Options
// that Kconfig does not grant are reported on standard error.
Image build(const Sdk& sdk, const Recipe& recipe, const Hardware& hardware);

}  // namespace espbench::sdk
