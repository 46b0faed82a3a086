#include "sdk/rv32_build.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/frame.hpp"
#include "link/channel.hpp"
#include "sdk/rv32_image.hpp"
#include "sdk/source_tree.hpp"
#include "support/files.hpp"
#include "support/installation.hpp"
#include "support/os.hpp"

namespace espbench::sdk {

namespace fs = std::filesystem;

fs::path rv32_build_folder() {
    link::require_linux_port();
    static const fs::path folder =
        is_checkout(source_tree())
            ? source_tree() / "build-rv32"
            : os::cache_folder() / fmt::format("rv32-{:08x}", crc32(source_identity()));
    return folder;
}

std::vector<std::string> rv32_configure_command() {
    return {"cmake", "-S" + source_tree().string(), "-B" + rv32_build_folder().string(),
            "--preset=rv32"};
}

std::string fragment_of(std::vector<std::string> lines) {
    std::ranges::sort(lines);
    return fmt::format("{}\n", fmt::join(lines, "\n"));
}

std::string variant_name(const std::vector<std::string>& lines) {
    if (lines.empty()) return "stock";
    const std::string fragment = fragment_of(lines);
    if (fragment == fragment_of(tuned_lines())) return "tuned";
    return fmt::format("v{:08x}", crc32(fragment));
}

std::string add_variant(const std::vector<std::string>& lines) {
    std::string name = variant_name(lines);
    const fs::path fragment = rv32_build_folder() / "variants" / name;
    fs::create_directories(fragment.parent_path());
    if (name.starts_with('v') && !fs::exists(fragment)) write_file(fragment, fragment_of(lines));
    return name;
}

}  // namespace espbench::sdk
