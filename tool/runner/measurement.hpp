// One run of one device, as `run` and `sweep` do it.
#pragma once

#include <filesystem>
#include <string>

#include "cli/commands.hpp"
#include "runner/output_file.hpp"

namespace espbench::cli {

struct Measured {
    results::ResultFile file;
    std::string problem{};  // Why the run ended early or is not saved, and where its rows are.
    std::string soak{};     // A soak's own table.

    [[nodiscard]] bool has_failure() const;
};

// Saves to `output` as it goes. `name` tells this device's progress from others'. Bad input
// throws before `output` is touched.
Measured measure(link::Device& device, Preparation& preparation, const RunOptions& options,
                 OutputFile& output, const std::string& name = "");

// The folder for several result files: `named`, or else that one in the state folder.
std::filesystem::path prepare_folder(const std::string& named, const char* usual);

// With whatever is unsafe in a file's name turned into '-'.
std::string as_file_name(std::string_view text);

}  // namespace espbench::cli
