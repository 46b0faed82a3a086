// Stored values: blobs in an NVS partition of our own.
#include <esp_partition.h>
#include <nvs.h>
#include <nvs_flash.h>

#include "core/port.hpp"
#include "ports/esp-idf/internal.hpp"

namespace espbench::port {
namespace {

constexpr const char* kPartition = "espbench";

Result<nvs_handle_t> open_storage() {
    static nvs_handle_t handle = 0;
    if (handle != 0) return handle;
    esp_err_t code = nvs_flash_init_partition(kPartition);
    // Another program's data lay there before the firmware was flashed.
    if (code == ESP_ERR_NVS_NO_FREE_PAGES) {
        EB_TRY(check(nvs_flash_erase_partition(kPartition), "erasing the settings partition"));
        code = nvs_flash_init_partition(kPartition);
    }
    EB_TRY(check(code, "opening the settings partition"));
    EB_TRY(check(nvs_open_from_partition(kPartition, "espbench", NVS_READWRITE, &handle),
                 "opening the settings"));
    return handle;
}

}  // namespace

Result<Buffer> load(const char* name) {
    // A project with cases of its own needs no such partition until it stores something.
    if (esp_partition_find_first(ESP_PARTITION_TYPE_DATA, ESP_PARTITION_SUBTYPE_DATA_NVS,
                                 kPartition) == nullptr)
        return Buffer{};
    const nvs_handle_t storage = EB_TRY(open_storage());
    std::size_t size = 0;
    const esp_err_t code = nvs_get_blob(storage, name, nullptr, &size);
    if (code == ESP_ERR_NVS_NOT_FOUND) return Buffer{};
    EB_TRY(check(code, "loading a setting"));
    Buffer value = EB_TRY(Buffer::zeroed(size));
    EB_TRY(check(nvs_get_blob(storage, name, value.data(), &size), "loading a setting"));
    return value;
}

Status store(const char* name, Bytes value) {
    const nvs_handle_t storage = EB_TRY(open_storage());
    const esp_err_t code = value.empty() ? nvs_erase_key(storage, name)
                                         : nvs_set_blob(storage, name, value.data(), value.size());
    if (code != ESP_ERR_NVS_NOT_FOUND) EB_TRY(check(code, "storing a setting"));
    EB_TRY(check(nvs_commit(storage), "storing a setting"));
    return scrub_erased_entries(kPartition);
}

}  // namespace espbench::port
