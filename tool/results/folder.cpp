#include "results/folder.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "support/errors.hpp"

namespace espbench::results {

namespace fs = std::filesystem;

std::vector<fs::path> files_at(const fs::path& path) {
    std::error_code error;
    if (!fs::is_directory(path, error)) return {path};
    std::vector<fs::path> files;
    for (const fs::directory_entry& entry : fs::directory_iterator(path, error)) {
        // A copy from macOS can bring hidden files with the same ending.
        const bool is_hidden = entry.path().filename().string().starts_with('.');
        if (entry.path().extension() == ".json" && !is_hidden) files.push_back(entry.path());
    }
    if (error) throw BadInput(fmt::format("cannot read '{}': {}.", path.string(), error.message()));
    if (files.empty())
        throw BadInput(fmt::format("the folder '{}' has no .json file.", path.string()));
    std::ranges::sort(files);
    return files;
}

}  // namespace espbench::results
