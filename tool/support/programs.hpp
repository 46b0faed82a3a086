// Running a build tool or a flasher, whose output matters only if it fails.
#pragma once

#include <chrono>
#include <filesystem>
#include <string>
#include <vector>

namespace espbench {

struct ProgramOutput {
    bool succeeded = false;
    std::string text;

    // The first line that reads like an error, from its telling word on.
    [[nodiscard]] std::string first_complaint() const;
};

// The output also stays in `log`.
ProgramOutput run_logged(const std::vector<std::string>& command, std::chrono::seconds patience,
                         const std::filesystem::path& log);

}  // namespace espbench
