// NVS only marks what it erases or replaces, and a dump of the flash would still show it. The
// layout is that of "Structure of a page" in ESP-IDF's manual of NVS.
#include <array>

#include <esp_partition.h>

#include "ports/esp-idf/internal.hpp"

namespace espbench::port {
namespace {

constexpr const char* kStep = "wiping erased settings";
constexpr std::size_t kPageSize = 4096;
constexpr std::size_t kEntriesInPage = 126;
using Entry = std::array<std::uint8_t, 32>;  // A page's header and its table of states are as long.

Status scrub_page(const esp_partition_t* partition, std::size_t page) {
    Entry states{};  // Two bits for each entry, of which 00 is "erased".
    EB_TRY(
        check(esp_partition_read_raw(partition, page + sizeof(Entry), states.data(), states.size()),
              kStep));
    for (std::size_t index = 0; index < kEntriesInPage; ++index) {
        if ((states[index / 4] >> (index % 4 * 2) & 3U) != 0) continue;
        const std::size_t offset = page + (2 + index) * sizeof(Entry);
        Entry entry{};
        EB_TRY(check(esp_partition_read_raw(partition, offset, entry.data(), entry.size()), kStep));
        if (entry == Entry{}) continue;
        // Flash can clear bits without erasing its sector.
        entry = {};
        EB_TRY(
            check(esp_partition_write_raw(partition, offset, entry.data(), entry.size()), kStep));
    }
    return {};
}

}  // namespace

Status scrub_erased_entries(const char* partition_name) {
    const esp_partition_t* partition = esp_partition_find_first(
        ESP_PARTITION_TYPE_DATA, ESP_PARTITION_SUBTYPE_DATA_NVS, partition_name);
    for (std::size_t page = 0; partition != nullptr && page < partition->size; page += kPageSize)
        EB_TRY(scrub_page(partition, page));
    return {};
}

}  // namespace espbench::port
