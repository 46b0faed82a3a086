// Reading an uncompressed tar archive, of the POSIX ustar format or one that extends it.
#pragma once

#include <string_view>
#include <vector>

namespace espbench {

// Both point into the archive.
struct TarFile {
    std::string_view name;  // Its last 100 bytes at most.
    std::string_view content;
};

bool is_tar(std::string_view content);

// Its regular files. Throws BadInput, naming `origin`, if it is cut short or damaged.
std::vector<TarFile> files_in_tar(std::string_view archive, std::string_view origin);

}  // namespace espbench
