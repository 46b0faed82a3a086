#include "support/installation.hpp"

#include <string_view>

#include <fmt/core.h>

#include "core/frame.hpp"
#include "core/text.hpp"
#include "support/files.hpp"
#include "support/os.hpp"

namespace espbench {
namespace embedded {
// For each file its path, a line feed, its text and a form feed. Empty except in espbench.exe.
extern const std::string_view kFirmwareSources;
}  // namespace embedded

namespace {

namespace fs = std::filesystem;

// Named after its content, and renamed when it is whole, so that it is never old or half there.
fs::path unpack(std::string_view bundle) {
    fs::path folder = os::cache_folder() / fmt::format("sources-{:08x}", crc32(bundle));
    fs::create_directories(os::cache_folder());
    const os::FolderLock lock(os::cache_folder());
    if (fs::exists(folder)) return folder;
    const fs::path draft = os::cache_folder() / "sources-draft";
    fs::remove_all(draft);
    while (!bundle.empty()) {
        const fs::path file = draft / take_until(bundle, '\n');
        fs::create_directories(file.parent_path());
        write_file(file, take_until(bundle, '\f'));
    }
    os::replace(draft, folder);
    return folder;
}

fs::path find_project() {
    if (!embedded::kFirmwareSources.empty()) return unpack(embedded::kFirmwareSources);
    // In a build folder it is a link to the checkout.
    return fs::weakly_canonical(os::own_executable().parent_path().parent_path() /
                                "share/espbench");
}

}  // namespace

fs::path project_folder() {
    static const fs::path folder = find_project();
    return folder;
}

bool is_checkout(const fs::path& project) {
    return fs::exists(project / "tool");
}

fs::path deps_folder() {
    return is_checkout(project_folder()) ? project_folder() / ".deps" : os::cache_folder() / "deps";
}

}  // namespace espbench
