// Building a user's own cases, from a folder with a CMake project (docs/own-cases.md).
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace espbench::sdk {

// Whether --program names something to build, and not to run as it is.
bool is_project(const std::filesystem::path& program);

// Each returns the project's one program, which is kept in the cache folder. If the fault is the
// project's, it prints what CMake or the compiler said, and throws BadInput.
std::filesystem::path build_for_host(const std::filesystem::path& project);
// `lines` are as for Rv32Image::with_options().
std::filesystem::path build_for_rv32(const std::filesystem::path& project,
                                     const std::vector<std::string>& lines);

}  // namespace espbench::sdk
