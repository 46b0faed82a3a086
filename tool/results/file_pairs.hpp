// Which file of OLD goes with which of NEW, where either is a folder.
#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

namespace espbench::results {

enum class Absent : std::uint8_t { neither, old_file, new_file };

struct FilePair {
    std::filesystem::path old_file;
    std::filesystem::path new_file;
    Absent absent = Absent::neither;  // That one names where a board's file should be.
};

// Two folders pair by file name, as a rack's boards do. A file goes with each of a folder's. Throws
// BadInput if two folders have no name in common.
std::vector<FilePair> pair_files(const std::filesystem::path& old_path,
                                 const std::filesystem::path& new_path);

}  // namespace espbench::results
