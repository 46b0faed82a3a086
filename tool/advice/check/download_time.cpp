#include "advice/check/download_time.hpp"

#include <algorithm>
#include <cmath>

#include "advice/check/datasheets.hpp"
#include "core/flash.hpp"

namespace espbench::advice {
namespace {

constexpr double kSectorsInABlock = 16;
constexpr double kCacheLineBytes = 32;
// esp_ota_end() reads and hashes the image, and esp_ota_set_boot_partition() does so again.
constexpr double kChecksOfAnImage = 2;

struct FlashWrites {
    Bounded erasing;
    Bounded programming;
};

// From the time of one of each, in ns.
FlashWrites flash_writes(const Transfer& transfer, const Bounded& block, const Bounded& sector,
                         const Bounded& page) {
    const double sectors = std::ceil(transfer.bytes / kSectorBytes);
    const double blocks = transfer.erases_in_bulk ? std::floor(sectors / kSectorsInABlock) : 0;
    return {scaled_by(block, blocks) + scaled_by(sector, sectors - blocks * kSectorsInABlock),
            scaled_by(page, std::ceil(transfer.bytes / kPageBytes))};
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
    const auto rated = [&](const char* name) {
        return scaled_by(datasheet_figure(name, chip).figure, 1e6);
    };
    const Download::Flash& flash = transfer.flash;
    const FlashWrites usual =
        flash_writes(transfer, rated("block_ms"), flash.sector.figure, flash.page.figure);
    const FlashWrites worst = flash_writes(transfer, rated("worst_block_ms"),
                                           rated("worst_sector_ms"), rated("worst_page_ms"));

    Download::Time time{.handshake = transfer.handshake_ns,
                        .link = scaled_by(datasheet_figure("link_stretch", chip).figure,
                                          1e9 * std::max(by_rate_s, by_window_s)),
                        .cipher = scaled_by(transfer.record.receiving, records),
                        .flash = usual.erasing + usual.programming + checking,
                        .worst_flash = std::max(worst.erasing.high, usual.erasing.high) +
                                       std::max(worst.programming.high, usual.programming.high) +
                                       checking.high,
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
