#include "sdk/rv32_image.hpp"

#include <sstream>

#include <fmt/format.h>

#include "core/frame.hpp"
#include "core/text.hpp"
#include "sdk/prerequisites.hpp"
#include "sdk/rv32_build.hpp"
#include "sdk/sdkconfig.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/installation.hpp"
#include "support/os.hpp"

namespace espbench::embedded {
extern const std::string_view kRv32Libraries;  // The optional ones, with hyphens between them.
}

namespace espbench::sdk {
namespace {

namespace fs = std::filesystem;

std::string run_step(const std::vector<std::string>& command, const std::string& name) {
    return run_build_step("the rv32 image", command, rv32_build_folder() / (name + ".log"));
}

// Returns the folder of the images.
fs::path build_targets(const std::string& first, const std::string& second) {
    const fs::path folder = rv32_build_folder();
    const bool is_new = !fs::exists(folder / "bin" / (first + ".elf"));
    if (is_new) fmt::print(stderr, "Building an rv32 image in {}\n", folder.string());
    fs::create_directories(folder);
    const os::FolderLock lock(folder, kBuildPatience);
    // The build would find a new variant by itself, but only after it had looked for the target.
    if (is_new) run_step(rv32_configure_command(), first);
    run_step({"cmake", "--build", folder.string(), "--target", first, second}, first);
    return folder / "bin";
}

std::string name_for(const TrialBuild& build) {
    if (build.tuning.empty()) return "trial" + build.level;
    return fmt::format("trial-v{:08x}", crc32(fragment_of(build.tuning) + build.level));
}

fs::path build_trial(const TrialBuild& build) {
    require_rv32_compiler();
    const std::string name = name_for(build);
    const fs::path fragment = rv32_build_folder() / "trials" / name.substr(name.find('-') + 1);
    if (!build.tuning.empty() && !fs::exists(fragment)) {
        std::vector<std::string> lines = build.tuning;
        if (build.level == "-Os") lines.emplace_back("CONFIG_COMPILER_OPTIMIZATION_SIZE=y");
        if (build.level == "-O2") lines.emplace_back("CONFIG_COMPILER_OPTIMIZATION_PERF=y");
        fs::create_directories(fragment.parent_path());
        write_file(fragment, fragment_of(lines));
    }
    return build_targets(name, name + "-tables");
}

std::string file_name_of(const TrialBuild& build) {
    return name_for(build) + (build.has_tables ? "-tables.elf" : ".elf");
}

}  // namespace

fs::path trial_image(const TrialBuild& build) {
    const std::string name = file_name_of(build);
    if (fs::exists(images_folder() / name)) return images_folder() / name;
    if (!ESPBENCH_HAS_LINUX_PORT)
        throw BuildFailed("espbench has no image with these options, and builds one only on Linux");
    // `make build` keeps those with no tuning up to date.
    const fs::path built = rv32_build_folder() / "bin" / name;
    return build.tuning.empty() && fs::exists(built) ? built : build_trial(build) / name;
}

void pack_image(const TrialBuild& build, const fs::path& folder) {
    fs::copy_file(build_trial(build) / file_name_of(build), folder / file_name_of(build));
}

std::vector<std::string> tuned_lines() {
    const Sdkconfig tuned = Sdkconfig::read(source_tree() / "firmware/sdkconfig.tuned");
    std::vector<std::string> lines;
    for (const auto& [option, value] : tuned.settings())
        lines.push_back(fmt::format("CONFIG_{}={}", option, value));
    return lines;
}

fs::path image_with(const std::vector<std::string>& lines) {
    fs::path packaged = images_folder() / (variant_name(lines) + ".elf");
    if (fs::exists(packaged)) return packaged;
    if (ESPBENCH_HAS_LINUX_PORT) return Rv32Image::with_options(lines).file();
    throw BadInput(fmt::format(
        "espbench has no image with {}, and can build one only on Linux. Try 'estimate', or run "
        "it in WSL.",
        fmt::join(lines, ", ")));
}

void pack_image(const std::vector<std::string>& lines, const fs::path& folder) {
    const std::string name = variant_name(lines);
    run_step({"riscv64-unknown-elf-strip", "--strip-debug", "-o",
              (folder / (name + ".elf")).string(), Rv32Image::with_options(lines).file().string()},
             name + "-strip");
}

Rv32Image Rv32Image::of_profile(const std::string& profile) {
    const std::string libraries(trim(embedded::kRv32Libraries));
    if (libraries.empty()) return Rv32Image(profile);
    const fs::path choice = rv32_build_folder() / "choices" / libraries;
    fs::create_directories(choice.parent_path());
    if (!fs::exists(choice)) write_file(choice, "");
    return Rv32Image(profile, '-' + libraries);
}

Rv32Image Rv32Image::with_options(const std::vector<std::string>& lines) {
    return Rv32Image(add_variant(lines));
}

Rv32Image::Rv32Image(const std::string& settings, std::string_view suffix)
    : settings_(settings), name_(settings + std::string(suffix)) {
    require_rv32_compiler();
    build_targets(name_, settings_ + "-client");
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
