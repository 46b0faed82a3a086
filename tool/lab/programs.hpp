// The servers that the lab runs as child processes.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/os.hpp"

namespace espbench::lab {

// The "usr" folder of a package that set-up has unpacked. It may not exist.
std::filesystem::path unpacked_package(const std::string& name);

// Set-up's copy, which is the version that the tests have run against, or else the system's. With
// neither, an installed tool has set-up unpack one. The first name is also that of Debian's
// package.
std::optional<std::filesystem::path> find_server(const std::vector<std::string>& names);

// Whether the daemon writes `sign` to its log before it ends, or half a minute has passed.
bool await_readiness(const os::Daemon& daemon, const std::filesystem::path& log,
                     std::string_view sign);

bool log_mentions(const std::filesystem::path& log, std::string_view words);

}  // namespace espbench::lab
