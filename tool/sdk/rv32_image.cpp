#include "sdk/rv32_image.hpp"

#include <algorithm>
#include <array>
#include <sstream>

#include <fmt/format.h>

#include "core/frame.hpp"
#include "link/channel.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/installation.hpp"
#include "support/os.hpp"

namespace espbench::sdk {
namespace {

namespace fs = std::filesystem;

struct Tool {
    const char* program;
    const char* package;
};

constexpr auto kTools = std::to_array<Tool>({{"riscv64-unknown-elf-g++", "gcc-riscv64-unknown-elf"},
                                             {"qemu-system-riscv32", "qemu-system-misc"},
                                             {"cmake", "cmake"},
                                             {"ninja", "ninja-build"}});

fs::path rv32_build_folder() {
    link::require_linux_port();
    static const fs::path folder =
        is_checkout(source_tree())
            ? source_tree() / "build-rv32"
            : os::cache_folder() / fmt::format("rv32-{:08x}", crc32(source_identity()));
    return folder;
}

std::string run_step(const std::vector<std::string>& command, const std::string& name) {
    return run_build_step("the rv32 image", command, rv32_build_folder() / (name + ".log"));
}

// Named after their content, so that any later wish for the same settings finds them built.
std::string settings_named_for(std::vector<std::string> lines) {
    if (lines.empty()) return "stock";
    std::ranges::sort(lines);
    const std::string fragment = fmt::format("{}\n", fmt::join(lines, "\n"));
    std::string name = fmt::format("v{:08x}", crc32(fragment));
    const fs::path file = rv32_build_folder() / "variants" / name;
    fs::create_directories(file.parent_path());
    if (!fs::exists(file)) write_file(file, fragment);
    return name;
}

}  // namespace

void require_rv32_tools() {
    link::require_linux_port();
    const std::string setup = (source_tree() / "scripts/setup.sh").string();
    const int status = os::run({setup, "rv32"}, kBuildPatience);
    for (const auto& [program, package] : kTools) {
        if (os::find_program(program)) continue;
        throw BadInput(fmt::format("the rv32 target needs {}. Install Debian's package {}.",
                                   program, package));
    }
    if (status != 0) throw BadInput(fmt::format("'{} rv32' failed: see above.", setup));
}

Rv32Image Rv32Image::of_profile(const std::string& profile) {
    return Rv32Image(profile, ESPBENCH_RV32_LIBRARIES);
}

Rv32Image Rv32Image::with_options(std::vector<std::string> lines) {
    return Rv32Image(settings_named_for(std::move(lines)));
}

Rv32Image Rv32Image::profiling(std::vector<std::string> lines) {
    return Rv32Image(settings_named_for(std::move(lines)), "-profiling");
}

Rv32Image::Rv32Image(const std::string& settings, std::string_view suffix)
    : settings_(settings), name_(settings + std::string(suffix)) {
    require_rv32_tools();
    if (!fs::exists(file()))
        fmt::print(stderr, "Building an rv32 image in {}\n", rv32_build_folder().string());
    fs::create_directories(rv32_build_folder());
    const os::FolderLock lock(rv32_build_folder(), kBuildPatience);
    // The build would find a new variant by itself, but only after it had looked for the target.
    const std::string folder = rv32_build_folder().string();
    if (!fs::exists(file()))
        run_step({"cmake", "-S", source_tree().string(), "-B", folder, "--preset", "rv32"}, name_);
    run_step({"cmake", "--build", folder, "--target", name_, settings_ + "-client"}, name_);
}

fs::path Rv32Image::file() const {
    return rv32_build_folder() / "bin" / (name_ + ".elf");
}

Footprint Rv32Image::footprint() const {
    const fs::path client = file().replace_filename(settings_ + "-client.elf");
    const std::string table =
        run_step({"riscv64-unknown-elf-size", client.string()}, name_ + "-size");
    std::istringstream figures(table.substr(table.find('\n')));
    std::uint64_t text = 0;
    std::uint64_t data = 0;
    std::uint64_t bss = 0;
    if (!(figures >> text >> data >> bss)) throw BuildFailed("cannot read the image's size");
    return {.flash = text + data, .static_ram = data + bss};
}

}  // namespace espbench::sdk
