#include "lab/programs.hpp"

#include <chrono>
#include <mutex>
#include <thread>

#include <fmt/core.h>

#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/installation.hpp"

namespace espbench::lab {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

constexpr auto kUnpackPatience = 3min;

// In a checkout `make build` has done this. A package cannot depend on the servers, because
// installing them would start them.
void unpack_servers() {
    if (is_checkout(project_folder())) return;
    try {
        fs::create_directories(deps_folder());
        const os::FolderLock lock(deps_folder(), kUnpackPatience);
        os::run({(project_folder() / "scripts/setup.sh").string(), "servers"}, kUnpackPatience);
    } catch (const std::runtime_error& error) {
        if (os::interrupted()) throw;
        fmt::print(stderr, "espbench: {}\n", error.what());
    }
}

}  // namespace

fs::path unpacked_package(const std::string& name) {
    return deps_folder() / name / "usr";
}

std::optional<fs::path> find_server(const std::vector<std::string>& names) {
    const fs::path unpacked = unpacked_package(names[0]) / "sbin" / names[0];
    if (fs::exists(unpacked)) return unpacked;
    for (const std::string& name : names) {
        if (auto program = os::find_program(name)) return program;
    }
    static std::once_flag tried;
    std::call_once(tried, unpack_servers);
    return fs::exists(unpacked) ? std::optional(unpacked) : std::nullopt;
}

bool await_readiness(const os::Daemon& daemon, const fs::path& log, std::string_view sign) {
    const auto deadline = std::chrono::steady_clock::now() + 30s;
    while (daemon.is_running() && std::chrono::steady_clock::now() < deadline) {
        if (log_mentions(log, sign)) return true;
        if (os::interrupted()) throw RunAborted("interrupted");
        std::this_thread::sleep_for(10ms);
    }
    return false;
}

bool log_mentions(const fs::path& log, std::string_view words) {
    constexpr std::uintmax_t kMaxLogSize = 1U << 20U;
    return read_file(log, kMaxLogSize).find(words) != std::string::npos;
}

}  // namespace espbench::lab
