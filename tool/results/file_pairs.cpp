#include <algorithm>
#include <map>

#include "results/pairing.hpp"
#include "results/store.hpp"
#include "support/errors.hpp"

namespace espbench::results {

namespace {

namespace fs = std::filesystem;

// `run` leaves only the .old file of a board that it cannot open.
std::vector<fs::path> files_set_aside_in(const fs::path& folder) {
    std::vector<fs::path> files;
    std::error_code is_a_file;
    for (const fs::path& path : fs::directory_iterator(folder, is_a_file)) {
        const fs::path own = fs::path(path).replace_extension();
        if (path.extension() == ".old" && own.extension() == ".json" && !fs::exists(own))
            files.push_back(own);
    }
    std::ranges::sort(files);
    return files;
}

}  // namespace

std::vector<FilePair> pair_files(const fs::path& old_path, const fs::path& new_path) {
    const std::vector<fs::path> old_files = files_at(old_path);
    const std::vector<fs::path> new_files = files_at(new_path);
    std::vector<FilePair> pairs;
    if (old_files.front() == old_path || new_files.front() == new_path) {
        for (const fs::path& before : old_files) {
            for (const fs::path& after : new_files) pairs.push_back({before, after});
            for (const fs::path& absent : files_set_aside_in(new_path))
                pairs.push_back({before, absent, Absent::new_file});
        }
        return pairs;
    }
    std::map<fs::path, FilePair> by_name;
    for (const fs::path& file : old_files)
        by_name[file.filename()] = {file, new_path / file.filename(), Absent::new_file};
    for (const fs::path& file : new_files) {
        const bool has_baseline = by_name.contains(file.filename());
        by_name[file.filename()] = {old_path / file.filename(), file,
                                    has_baseline ? Absent::neither : Absent::old_file};
    }
    if (by_name.size() == old_files.size() + new_files.size()) {
        throw BadInput(
            "two folders are compared file by file, and these have no name in common. Name the "
            "files alike, or compare one file with a folder.");
    }
    for (const auto& [name, pair] : by_name) pairs.push_back(pair);
    return pairs;
}

}  // namespace espbench::results
