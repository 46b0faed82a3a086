// The partition that cases may overwrite, and the limit on its wear.
#include "ports/esp-idf/scratch.hpp"

#include <algorithm>
#include <span>

#include "core/flash.hpp"
#include "core/settings.hpp"
#include "ports/esp-idf/internal.hpp"

namespace espbench::port {
namespace {

constexpr const char* kErasing = "erasing the flash";

class Scratch final : public Flash {
public:
    explicit Scratch(const esp_partition_t& partition) : partition_(partition) {}

    [[nodiscard]] std::uint32_t size() const override { return partition_.size; }
    Status read(std::uint32_t offset, MutableBytes out) override {
        return check(esp_partition_read(&partition_, offset, out.data(), out.size()),
                     "reading the flash");
    }
    Status program(std::uint32_t offset, Bytes data) override {
        return check(esp_partition_write(&partition_, offset, data.data(), data.size()),
                     "writing the flash");
    }
    Status erase(std::uint32_t offset, std::uint32_t bytes) override {
        EB_TRY(count_erase(offset, bytes));
        return check(esp_partition_erase_range(&partition_, offset, bytes), kErasing);
    }

private:
    const esp_partition_t& partition_;
};

}  // namespace

Result<const esp_partition_t*> find_scratch_partition() {
    static const esp_partition_t* const partition = esp_partition_find_first(
        ESP_PARTITION_TYPE_DATA, ESP_PARTITION_SUBTYPE_ANY, "espbench-tmp");
    if (partition != nullptr) return partition;
    return kNoScratch;
}

Status count_erase(std::uint32_t offset, std::uint32_t bytes) {
    static Array<std::uint16_t> erases;
    static std::uint32_t run = 0;
    const std::uint32_t size = EB_TRY(scratch_partition())->size;
    EB_TRY(require(offset <= size && bytes <= size - offset, kErasing, "past its end"));
    if (erases.size() == 0 || run != settings::run_number()) {
        erases = EB_TRY(Array<std::uint16_t>::zeroed(size / kSectorBytes));
        run = settings::run_number();
    }
    const auto sectors = std::span(erases).subspan(offset / kSectorBytes, bytes / kSectorBytes);
    const auto is_spent = [](std::uint16_t count) { return count >= kMostErasesOfASector; };
    static_assert(kMostErasesOfASector == 500);
    EB_TRY(require(std::ranges::none_of(sectors, is_spent), kErasing,
                   "this run has reached its limit of 500 erases of a sector"));
    for (std::uint16_t& count : sectors) ++count;
    return {};
}

Result<Flash*> scratch_flash() {
    const esp_partition_t* partition = EB_TRY(scratch_partition());
    static Scratch scratch(*partition);
    return &scratch;
}

}  // namespace espbench::port
