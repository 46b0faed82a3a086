// ESP-IDF as Espressif's installer leaves it, with nothing on PATH, played by tests/stand_in. Its
// esptool reaches a C3 with 2 MB of empty flash.
#pragma once

#include <filesystem>
#include <string>

#include "support/made_up_firmware.hpp"
#include "support/process.hpp"

namespace espbench::test {

class StandInSdk {
public:
    // What it builds has the id `build`.
    StandInSdk(std::filesystem::path folder, const std::string& build)
        : folder_(std::move(folder)) {
        write_bytes(folder_ / "idf/tools/idf.py", "");
        set_version("5", "5", "3");
        std::filesystem::create_directories(folder_ / "python/bin");
        // Not from this process, whose children could inherit the open file, which then cannot run.
        run({"cp", built("stand-in"), folder_ / "python/bin/python"});
        write_bytes(folder_ / "flash.bin", std::string(2U << 20U, '\xff'));
        set_build(build);
    }

    void set_version(const std::string& major, const std::string& minor,
                     const std::string& patch) const {
        write_bytes(folder_ / "idf/tools/cmake/version.cmake",
                    "set(IDF_VERSION_MAJOR " + major + ")\nset(IDF_VERSION_MINOR " + minor +
                        ")\nset(IDF_VERSION_PATCH " + patch + ")\n");
    }

    void set_build(const std::string& build) const {
        MadeUpFirmware{.build = build}.write_build_folder(folder_ / "2mb");
        // Long enough to cover the place where 2 MB of flash have their settings.
        MadeUpFirmware{.build = build, .flash_mb = 4, .code_size = 0x200000}.write_build_folder(
            folder_ / "4mb");
        write_bytes(folder_ / "merged.bin", MadeUpFirmware{.build = build}.merged());
    }

    // For `env`.
    [[nodiscard]] Command environment() const {
        return {"STAND_IN_FOLDER=" + folder_.string(), "IDF_PATH=" + (folder_ / "idf").string(),
                "IDF_PYTHON_ENV_PATH=" + (folder_ / "python").string()};
    }

private:
    std::filesystem::path folder_;
};

}  // namespace espbench::test
