// Result files on disk. Failures throw BadInput.
#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "results/model.hpp"

namespace espbench::results {

inline constexpr std::uintmax_t kLargestFile = 64U << 20U;

ResultFile load(const std::filesystem::path& path);
void save(const ResultFile& file, const std::filesystem::path& path);

// Where a run goes when no file is named.
std::filesystem::path last_run_path();

// `path` itself, or a folder's .json files in order of name. Throws BadInput if it has none.
std::vector<std::filesystem::path> files_at(const std::filesystem::path& path);

}  // namespace espbench::results
