// What the storage cases are to write to, and how much. The console's `set` and the tool's options
// take the same values, by the same rules.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "core/access_settings.hpp"
#include "core/fixed_vector.hpp"
#include "core/wiring.hpp"

namespace espbench {
namespace setting {

inline constexpr const char* kFolder = "dir";
inline constexpr const char* kCard = "card";
inline constexpr const char* kCardMhz = "card-mhz";
inline constexpr const char* kMedia = "medium";

std::span<const AccessSetting> storage_settings();

}  // namespace setting

// The one folder that the cases make, on a PC or a card. It is a short name of FAT's.
inline constexpr const char* kWorkFolder = "espbench.tmp";

// The variants of storage.file. A card's is its bus and its clock, as in "sdspi-20mhz".
inline constexpr std::string_view kFolderVariant = "folder";
inline constexpr std::string_view kFlashFatVariant = "flash-fat";
inline constexpr std::string_view kFlashLittlefsVariant = "flash-littlefs";
constexpr bool is_of_a_card(std::string_view variant) {
    return variant.starts_with("sd");
}

struct CardWiring {
    bool is_spi = true;
    int clock = kNoPin;
    int command = kNoPin;                                     // On SPI, MOSI.
    std::array<int, 4> data{kNoPin, kNoPin, kNoPin, kNoPin};  // On SPI the first alone, as MISO.
    int select = kNoPin;
    int regulator = kNoPin;  // The chip's own LDO that powers the card, on a P4.

    [[nodiscard]] std::string_view bus() const { return is_spi ? "sdspi" : "sdmmc"; }
};
Result<CardWiring> parse_card(std::string_view text);

// In MHz, each once. An empty text means ESP-IDF's default.
using CardClocks = FixedVector<std::uint8_t, 8>;
Result<CardClocks> parse_card_clocks(std::string_view text);

struct MediaChoice {
    bool card = false;
    bool flash_fat = false;
    bool flash_littlefs = false;
};
// An empty text chooses nothing.
Result<MediaChoice> parse_media(std::string_view text);

// A case on a medium takes its samples in passes of equal length (docs/storage.md).
struct PassLimits {
    std::uint32_t passes;
    std::uint32_t pass_ms;
    std::uint32_t pass_bytes;  // A pass has one flush's worth at least, even if that is more.
    std::uint32_t flushes;     // In a pass.
    std::uint32_t file_bytes;
    std::uint32_t prepared_bytes;  // Of a file that is written first, to be read or overwritten.
    // Then a pass of appending ends with a flush, or it would time the cache.
    bool has_write_cache = true;
};
// With `samples` at 0, the medium's usual number of passes.
PassLimits limits_of(std::string_view variant, std::uint32_t samples);

// From a case's traits: after how many operations it flushes. 0 if only a pass's end does.
std::uint32_t flush_interval(std::string_view mode);

}  // namespace espbench
