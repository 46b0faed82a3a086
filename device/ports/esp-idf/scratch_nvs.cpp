// An NVS of the usual size at the end of the scratch partition, so that neither our settings nor
// Wi-Fi's are worn or disturbed.
#include <nvs.h>
#include <nvs_flash.h>

#include "ports/esp-idf/internal.hpp"
#include "ports/esp-idf/scratch.hpp"
#include "storage/media.hpp"

namespace espbench::port {
namespace {

class ScratchNvs final : public storage::KeyValues {
public:
    ~ScratchNvs() override {
        if (handle_ != 0) nvs_close(handle_);
        nvs_flash_deinit_partition(partition_.label);
    }

    Status set_up(const esp_partition_t& scratch) {
        constexpr const char* kStarting = "starting NVS";
        partition_ = scratch;
        offset_ = scratch.size - kUsualSize;
        partition_.address += offset_;
        partition_.size = kUsualSize;
        partition_.subtype = ESP_PARTITION_SUBTYPE_DATA_NVS;
        EB_TRY(EB_TRY(scratch_flash())->erase(offset_, kUsualSize));
        EB_TRY(check(nvs_flash_init_partition_ptr(&partition_), kStarting));
        return check(nvs_open_from_partition(partition_.label, "bench", NVS_READWRITE, &handle_),
                     kStarting);
    }

    Status put(const char* key, Bytes value) override {
        constexpr const char* kPutting = "storing in NVS";
        // NVS does not say which page it erases, so each page's worth counts against them all.
        constexpr std::size_t kMostOverhead = 128;
        uncounted_ += value.size() + kMostOverhead;
        if (uncounted_ >= kSectorBytes) EB_TRY(count_erase(offset_, kUsualSize));
        uncounted_ %= kSectorBytes;
        EB_TRY(check(nvs_set_blob(handle_, key, value.data(), value.size()), kPutting));
        return check(nvs_commit(handle_), kPutting);
    }
    Status get(const char* key, MutableBytes value) override {
        constexpr const char* kGetting = "loading from NVS";
        std::size_t size = value.size();
        EB_TRY(check(nvs_get_blob(handle_, key, value.data(), &size), kGetting));
        return require(size == value.size(), kGetting, "the value has another size");
    }

private:
    static constexpr std::uint32_t kUsualSize = 0x6000;

    esp_partition_t partition_{};
    std::uint32_t offset_ = 0;
    nvs_handle_t handle_ = 0;
    std::size_t uncounted_ = 0;
};

}  // namespace

Result<Owned<storage::KeyValues>> open_empty_nvs() {
    return make_set_up<ScratchNvs>(*EB_TRY(scratch_partition()));
}

}  // namespace espbench::port
