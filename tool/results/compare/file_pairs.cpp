#include "results/compare/file_pairs.hpp"

#include <map>

#include "results/folder.hpp"
#include "support/errors.hpp"

namespace espbench::results {

namespace fs = std::filesystem;

std::vector<FilePair> pair_files(const fs::path& old_path, const fs::path& new_path) {
    const std::vector<fs::path> old_files = files_at(old_path);
    const std::vector<fs::path> new_files = files_at(new_path);
    std::vector<FilePair> pairs;
    if (old_files.front() == old_path || new_files.front() == new_path) {
        for (const fs::path& before : old_files) {
            for (const fs::path& after : new_files) pairs.push_back({before, after});
        }
        return pairs;
    }
    std::map<fs::path, FilePair> by_name;
    for (const fs::path& file : old_files) by_name[file.filename()].old_file = file;
    for (const fs::path& file : new_files) by_name[file.filename()].new_file = file;
    if (by_name.size() == old_files.size() + new_files.size()) {
        throw BadInput(
            "two folders are compared file by file, and these have no name in common. Name the "
            "files alike, or compare one file with a folder.");
    }
    for (const auto& [name, pair] : by_name) pairs.push_back(pair);
    return pairs;
}

}  // namespace espbench::results
