#include "advice/check/download_time.hpp"

#include <algorithm>
#include <cmath>

#include "advice/check/datasheets.hpp"

namespace espbench::advice {
namespace {

constexpr double kFlashPageBytes = 256;
constexpr double kFlashSectorBytes = 4096;
constexpr double kSectorsInABlock = 16;
constexpr double kCacheLineBytes = 32;
// esp_ota_end() reads and hashes the image, and esp_ota_set_boot_partition() does so again.
constexpr double kChecksOfAnImage = 2;

struct FlashWrites {
    Bounded erasing;
    Bounded programming;
};

// `prefix` chooses the datasheet's usual figures, or its worst.
FlashWrites flash_writes(const Transfer& transfer, const results::Chip& chip,
                         const std::string& prefix) {
    const auto time_of = [&](double count, const char* name) {
        return scaled_by(datasheet_figure(prefix + name, chip).figure, count * 1e6);
    };
    const double sectors = std::ceil(transfer.bytes / kFlashSectorBytes);
    const double blocks = transfer.erases_in_bulk ? std::floor(sectors / kSectorsInABlock) : 0;
    return {time_of(blocks, "block_ms") + time_of(sectors - blocks * kSectorsInABlock, "sector_ms"),
            time_of(std::ceil(transfer.bytes / kFlashPageBytes), "page_ms")};
}

Download::Limit longest_part(const Download::Time& time) {
    if (time.flash.value >= std::max(time.link.value, time.cipher.value))
        return Download::Limit::flash;
    return time.link.value >= time.cipher.value ? Download::Limit::link : Download::Limit::cipher;
}

}  // namespace

Download::Time time_of_transfer(const Transfer& transfer, const sdk::Setup& setup) {
    const results::Chip& chip = *setup.chip;
    const double records = transfer.bytes / kLongestRecord;
    const double by_rate_s = 8 * transfer.bytes / transfer.link_bits_per_s;
    const double by_window_s = transfer.bytes / transfer.window * transfer.round_trip_s;
    const Bounded reading =
        results::within(transfer.bytes / kCacheLineBytes * setup.flash.line_ns(), 0);
    const Bounded checking =
        scaled_by(reading + scaled_by(transfer.record.hashing, records), kChecksOfAnImage);
    const FlashWrites usual = flash_writes(transfer, chip, "");
    const FlashWrites worst = flash_writes(transfer, chip, "worst_");

    Download::Time time{.handshake = transfer.handshake_ns,
                        .link = scaled_by(datasheet_figure("link_stretch", chip).figure,
                                          1e9 * std::max(by_rate_s, by_window_s)),
                        .cipher = scaled_by(transfer.record.receiving, records),
                        .flash = usual.erasing + usual.programming + checking,
                        .worst_flash = (worst.erasing + worst.programming + checking).high,
                        .is_window_full = by_window_s > by_rate_s};
    time.limit = longest_part(time);

    // Of each record, the window's share arrives while the task is busy with the one before.
    const Bounded busy =
        time.cipher + usual.programming + (transfer.erases_in_bulk ? Bounded{} : usual.erasing);
    const Bounded early = scaled_by(time.link, std::min(transfer.window / kLongestRecord, 1.0));
    time.overlap = std::min(early.value, busy.value);
    time.whole = time.handshake + time.link + time.cipher + time.flash;
    for (const auto end : {&Bounded::value, &Bounded::low, &Bounded::high})
        time.whole.*end -= std::min(early.*end, busy.*end);
    return time;
}

}  // namespace espbench::advice
