// The project's sources, from which the tool builds rv32 images and firmware. Each function throws
// BadInput if they are gone.
#pragma once

#include <filesystem>
#include <string>

namespace espbench::sdk {

std::filesystem::path source_tree();

// What a build folder is to be named after, since it can serve only one set of sources.
std::string source_identity();

// build-rv32 in a checkout, or else under the cache folder. It may not exist yet.
std::filesystem::path rv32_build_folder();

}  // namespace espbench::sdk
