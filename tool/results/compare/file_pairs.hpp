// Which file of OLD goes with which of NEW, where either is a folder.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

namespace espbench::results {

// One side is empty for a file that only the other folder has.
struct FilePair {
    std::optional<std::filesystem::path> old_file;
    std::optional<std::filesystem::path> new_file;
};

// Two folders pair by file name, as a rack's boards do. A file goes with each of a folder's. Throws
// BadInput if two folders have no name in common.
std::vector<FilePair> pair_files(const std::filesystem::path& old_path,
                                 const std::filesystem::path& new_path);

}  // namespace espbench::results
