#include "firmware/idf.hpp"

#include <fmt/core.h>

#include "core/frame.hpp"
#include "link/source_tree.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/os.hpp"
#include "support/programs.hpp"

namespace espbench::firmware {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::hours kBuildPatience{1};

void run_idf(const fs::path& folder, const std::string& chip, const char* action) {
    const fs::path log = folder / "build.log";
    const ProgramOutput output = run_logged(
        {"idf.py", "-C", (link::source_tree() / "firmware").string(), "-B",
         (folder / "build").string(), "-DIDF_TARGET=" + chip,
         "-DSDKCONFIG=" + (folder / "sdkconfig").generic_string(),
         "-DSDKCONFIG_DEFAULTS=" + (folder / "sdkconfig.defaults").generic_string(), action},
        kBuildPatience, log);
    if (output.succeeded) return;
    throw RunAborted(fmt::format("the firmware does not build: {}. See {}",
                                 output.first_complaint(), log.string()));
}

}  // namespace

void require_idf() {
    if (os::find_program("idf.py")) return;
    throw BadInput(
        "ESP-IDF's idf.py is not on PATH. Install ESP-IDF 5.5 and run '. ~/esp/esp-idf/export.sh' "
        "in this shell (on Windows, open the ESP-IDF prompt), or flash a prebuilt firmware with "
        "--image.");
}

Image build(const Recipe& recipe, const std::string& chip) {
    const std::string settings = settings_for(recipe, chip).text();
    const fs::path folder =
        os::state_folder() / "firmware" /
        fmt::format("{}-{:08x}", chip, crc32(link::source_identity() + settings));
    fs::create_directories(folder);
    const os::FolderLock lock(folder, kBuildPatience);
    fmt::print(stderr, "Building the firmware in {}\n", folder.string());
    if (!fs::exists(folder / "sdkconfig")) {
        write_file(folder / "sdkconfig.defaults", settings);
        run_idf(folder, chip, "reconfigure");
    }
    check_granted(recipe, chip, Sdkconfig::read(folder / "sdkconfig"));
    run_idf(folder, chip, "build");
    return Image::at(folder / "build");
}

}  // namespace espbench::firmware
