#include "ports/esp-idf/fat.hpp"

#include <diskio_impl.h>
#include <esp_vfs_fat.h>

#include "ports/esp-idf/internal.hpp"
#include "storage/file_systems.hpp"

namespace espbench::port {
namespace {

using storage::kMounting;

Text<3> name_of(std::uint8_t drive) {
    return Text<3>(+drive, ':');
}

// ESP-IDF tells a driver only the drive's number.
Flash* mounted_flash = nullptr;

DSTATUS flash_status(BYTE /*drive*/) {
    return 0;
}

DRESULT read_flash(BYTE /*drive*/, BYTE* out, std::uint32_t sector, unsigned count) {
    return mounted_flash->read(sector * kSectorBytes, {out, count * kSectorBytes}) ? RES_OK
                                                                                   : RES_ERROR;
}

DRESULT write_flash(BYTE /*drive*/, const BYTE* data, std::uint32_t sector, unsigned count) {
    return mounted_flash->rewrite(sector * kSectorBytes, {data, count * kSectorBytes}) ? RES_OK
                                                                                       : RES_ERROR;
}

DRESULT control_flash(BYTE /*drive*/, BYTE command, void* answer) {
    if (command == GET_SECTOR_SIZE) *static_cast<WORD*>(answer) = kSectorBytes;
    return command == GET_SECTOR_SIZE || command == CTRL_SYNC ? RES_OK : RES_PARERR;
}

class FlashFat final : public FatFolder {
public:
    Status set_up(Flash& flash) {
        static constexpr ff_diskio_impl_t kDriver{flash_status, flash_status, read_flash,
                                                  write_flash, control_flash};
        if (FF_MAX_SS != kSectorBytes) return unsupported("it needs CONFIG_WL_SECTOR_SIZE_4096");
        mounted_flash = &flash;
        use(kRoot);
        return mount([](std::uint8_t drive) { ff_diskio_register(drive, &kDriver); });
    }
};

}  // namespace

Status FatFolder::mount(FunctionRef<void(std::uint8_t)> attach) {
    // A database and its journal. Each takes a sector's buffer from the start.
    constexpr std::size_t kOpenFiles = 2;
    EB_TRY(check(ff_diskio_get_drive(&drive_), kMounting));
    attach(drive_);
    const Text<3> drive = name_of(drive_);
    const esp_vfs_fat_conf_t config{kRoot, drive.c_str(), kOpenFiles};
    FATFS* system = nullptr;
#if ESP_IDF_VERSION_MAJOR < 6
    EB_TRY(check(esp_vfs_fat_register_cfg(&config, &system), kMounting));
#else
    EB_TRY(check(esp_vfs_fat_register(&config, &system), kMounting));
#endif
    const FRESULT code = f_mount(system, drive.c_str(), 1);
    if (code == FR_OK) return {};
    return failure(
        kMounting,
        code == FR_NO_FILESYSTEM
            ? "it has no FAT16 or FAT32 (ESP-IDF has no exFAT), and is never formatted here"
            : "FatFs refuses",
        code);
}

void FatFolder::unmount() {
    if (drive_ == kNoDrive) return;
    f_mount(nullptr, name_of(drive_).c_str(), 0);
    esp_vfs_fat_unregister_path(kRoot);
    ff_diskio_unregister(std::exchange(drive_, kNoDrive));
}

}  // namespace espbench::port

espbench::Result<espbench::Owned<espbench::storage::Volume>> espbench::storage::mount_fat(
    Flash& flash) {
    return make_set_up<port::FlashFat>(flash);
}
