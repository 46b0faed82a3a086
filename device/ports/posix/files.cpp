#include "ports/posix/files.hpp"

#include <array>
#include <cerrno>
#include <cstring>

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace espbench::port {
namespace {

using namespace storage;

class PosixFile final : public File {
public:
    ~PosixFile() override {
        if (descriptor_ >= 0) close(descriptor_);
    }

    Status set_up(const Path& path, Access access, FunctionRef<const char*(int)> empty_cache) {
        const int flags = access == Access::read     ? O_RDONLY
                          : access == Access::update ? O_RDWR
                                                     : O_RDWR | O_CREAT | O_EXCL;
        descriptor_ = ::open(path.c_str(), flags, S_IRUSR | S_IWUSR);
        struct stat facts{};
        if (descriptor_ < 0 || fstat(descriptor_, &facts) != 0) return file_error(kOpening);
        size_ = static_cast<std::uint32_t>(facts.st_size);
        cache_ = empty_cache(descriptor_);
        return {};
    }
    Status read(std::uint32_t offset, MutableBytes out) override {
        return transfer(::read, offset, out, failure(kReading, kTooShort));
    }
    Status write(std::uint32_t offset, Bytes data) override {
        EB_TRY(transfer(::write, offset, data, failure(kWriting, kFull)));
        size_ = std::max(size_, position_);
        return {};
    }
    Status flush() override { return fsync(descriptor_) == 0 ? Status{} : file_error(kFlushing); }
    [[nodiscard]] std::uint32_t size() const override { return size_; }
    [[nodiscard]] const char* cache() const override { return cache_; }

private:
    // Not pread() and pwrite(): ESP-IDF's seek back afterwards, which walks FAT's whole chain.
    Status transfer(auto call, std::uint32_t offset, auto bytes, const Error& if_stuck) {
        if (offset != position_ && lseek(descriptor_, static_cast<off_t>(offset), SEEK_SET) < 0)
            return file_error(if_stuck.step);
        for (position_ = offset; !bytes.empty();) {
            const ssize_t count = call(descriptor_, bytes.data(), bytes.size());
            if (count <= 0) return count < 0 ? file_error(if_stuck.step) : if_stuck;
            position_ += static_cast<std::uint32_t>(count);
            bytes = bytes.subspan(static_cast<std::size_t>(count));
        }
        return {};
    }

    int descriptor_ = -1;
    std::uint32_t position_ = 0;
    std::uint32_t size_ = 0;
    const char* cache_ = nullptr;
};

}  // namespace

Error file_error(const char* step) {
    const int code = errno;
    if (code == ENOMEM) return out_of_memory(step);
    if (code == ENOSPC || code == EDQUOT) return failure(step, kFull, code);
    if (code == EROFS) return failure(step, "the medium is read-only", code);
    // NOLINTNEXTLINE(concurrency-mt-unsafe): the words for a known code are static.
    return failure(step, std::strerror(code), code);
}

Result<Owned<File>> PosixFolder::open(const char* name, Access access, std::uint32_t block) {
    return make_set_up<PosixFile>(Path(path_, '/', name), access, [&](int descriptor) {
        return empty_cache(descriptor, access, block);
    });
}

Status PosixFolder::remove(const char* name) {
    return unlink(Path(path_, '/', name).c_str()) == 0 ? Status{} : file_error(kRemoving);
}

Status PosixFolder::list(FunctionRef<void(std::string_view)> visit) {
    DIR* folder = opendir(path_.c_str());
    if (folder == nullptr) return file_error(kListing);
    for (;;) {
        errno = 0;
        const dirent* entry = readdir(folder);  // NOLINT(concurrency-mt-unsafe): it is ours alone.
        if (entry == nullptr) break;
        const std::string_view name = static_cast<const char*>(entry->d_name);
        if (name != "." && name != "..") visit(name);
    }
    const Status status = errno == 0 ? Status{} : file_error(kListing);
    closedir(folder);
    return status;
}

Status PosixFolder::make_in(std::string_view parent) {
    constexpr const char* kMaking = "making the folder espbench.tmp";
    const Path path(parent, '/', kWorkFolder);
    if (struct stat facts{}; stat(path.c_str(), &facts) == 0) {
        use(path);
        EB_TRY(clear_away());
    }
    if (mkdir(path.c_str(), S_IRWXU) != 0) return file_error(kMaking);
    use(path);
    return {};
}

Status PosixFolder::clear_away() {
    if (path_.empty()) return {};
    std::array<bool, kMostFiles + 1> is_there{};
    Status status = list([&](std::string_view name) { is_there[number_of(name)] = true; });
    for (unsigned number = 0; status && number < kMostFiles; ++number) {
        if (is_there[number]) status = remove(file_name(number).c_str());
    }
    if (status && is_there[kMostFiles])
        status =
            failure(nullptr, "the folder espbench.tmp holds files that are not ours: move them");
    if (status && rmdir(path_.c_str()) != 0)
        status = file_error("removing the folder espbench.tmp");
    path_ = {};
    return status;
}

}  // namespace espbench::port
