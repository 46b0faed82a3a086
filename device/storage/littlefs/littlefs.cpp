#include "storage/file_systems.hpp"

#if __has_include(<lfs2.h>)
#include <lfs2.h>

namespace espbench::storage {
namespace {

constexpr const char* kCache = "littlefs's buffer of 512 bytes";

// The library's settings for a flash, and the flash's own words for its last failure.
class Device {
public:
    // The sizes are the defaults of esp_littlefs, the component that ESP-IDF's users take.
    explicit Device(Flash& flash) : flash_(flash) {
        config_.context = this;
        config_.read = [](const lfs2_config* config, lfs2_block_t block, lfs2_off_t offset,
                          void* out, lfs2_size_t size) {
            return of(config).note(of(config).flash_.read(block * kSectorBytes + offset,
                                                          {static_cast<std::uint8_t*>(out), size}));
        };
        config_.prog = [](const lfs2_config* config, lfs2_block_t block, lfs2_off_t offset,
                          const void* data, lfs2_size_t size) {
            return of(config).note(of(config).flash_.program(
                block * kSectorBytes + offset, {static_cast<const std::uint8_t*>(data), size}));
        };
        config_.erase = [](const lfs2_config* config, lfs2_block_t block) {
            return of(config).note(of(config).flash_.erase(block * kSectorBytes, kSectorBytes));
        };
        config_.sync = [](const lfs2_config* /*config*/) { return 0; };
        config_.read_size = config_.prog_size = config_.lookahead_size = 128;
        config_.cache_size = 512;
        config_.block_cycles = 512;
        config_.block_size = kSectorBytes;
        config_.block_count = flash.size() / kSectorBytes;
    }
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    ~Device() = default;

    [[nodiscard]] const lfs2_config* config() const { return &config_; }

    [[nodiscard]] Status check(int code, const char* step) const {
        if (code >= 0) return {};
        if (code == LFS2_ERR_IO && !latest_) return latest_;
        if (code == LFS2_ERR_NOMEM) return out_of_memory(step);
        return failure(step, code == LFS2_ERR_NOSPC ? kFull : "littlefs refuses", code);
    }

private:
    static Device& of(const lfs2_config* config) { return *static_cast<Device*>(config->context); }
    int note(const Status& status) {
        if (status) return 0;
        latest_ = status;
        return LFS2_ERR_IO;
    }

    Flash& flash_;
    lfs2_config config_{};
    Status latest_;
};

class LittleFile final : public File {
public:
    LittleFile(lfs2_t& system, const Device& device) : system_(system), device_(device) {}
    ~LittleFile() override {
        if (is_open_) lfs2_file_close(&system_, &file_);
    }

    Status open(const char* name, int flags) {
        EB_TRY(device_.check(lfs2_file_open(&system_, &file_, name, flags), kOpening));
        is_open_ = true;
        return {};
    }
    Status read(std::uint32_t offset, MutableBytes out) override {
        EB_TRY(seek(offset, kReading));
        const lfs2_ssize_t size =
            lfs2_file_read(&system_, &file_, out.data(), static_cast<lfs2_size_t>(out.size()));
        EB_TRY(device_.check(size, kReading));
        return require(size == std::ssize(out), kReading, kTooShort);
    }
    Status write(std::uint32_t offset, Bytes data) override {
        EB_TRY(seek(offset, kWriting));
        return device_.check(
            lfs2_file_write(&system_, &file_, data.data(), static_cast<lfs2_size_t>(data.size())),
            kWriting);
    }
    Status flush() override { return device_.check(lfs2_file_sync(&system_, &file_), kFlushing); }
    [[nodiscard]] std::uint32_t size() const override {
        return std::max(file_.pos, file_.ctz.size);
    }
    [[nodiscard]] const char* cache() const override { return kCache; }

private:
    Status seek(std::uint32_t offset, const char* step) {
        if (offset == file_.pos) return {};
        return device_.check(
            lfs2_file_seek(&system_, &file_, static_cast<lfs2_soff_t>(offset), LFS2_SEEK_SET),
            step);
    }

    lfs2_t& system_;
    const Device& device_;
    lfs2_file_t file_{};
    bool is_open_ = false;
};

class LittleVolume final : public Volume {
public:
    explicit LittleVolume(Flash& flash) : device_(flash) {}
    ~LittleVolume() override {
        if (is_mounted_) lfs2_unmount(&system_);
    }

    Status format() { return device_.check(lfs2_format(&system_, device_.config()), "formatting"); }
    Status mount() {
        EB_TRY(device_.check(lfs2_mount(&system_, device_.config()), kMounting));
        is_mounted_ = true;
        return {};
    }

    Result<Owned<File>> open(const char* name, Access access, std::uint32_t /*block*/) override {
        auto file = EB_TRY(make_owned<LittleFile>(system_, device_));
        EB_TRY(file->open(name, access == Access::read ? LFS2_O_RDONLY
                                : access == Access::update
                                    ? LFS2_O_RDWR
                                    : LFS2_O_RDWR | LFS2_O_CREAT | LFS2_O_EXCL));
        return file;
    }
    Status remove(const char* name) override {
        return device_.check(lfs2_remove(&system_, name), kRemoving);
    }
    Status list(FunctionRef<void(std::string_view)> visit) override {
        lfs2_dir_t folder{};
        EB_TRY(device_.check(lfs2_dir_open(&system_, &folder, "/"), kListing));
        lfs2_info entry{};
        int code = 0;
        while ((code = lfs2_dir_read(&system_, &folder, &entry)) > 0) {
            if (entry.type == LFS2_TYPE_REG) visit(static_cast<const char*>(entry.name));
        }
        lfs2_dir_close(&system_, &folder);
        return device_.check(code, kListing);
    }
    [[nodiscard]] const char* name() const override {
        static const Text<20> name("littlefs ", LFS2_VERSION_MAJOR, '.', LFS2_VERSION_MINOR);
        return name.c_str();
    }
    [[nodiscard]] const char* cache() const override { return kCache; }

private:
    Device device_;
    lfs2_t system_{};
    bool is_mounted_ = false;
};

}  // namespace

Status format_littlefs(Flash& flash) {
    return LittleVolume(flash).format();
}

Result<Owned<Volume>> mount_littlefs(Flash& flash) {
    auto volume = EB_TRY(make_owned<LittleVolume>(flash));
    EB_TRY(volume->mount());
    return volume;
}

}  // namespace espbench::storage
#else
namespace espbench::storage {

constexpr Error kNoSource = unsupported(
    "this firmware was built without littlefs: run 'scripts/get-source.sh micropython', and "
    "build it afresh");

Status format_littlefs(Flash& /*flash*/) {
    return kNoSource;
}

Result<Owned<Volume>> mount_littlefs(Flash& /*flash*/) {
    return kNoSource;
}

}  // namespace espbench::storage
#endif
