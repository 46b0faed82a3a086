// A folder of result files.
#pragma once

#include <filesystem>
#include <vector>

namespace espbench::results {

// `path` itself, or a folder's .json files in order of name. Throws BadInput if it has none.
std::vector<std::filesystem::path> files_at(const std::filesystem::path& path);

}  // namespace espbench::results
