// The one build folder of espbench's code for rv32, and the variants of settings in it.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace espbench::sdk {

// It may not exist yet. Hold its os::FolderLock while CMake runs there.
std::filesystem::path rv32_build_folder();
std::vector<std::string> rv32_configure_command();

// The text of these lines of an sdkconfig, whatever their order.
std::string fragment_of(std::vector<std::string> lines);

// Settings are named after their content, so that any later wish for the same finds them built.
std::string variant_name(const std::vector<std::string>& lines);
// Returns that name, which the build knows once it has been configured again.
std::string add_variant(const std::vector<std::string>& lines);

}  // namespace espbench::sdk
