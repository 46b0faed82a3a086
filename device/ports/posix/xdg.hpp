// espbench's folders under the XDG Base Directory Specification, for the Linux port and the tool.
#pragma once

#include <cstdlib>
#include <filesystem>

namespace espbench::xdg {

// NOLINTBEGIN(concurrency-mt-unsafe): nothing changes the environment.
inline std::filesystem::path folder(const char* variable, const char* under_home) {
    const char* chosen = std::getenv(variable);
    if (chosen != nullptr && *chosen == '/') return std::filesystem::path(chosen) / "espbench";
    const char* home = std::getenv("HOME");
    return std::filesystem::path(home != nullptr ? home : ".") / under_home / "espbench";
}
// NOLINTEND(concurrency-mt-unsafe)

inline std::filesystem::path state_folder() {
    return folder("XDG_STATE_HOME", ".local/state");
}

inline std::filesystem::path cache_folder() {
    return folder("XDG_CACHE_HOME", ".cache");
}

}  // namespace espbench::xdg
