// What the builds of rv32 images and of firmware share.
#pragma once

#include <chrono>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>

namespace espbench::sdk {

inline constexpr std::chrono::hours kBuildPatience{1};

// The message is the compiler's first complaint, and where its whole output is.
class BuildFailed : public std::runtime_error {
public:
    using runtime_error::runtime_error;
};

// The project's sources. Throws BadInput if they are gone.
std::filesystem::path source_tree();

// What a build folder is to be named after, since it can serve only one set of sources.
std::string source_identity();

// Returns what the program printed. `product` is for BuildFailed's message: "the firmware".
std::string run_build_step(std::string_view product, const std::vector<std::string>& command,
                           const std::filesystem::path& log);

}  // namespace espbench::sdk
