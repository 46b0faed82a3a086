#include "results/store.hpp"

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

}  // namespace espbench::results
