#include "sdk/source_tree.hpp"

#include <set>

#include <fmt/format.h>

#include "support/errors.hpp"
#include "support/installation.hpp"
#include "support/programs.hpp"

namespace espbench::sdk {

namespace fs = std::filesystem;

fs::path source_tree() {
    fs::path tree = project_folder();
    if (fs::exists(tree / "device")) return tree;
    throw BadInput(
        fmt::format("this needs espbench's sources, which are no longer in {}. Run 'make build' "
                    "where they are, or 'make install' to do without them.",
                    tree.string()));
}

// An upgrade can bring files that are older than the objects of the last build, and Ninja would
// keep those objects. So the installed files' sizes and dates count too.
std::string source_identity() {
    const fs::path tree = source_tree();
    if (is_checkout(tree)) return tree.string();
    std::set<std::string> files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(tree)) {
        if (!entry.is_regular_file()) continue;
        const std::chrono::duration<double> date = entry.last_write_time().time_since_epoch();
        files.insert(
            fmt::format("{} {} {}", entry.path().string(), entry.file_size(), date.count()));
    }
    return fmt::format("{}", fmt::join(files, "\n"));
}

std::string run_build_step(std::string_view product, const std::vector<std::string>& command,
                           const fs::path& log) {
    const ProgramOutput output = run_logged(command, kBuildPatience, log);
    if (output.succeeded) return output.text;
    throw BuildFailed(fmt::format("{} does not build: {}. See {}", product,
                                  output.first_complaint(), log.string()));
}

}  // namespace espbench::sdk
