// The PC's medium: a folder, with Linux's page cache kept out of the reads.
#include <array>
#include <cerrno>
#include <filesystem>
#include <string>

#include <fcntl.h>
#include <linux/magic.h>
#include <sys/file.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "core/settings.hpp"
#include "ports/posix/files.hpp"
#include "ports/posix/xdg.hpp"

namespace espbench::port {
namespace {

constexpr const char* kOpeningFolder = "opening the folder of --dir";

class PcFolder final : public PosixFolder {
public:
    ~PcFolder() override {
        static_cast<void>(clear_away());
        if (parent_ >= 0) close(parent_);
    }

    Status set_up(const std::filesystem::path& parent) {
        parent_ = ::open(parent.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
        struct statfs facts{};
        if (parent_ < 0 || fstatfs(parent_, &facts) != 0) return file_error(kOpeningFolder);
        kind_ = facts.f_type;
        // Or each would take the other's files for those of a crash.
        if (flock(parent_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
            return failure(kOpeningFolder, "another run is measuring it");
        // Through the descriptor, the user's path can have any length.
        const Text<40> path("/proc/self/fd/", parent_);
        std::error_code absent;
        EB_TRY(require(!std::filesystem::is_symlink(Path(path, '/', kWorkFolder).c_str(), absent),
                       kOpeningFolder, "espbench.tmp is a link there, which is not ours: move it"));
        return make_in(path);
    }

    [[nodiscard]] const char* name() const override {
        switch (kind_) {
            case EXT4_SUPER_MAGIC: return "ext2, ext3 or ext4";
            case BTRFS_SUPER_MAGIC: return "Btrfs";
            case XFS_SUPER_MAGIC: return "XFS";
            case MSDOS_SUPER_MAGIC: return "FAT";
            case EXFAT_SUPER_MAGIC: return "exFAT";
            case OVERLAYFS_SUPER_MAGIC: return "overlayfs";
            case NFS_SUPER_MAGIC: return "NFS";
            default: return is_in_ram() ? "tmpfs, in RAM" : "another";
        }
    }
    [[nodiscard]] const char* cache() const override {
        return is_in_ram() ? kAllInRam : "Linux's cache of names";
    }

private:
    static constexpr const char* kAllInRam = "all of it: the folder is in RAM";

    [[nodiscard]] bool is_in_ram() const { return kind_ == TMPFS_MAGIC || kind_ == RAMFS_MAGIC; }

    const char* empty_cache(int descriptor, storage::Access access, std::uint32_t block) override {
        if (is_in_ram()) return kAllInRam;
        posix_fadvise(descriptor, 0, 0, POSIX_FADV_DONTNEED);
        if (access == storage::Access::read && reads_directly(descriptor, block)) return "none";
        posix_fadvise(descriptor, 0, 0, POSIX_FADV_RANDOM);
        return "Linux's page cache, emptied first, with no read-ahead";
    }

    // Not every file system can, and a disk with large sectors refuses smaller blocks.
    static bool reads_directly(int descriptor, std::uint32_t block) {
        alignas(storage::kBufferAlignment) static std::array<char, 4096> trial;
        if (fcntl(descriptor, F_SETFL, O_DIRECT) != 0) return false;
        if (pread(descriptor, trial.data(), std::min<std::size_t>(block, trial.size()), 0) > 0)
            return true;
        fcntl(descriptor, F_SETFL, 0);
        return false;
    }

    int parent_ = -1;
    decltype(statfs::f_type) kind_ = 0;
};

}  // namespace

storage::Media media() {
    return storage::Media::folder;
}

Result<Owned<storage::Folder>> open_folder() {
    const Bytes named = settings::lent(setting::kFolder);
    if (!named.empty()) return make_set_up<PcFolder>(std::string(text_of(named)));
    std::error_code opening_will_tell;
    std::filesystem::create_directories(xdg::state_folder(), opening_will_tell);
    return make_set_up<PcFolder>(xdg::state_folder());
}

}  // namespace espbench::port
