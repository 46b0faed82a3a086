// The ESP-IDF whose environment is loaded, and building the firmware with it.
// Espressif's installer makes idf.py and esptool shell
// functions, which no program can start, so both are found through the variables that it and
// export.sh set.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "sdk/recipe.hpp"

namespace espbench::sdk {

// The Python of IDF_PYTHON_ENV_PATH, which has esptool too.
std::optional<std::filesystem::path> sdk_python();

struct Sdk {
    std::filesystem::path folder;
    std::filesystem::path python;
    Version version{};

    // Throws BadInput, with the fix, if there is none or espbench does not support its version.
    static Sdk loaded();

    // "ESP-IDF 5.5.3"
    [[nodiscard]] std::string name() const;
    // Throws BadInput for a chip that came after this version.
    void require_support_for(const std::string& chip) const;
};

// Each set of settings has a folder in the state folder, so a second build of it is quick. Options
// that Kconfig does not grant are reported on standard error.
Image build(const Sdk& sdk, const Recipe& recipe, const Hardware& hardware);

}  // namespace espbench::sdk
