// Building the firmware with the user's ESP-IDF.
#pragma once

#include <string>

#include "firmware/image.hpp"
#include "firmware/recipe.hpp"

namespace espbench::firmware {

// Throws BadInput, with the fix, unless ESP-IDF's environment is loaded.
void require_idf();

// Each set of settings has a folder in the state folder, so a second build of it is quick.
Image build(const Recipe& recipe, const std::string& chip);

}  // namespace espbench::firmware
