// What the commands that read result files do with -o.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace espbench::cli {

// Throws BadInput if `output` is one of `inputs`.
void check_spares(const std::string& output, const std::vector<std::filesystem::path>& inputs);

// To standard output if `output` is empty.
void deliver(const std::string& text, const std::string& output);

}  // namespace espbench::cli
