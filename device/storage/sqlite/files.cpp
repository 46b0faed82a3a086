// The "VFS" that SQLite asks of a system that it does not know. There is one connection, so locks
// do nothing.
#include "storage/sqlite/files.hpp"

#include <algorithm>
#include <cstring>

namespace espbench::storage::sqlite {
namespace {

constexpr int kLongestPath = 24;

struct Handle {
    sqlite3_file base;
    File* file;
};

Volume& volume_of(const sqlite3_vfs* files) {
    return *static_cast<Volume*>(files->pAppData);
}

File& file_of(sqlite3_file* handle) {
    return *reinterpret_cast<Handle*>(handle)->file;
}

// FAT has no room for "-journal" in a name.
Text<12> short_name(std::string_view path) {
    return file_name(path.ends_with("-journal") ? 1 : 0);
}

Result<bool> exists(Volume& volume, const char* path) {
    bool is_found = false;
    EB_TRY(volume.list(
        [&](std::string_view name) { is_found |= equals_ignoring_case(name, short_name(path)); }));
    return is_found;
}

int code_of(const Status& status, int if_failed) {
    if (status) return SQLITE_OK;
    return status.error().cause == std::string_view(kFull) ? SQLITE_FULL : if_failed;
}

int read(sqlite3_file* handle, void* out, int amount, sqlite3_int64 offset) {
    File& file = file_of(handle);
    const MutableBytes wanted(static_cast<std::uint8_t*>(out), static_cast<std::size_t>(amount));
    const auto present =
        static_cast<std::size_t>(std::clamp<sqlite3_int64>(file.size() - offset, 0, amount));
    std::ranges::fill(wanted.subspan(present), 0);
    if (present != 0 && !file.read(static_cast<std::uint32_t>(offset), wanted.first(present)))
        return SQLITE_IOERR_READ;
    return present == wanted.size() ? SQLITE_OK : SQLITE_IOERR_SHORT_READ;
}

int write(sqlite3_file* handle, const void* data, int amount, sqlite3_int64 offset) {
    const Bytes bytes(static_cast<const std::uint8_t*>(data), static_cast<std::size_t>(amount));
    return code_of(file_of(handle).write(static_cast<std::uint32_t>(offset), bytes),
                   SQLITE_IOERR_WRITE);
}

constexpr sqlite3_io_methods make_methods() {
    sqlite3_io_methods methods{};
    methods.iVersion = 1;
    methods.xClose = [](sqlite3_file* handle) {
        const Owned<File> closing(&file_of(handle));
        return SQLITE_OK;
    };
    methods.xRead = read;
    methods.xWrite = write;
    // Only a rollback or a vacuum shortens a file, and no case has either.
    methods.xTruncate = [](sqlite3_file*, sqlite3_int64) { return SQLITE_IOERR_TRUNCATE; };
    methods.xSync = [](sqlite3_file* handle, int) {
        return code_of(file_of(handle).flush(), SQLITE_IOERR_FSYNC);
    };
    methods.xFileSize = [](sqlite3_file* handle, sqlite3_int64* size) {
        *size = file_of(handle).size();
        return SQLITE_OK;
    };
    methods.xLock = methods.xUnlock = [](sqlite3_file*, int) { return SQLITE_OK; };
    methods.xCheckReservedLock = [](sqlite3_file*, int* is_reserved) {
        *is_reserved = 0;
        return SQLITE_OK;
    };
    methods.xFileControl = [](sqlite3_file*, int, void*) { return SQLITE_NOTFOUND; };
    methods.xSectorSize = [](sqlite3_file*) { return 4096; };
    methods.xDeviceCharacteristics = [](sqlite3_file*) { return 0; };
    return methods;
}

Result<Owned<File>> open_or_create(Volume& volume, const char* path) {
    EB_TRY(require(path != nullptr, kOpening, "temporary files are kept in memory"));
    return volume.open(short_name(path).c_str(),
                       EB_TRY(exists(volume, path)) ? Access::update : Access::create, 0);
}

int open(sqlite3_vfs* files, const char* path, sqlite3_file* handle, int flags, int* granted) {
    static constexpr sqlite3_io_methods kMethods = make_methods();
    handle->pMethods = nullptr;
    auto file = open_or_create(volume_of(files), path);
    if (!file) return SQLITE_CANTOPEN;
    *reinterpret_cast<Handle*>(handle) = {{&kMethods}, file->release()};
    if (granted != nullptr) *granted = flags;
    return SQLITE_OK;
}

constexpr sqlite3_vfs make_files() {
    sqlite3_vfs files{};
    files.iVersion = 1;
    files.szOsFile = sizeof(Handle);
    files.mxPathname = kLongestPath;
    files.zName = "espbench";
    files.xOpen = open;
    files.xDelete = [](sqlite3_vfs* self, const char* path, int) {
        return code_of(volume_of(self).remove(short_name(path).c_str()), SQLITE_IOERR_DELETE);
    };
    files.xAccess = [](sqlite3_vfs* self, const char* path, int, int* is_there) {
        const Result<bool> found = exists(volume_of(self), path);
        *is_there = found && *found ? 1 : 0;
        return found ? SQLITE_OK : SQLITE_IOERR_ACCESS;
    };
    files.xFullPathname = [](sqlite3_vfs*, const char* path, int size, char* out) {
        sqlite3_snprintf(size, out, "%s", path);
        return SQLITE_OK;
    };
    // It salts the journal's checksums. The same salt makes the same counts.
    files.xRandomness = [](sqlite3_vfs*, int size, char* out) {
        std::memset(out, 0, static_cast<std::size_t>(size));
        return size;
    };
    return files;
}

sqlite3_vfs files = make_files();

}  // namespace

sqlite3_vfs& files_of(Volume& volume) {
    files.pAppData = &volume;
    return files;
}

}  // namespace espbench::storage::sqlite

int sqlite3_os_init() {
    return sqlite3_vfs_register(&espbench::storage::sqlite::files, 1);
}

int sqlite3_os_end() {
    return SQLITE_OK;
}
