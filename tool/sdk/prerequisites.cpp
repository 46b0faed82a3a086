#include "sdk/prerequisites.hpp"

#include <initializer_list>

#include <fmt/core.h>

#include "link/channel.hpp"
#include "sdk/source_tree.hpp"
#include "support/errors.hpp"
#include "support/os.hpp"

namespace espbench::sdk {
namespace {

struct Tool {
    const char* program;
    const char* package;
};

constexpr Tool kCMake{"cmake", "cmake"};
constexpr Tool kNinja{"ninja", "ninja-build"};

// `job` is one of set-up's.
void require_tools(const char* user, const char* job, std::initializer_list<Tool> tools) {
    link::require_linux_port();
    const std::string setup = (source_tree() / "scripts/setup.sh").string();
    const int status = os::run({setup, job}, kBuildPatience);
    for (const auto& [program, package] : tools) {
        if (os::find_program(program)) continue;
        throw BadInput(
            fmt::format("{} needs {}. Install Debian's package {}.", user, program, package));
    }
    if (status != 0) throw BadInput(fmt::format("'{} {}' failed: see above.", setup, job));
}

}  // namespace

void require_host_compiler() {
    require_tools("building your cases", "host-compiler", {{"c++", "g++"}, kCMake, kNinja});
}

void require_rv32_compiler() {
    require_tools("the rv32 target", "rv32-compiler",
                  {{"riscv64-unknown-elf-g++", "gcc-riscv64-unknown-elf"}, kCMake, kNinja});
}

void require_qemu() {
    require_tools("the rv32 target", "qemu", {{"qemu-system-riscv32", "qemu-system-misc"}});
}

}  // namespace espbench::sdk
