// Files through the C library: a PC's, and those of ESP-IDF's FAT.
#pragma once

#include "storage/media.hpp"

namespace espbench::port {

using Path = Text<300>;

// The files of a folder that exists.
class PosixFolder : public storage::Folder {
public:
    Result<Owned<storage::File>> open(const char* name, storage::Access access,
                                      std::uint32_t block) override;
    Status remove(const char* name) override;
    Status list(FunctionRef<void(std::string_view)> visit) override;

protected:
    void use(std::string_view path) { path_ = Path(path); }
    // In place of use(): makes kWorkFolder in `parent`. What an earlier run has left goes first.
    Status make_in(std::string_view parent);
    // Removes the files with our names, and then the folder if that has emptied it.
    Status clear_away();

    // Called for each file that is opened. Returns what caches its reads, in words.
    virtual const char* empty_cache(int descriptor, storage::Access access,
                                    std::uint32_t block) = 0;

private:
    Path path_;
};

// With the words for errno.
Error file_error(const char* step);

}  // namespace espbench::port
