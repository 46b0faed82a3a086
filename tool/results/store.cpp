#include "results/store.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "results/json.hpp"
#include "results/terminal_text.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/os.hpp"

namespace espbench::results {
namespace {

// A sound file is never cleaned, so nothing in it can be mistaken for a terminal's work.
ResultFile from_saved_or_captured(const std::string& text) {
    try {
        return from_json_text(text);
    } catch (const FormatError&) {
        const std::string printed = as_printed(text);
        if (printed == text) throw;
        return from_json_text(printed);
    }
}

}  // namespace

ResultFile load(const std::filesystem::path& path) {
    try {
        return from_saved_or_captured(read_file(path, kLargestFile));
    } catch (const FormatError& error) {
        throw BadInput(
            fmt::format("cannot read '{}' as a result file: {}.", path.string(), error.what()));
    }
}

void save(const ResultFile& file, const std::filesystem::path& path) {
    write_file(path, to_json_text(file));
}

std::filesystem::path last_run_path() {
    return os::state_folder() / "last-run.json";
}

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
