#include "sdk/source_tree.hpp"

#include <set>

#include <fmt/format.h>

#include "core/frame.hpp"
#include "link/channel.hpp"
#include "support/errors.hpp"
#include "support/installation.hpp"
#include "support/os.hpp"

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

fs::path rv32_build_folder() {
    link::require_linux_port();
    static const fs::path folder =
        is_checkout(source_tree())
            ? source_tree() / "build-rv32"
            : os::cache_folder() / fmt::format("rv32-{:08x}", crc32(source_identity()));
    return folder;
}

}  // namespace espbench::sdk
