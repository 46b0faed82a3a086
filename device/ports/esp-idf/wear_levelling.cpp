// ESP-IDF's layer beneath FAT in the chip's flash.
#include <wear_levelling.h>

#include "ports/esp-idf/internal.hpp"
#include "ports/esp-idf/scratch.hpp"
#include "storage/media.hpp"

namespace espbench::port {
namespace {

class Levelled final : public Flash {
public:
    ~Levelled() override {
        if (handle_ != WL_INVALID_HANDLE) wl_unmount(handle_);
    }

    Status set_up(const esp_partition_t* partition) {
        return check(wl_mount(partition, &handle_), "starting the wear levelling");
    }

    [[nodiscard]] std::uint32_t size() const override { return wl_size(handle_); }
    Status read(std::uint32_t offset, MutableBytes out) override {
        return check(wl_read(handle_, offset, out.data(), out.size()), "reading the flash");
    }
    Status program(std::uint32_t offset, Bytes data) override {
        return check(wl_write(handle_, offset, data.data(), data.size()), "writing the flash");
    }
    // The layer moves a sector by one place in thousands of erases, so counting above it serves.
    Status erase(std::uint32_t offset, std::uint32_t bytes) override {
        EB_TRY(count_erase(offset, bytes));
        return check(wl_erase_range(handle_, offset, bytes), "erasing the flash");
    }

private:
    wl_handle_t handle_ = WL_INVALID_HANDLE;
};

}  // namespace

Result<Owned<Flash>> level_wear() {
    return make_set_up<Levelled>(EB_TRY(scratch_partition()));
}

}  // namespace espbench::port
