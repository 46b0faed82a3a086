// FAT outside ESP-IDF: MicroPython's FatFs, whose calls take the volume and not a drive's number.
#include <ff.h>
// After ff.h, whose types it uses.
#include <diskio.h>

#include "storage/file_systems.hpp"

namespace espbench::storage {
namespace {

Status check(FRESULT code, const char* step) {
    return code == FR_OK ? Status{} : failure(step, "FatFs refuses", code);
}

class FatFile final : public File {
public:
    // FatFs refuses to close a file that is not open.
    ~FatFile() override { f_close(&file_); }

    Status set_up(FATFS& system, const char* name, BYTE mode) {
        return check(f_open(&system, &file_, name, mode), kOpening);
    }
    Status read(std::uint32_t offset, MutableBytes out) override {
        EB_TRY(seek(offset, kReading));
        UINT size = 0;
        EB_TRY(check(f_read(&file_, out.data(), static_cast<UINT>(out.size()), &size), kReading));
        return require(size == out.size(), kReading, kTooShort);
    }
    Status write(std::uint32_t offset, Bytes data) override {
        EB_TRY(seek(offset, kWriting));
        UINT size = 0;
        EB_TRY(
            check(f_write(&file_, data.data(), static_cast<UINT>(data.size()), &size), kWriting));
        return require(size == data.size(), kWriting, kFull);
    }
    Status flush() override { return check(f_sync(&file_), kFlushing); }
    [[nodiscard]] std::uint32_t size() const override { return f_size(&file_); }
    [[nodiscard]] const char* cache() const override { return kFatCache; }

private:
    Status seek(std::uint32_t offset, const char* step) {
        return offset == f_tell(&file_) ? Status{} : check(f_lseek(&file_, offset), step);
    }

    FIL file_{};
};

class FatVolume final : public Volume {
public:
    Status set_up(Flash& flash) {
        system_.drv = &flash;
        return check(f_mount(&system_), kMounting);
    }

    Result<Owned<File>> open(const char* name, Access access, std::uint32_t /*block*/) override {
        const BYTE mode = access == Access::read     ? FA_READ
                          : access == Access::update ? FA_READ | FA_WRITE
                                                     : FA_READ | FA_WRITE | FA_CREATE_NEW;
        return make_set_up<FatFile>(system_, name, mode);
    }
    Status remove(const char* name) override { return check(f_unlink(&system_, name), kRemoving); }
    Status list(FunctionRef<void(std::string_view)> visit) override {
        FF_DIR folder{};
        EB_TRY(check(f_opendir(&system_, &folder, ""), kListing));
        for (FILINFO entry{};; visit(static_cast<const char*>(entry.fname))) {
            EB_TRY(check(f_readdir(&folder, &entry), kListing));
            if (entry.fname[0] == '\0') return {};
        }
    }
    [[nodiscard]] const char* name() const override { return "MicroPython's FatFs R0.13c"; }
    [[nodiscard]] const char* cache() const override { return kFatCache; }

private:
    FATFS system_{};
};

}  // namespace

Result<Owned<Volume>> mount_fat(Flash& flash) {
    return make_set_up<FatVolume>(flash);
}

}  // namespace espbench::storage

using espbench::Flash;
using espbench::kSectorBytes;

DRESULT disk_read(void* drv, BYTE* buff, DWORD sector, UINT count) {
    const std::size_t size = std::size_t{count} * kSectorBytes;
    return static_cast<Flash*>(drv)->read(sector * kSectorBytes, {buff, size}) ? RES_OK : RES_ERROR;
}

DRESULT disk_write(void* drv, const BYTE* buff, DWORD sector, UINT count) {
    const std::size_t size = std::size_t{count} * kSectorBytes;
    return static_cast<Flash*>(drv)->rewrite(sector * kSectorBytes, {buff, size}) ? RES_OK
                                                                                  : RES_ERROR;
}

DRESULT disk_ioctl(void* /*drv*/, BYTE cmd, void* buff) {
    if (cmd == IOCTL_INIT || cmd == IOCTL_STATUS) *static_cast<DSTATUS*>(buff) = 0;
    return RES_OK;
}
