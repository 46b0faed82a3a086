// Which file, and which row, of one side of a comparison is which of the other.
#pragma once

#include <cstdint>
#include <filesystem>
#include <utility>
#include <vector>

#include "results/model.hpp"

namespace espbench::results {

// OLD's rows in order, then those that only NEW has. A row with no partner has a null beside it.
// Partners share their id, variant and provider. A provider that only one run has is also paired
// with one that only the other has, so that two libraries can be compared.
std::vector<std::pair<const Row*, const Row*>> pair_rows(const ResultFile& old_file,
                                                         const ResultFile& new_file);

enum class Absent : std::uint8_t { neither, old_file, new_file };

struct FilePair {
    std::filesystem::path old_file;
    std::filesystem::path new_file;
    Absent absent = Absent::neither;  // That one names where a board's file should be.
};

// Which file of OLD goes with which of NEW. Two folders pair by file name, as a rack's boards do. A
// file goes with each of a folder's. Throws BadInput if two folders have no name in common.
std::vector<FilePair> pair_files(const std::filesystem::path& old_path,
                                 const std::filesystem::path& new_path);

}  // namespace espbench::results
