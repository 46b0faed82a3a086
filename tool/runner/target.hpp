#pragma once

#include <memory>
#include <string>

#include "link/channel.hpp"

namespace espbench::cli {

struct TargetOptions {
    std::string target = "host";
    std::string port;  // Takes the place of `target`.
    unsigned baud_rate = 115200;
    std::string profile = "stock";  // Which rv32 image to build.
    std::string program{};          // The user's own device program, in place of espbench's.
};

// Builds the target first, where that is the tool's job.
std::unique_ptr<link::Channel> open_target(const TargetOptions& options);

}  // namespace espbench::cli
