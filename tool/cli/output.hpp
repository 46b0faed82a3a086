// What commands do with the files that they are to write.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace espbench::cli {

// Throws BadInput if `output` is one of `inputs`.
void check_spares(const std::string& output, const std::vector<std::filesystem::path>& inputs);

// Throws BadInput unless a fragment can be written there with nothing lost. `flag` named it.
void check_holds_only_a_fragment(const std::string& path, std::string_view flag);

// Whether writing to both would leave one file. An empty name is no file.
bool is_one_file(const std::filesystem::path& one, const std::filesystem::path& other);

// Throws DiskFull if anything that was printed is lost.
void flush_output();

// To standard output if `output` is empty.
void deliver(const std::string& text, const std::string& output);

}  // namespace espbench::cli
