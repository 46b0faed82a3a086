#pragma once

#include <memory>
#include <string>

#include "link/channel.hpp"

namespace espbench::cli {

struct TargetOptions {
    std::string target = "host";
    std::string port;  // Takes the place of `target`.
    unsigned baud_rate = 115200;
};

inline std::unique_ptr<link::Channel> open_target(const TargetOptions& options) {
    if (options.port.empty()) return link::start_host_device();
    return link::open_port(options.port, options.baud_rate);
}

}  // namespace espbench::cli
