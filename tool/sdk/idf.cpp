#include "sdk/idf.hpp"

#include <fmt/core.h>

#include "core/frame.hpp"
#include "sdk/denied_options.hpp"
#include "sdk/source_tree.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/os.hpp"
#include "support/programs.hpp"
#include "support/strings.hpp"

namespace espbench::sdk {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::hours kBuildPatience{1};

void run_idf(const Sdk& sdk, const fs::path& folder, const std::string& chip, const char* action) {
    const fs::path log = folder / "build.log";
    const ProgramOutput output = run_logged(
        {sdk.python.string(), (sdk.folder / "tools" / "idf.py").string(), "-C",
         (source_tree() / "firmware").string(), "-B", (folder / "build").string(),
         "-DIDF_TARGET=" + chip, "-DSDKCONFIG=" + (folder / "sdkconfig").generic_string(),
         "-DSDKCONFIG_DEFAULTS=" + (folder / "sdkconfig.defaults").generic_string(), action},
        kBuildPatience, log);
    if (output.succeeded) return;
    throw RunAborted(fmt::format("the firmware does not build: {}. See {}",
                                 output.first_complaint(), log.string()));
}

// A whole sdkconfig can be denied hundreds of options, of components that the firmware lacks.
void report_denied(const std::vector<DeniedOption>& denied, const fs::path& list) {
    constexpr std::size_t kMostShown = 10;
    std::string lines;
    for (std::size_t i = 0; i < denied.size(); ++i) {
        const std::string line =
            printable(fmt::format("CONFIG_{}={} is not granted: {}.", denied[i].option,
                                  denied[i].value, denied[i].reason));
        if (i < kMostShown) fmt::print(stderr, "espbench: {}\n", line);
        lines += line + '\n';
    }
    if (denied.size() <= kMostShown) return;
    write_file(list, lines);
    fmt::print(stderr, "espbench: {} more are not granted. See {}\n", denied.size() - kMostShown,
               list.string());
}

}  // namespace

Image build(const Sdk& sdk, const Recipe& recipe, const Hardware& hardware) {
    const std::string& chip = hardware.chip;
    sdk.require_support_for(chip);
    const Request request = request_for(recipe, hardware);
    const std::string settings = request.settings.text();
    // idf.py refuses a build folder that another ESP-IDF or Python has configured.
    const std::string identity =
        source_identity() + sdk.name() + sdk.folder.string() + sdk.python.string() + settings;
    const fs::path folder =
        os::state_folder() / "firmware" / fmt::format("{}-{:08x}", chip, crc32(identity));
    fs::create_directories(folder);
    const os::FolderLock lock(folder, kBuildPatience);
    fmt::print(stderr, "Building the firmware with {} in {}\n", sdk.name(), folder.string());
    const fs::path menus = folder / "build/config/kconfig_menus.json";
    if (!fs::exists(folder / "sdkconfig") || !fs::exists(menus)) {
        write_file(folder / "sdkconfig.defaults", settings);
        run_idf(sdk, folder, chip, "reconfigure");
    }
    const Sdkconfig configured = Sdkconfig::read(folder / "sdkconfig");
    check_granted(recipe, chip, configured);
    report_denied(denied_options(request, configured, read_kconfig(menus)),
                  folder / "not-granted.txt");
    run_idf(sdk, folder, chip, "build");
    return Image::from_build_folder(folder / "build");
}

}  // namespace espbench::sdk
