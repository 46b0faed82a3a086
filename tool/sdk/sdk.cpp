#include "sdk/sdk.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/text.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/os.hpp"

namespace espbench::sdk {
namespace {

namespace fs = std::filesystem;

// As in cmake/idf-versions.cmake. The tool refuses the others before it touches the board.
constexpr auto kSupportedSdks = std::to_array<std::array<unsigned, 2>>({{5, 4}, {5, 5}, {6, 0}});

// From lines such as "set(IDF_VERSION_MAJOR 5)".
std::array<unsigned, 3> version_in(const fs::path& file) {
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
    if (std::ranges::count(kSupportedSdks, std::array{sdk.version[0], sdk.version[1]}) != 0)
        return sdk;
    throw BadInput(fmt::format("the firmware needs ESP-IDF 5.4, 5.5 or 6.0, and this is {}.",
                               fmt::join(sdk.version, ".")));
}

std::string Sdk::name() const {
    return fmt::format("ESP-IDF {}", fmt::join(version, "."));
}

// Earlier versions list these two as a preview.
void Sdk::require_support_for(const std::string& chip) const {
    if ((chip == "esp32c5" || chip == "esp32c61") && version < std::array{5U, 5U, 1U})
        throw BadInput(
            fmt::format("{} does not support the {}. Use 5.5.1 or later.", name(), chip));
}

}  // namespace espbench::sdk
