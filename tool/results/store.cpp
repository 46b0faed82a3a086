#include "results/store.hpp"

#include <fmt/core.h>

#include "results/json.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/os.hpp"

namespace espbench::results {

ResultFile load(const std::filesystem::path& path) {
    constexpr std::uintmax_t kLimit = 64U << 20U;
    try {
        return from_json_text(read_file(path, kLimit));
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
