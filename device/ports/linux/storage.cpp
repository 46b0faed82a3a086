// Stored values: a file for each, in $XDG_STATE_HOME/espbench/device.
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>

#include <unistd.h>

#include "core/port.hpp"
#include "ports/posix/xdg.hpp"

namespace espbench::port {
namespace {

namespace fs = std::filesystem;

constexpr const char* kStoring = "storing a setting under $XDG_STATE_HOME/espbench/device";

fs::path folder() {
    return xdg::state_folder() / "device";
}

}  // namespace

Result<Buffer> load(const char* name) {
    std::ifstream file(folder() / name, std::ios::binary | std::ios::ate);
    if (!file) return Buffer{};
    Buffer value = EB_TRY(Buffer::zeroed(static_cast<std::size_t>(file.tellg())));
    file.seekg(0).read(reinterpret_cast<char*>(value.data()),
                       static_cast<std::streamsize>(value.size()));
    EB_TRY(require(file.good(), "loading a setting", "its file cannot be read"));
    return value;
}

// By renaming, so that another process reads the old value or the new. Values include keys, and
// mkstemp() makes a file that only its owner can read.
Status store(const char* name, Bytes value) {
    std::error_code ignored;
    fs::create_directories(folder(), ignored);
    std::string draft = folder() / ".draft-XXXXXX";
    const int file = mkstemp(draft.data());
    if (file < 0) return failure(kStoring, "the folder is not writable", errno);
    const bool written = write(file, value.data(), value.size()) == std::ssize(value);
    if (close(file) == 0 && written && std::rename(draft.c_str(), (folder() / name).c_str()) == 0) {
        return {};
    }
    const int code = errno;
    fs::remove(draft, ignored);
    return failure(kStoring, "the file cannot be written", code);
}

}  // namespace espbench::port
