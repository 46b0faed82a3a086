#include "sdk/sdk.hpp"

#include <fmt/format.h>

#include "core/frame.hpp"
#include "sdk/denied_options.hpp"
#include "sdk/source_tree.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/os.hpp"
#include "support/strings.hpp"

namespace espbench::sdk {
namespace {

namespace fs = std::filesystem;

// From lines such as "set(IDF_VERSION_MAJOR 5)".
Version version_in(const fs::path& file) {
    const std::string text = read_file(file, 1U << 16U);
    const auto part = [&](const std::string& name) {
        const std::string start = "set(IDF_VERSION_" + name;
        std::string_view rest = text;
        rest.remove_prefix(std::min(text.find(start), text.size()));
        take_until(rest, ' ');
        if (const auto number = parse_number<unsigned>(trim(take_until(rest, ')')))) return *number;
        throw BadInput(fmt::format("'{}' names no version of ESP-IDF.", file.string()));
    };
    return {part("MAJOR"), part("MINOR"), part("PATCH")};
}

void run_idf(const Sdk& sdk, const fs::path& folder, const std::string& chip, const char* action) {
    run_build_step(
        "the firmware",
        {sdk.python.string(), (sdk.folder / "tools" / "idf.py").string(), "-C",
         (source_tree() / "firmware").string(), "-B", (folder / "build").string(),
         "-DIDF_TARGET=" + chip, "-DSDKCONFIG=" + (folder / "sdkconfig").generic_string(),
         "-DSDKCONFIG_DEFAULTS=" + (folder / "sdkconfig.defaults").generic_string(), action},
        folder / "build.log");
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

std::optional<fs::path> sdk_python() {
    const fs::path environment = os::environment("IDF_PYTHON_ENV_PATH");
    if (environment.empty()) return std::nullopt;
    fs::path python = environment / (os::kIsWindows ? "Scripts\\python.exe" : "bin/python");
    if (!fs::exists(python)) return std::nullopt;
    return python;
}

Sdk Sdk::loaded() {
    const fs::path folder = os::environment("IDF_PATH");
    const auto python = sdk_python();
    const bool has_sources = !folder.empty() && fs::exists(folder / "tools/idf.py");
    if (!has_sources || !python) {
        throw BadInput(fmt::format(
            "ESP-IDF is not loaded in this shell: {}. Source its export.sh or the installer's "
            "activate_idf script (on Windows, open the ESP-IDF prompt), or flash a prebuilt "
            "firmware with --image.",
            has_sources ? "IDF_PYTHON_ENV_PATH leads to no Python"
                        : "IDF_PATH leads to no idf.py"));
    }
    Sdk sdk{folder, *python, version_in(folder / "tools/cmake/version.cmake")};
    std::vector<std::string> series;
    for (const Version& known : firmware_versions()) {
        if (is_same_series(known, sdk.version)) return sdk;
        series.push_back(series_name(known));
    }
    throw BadInput(fmt::format("the firmware needs ESP-IDF {}, and this is {}.",
                               listed(series, "or"), version_name(sdk.version)));
}

std::string Sdk::name() const {
    return fmt::format("ESP-IDF {}", version_name(version));
}

void Sdk::require_support_for(const std::string& chip) const {
    if (const results::Chip* known = results::chip_if_known(chip)) require_support(version, *known);
}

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
    report_denied(denied_options(request, configured, menus), folder / "not-granted.txt");
    run_idf(sdk, folder, chip, "build");
    return read_images(folder / "build").front();
}

}  // namespace espbench::sdk
