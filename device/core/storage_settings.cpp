#include "core/storage_settings.hpp"

#include <algorithm>
#include <limits>

#include "core/text.hpp"

namespace espbench {
namespace {

constexpr std::uint32_t kKiB = 1024;
constexpr std::uint32_t kMiB = 1024 * kKiB;

using setting::parses;
using enum setting::AccessSetting::Form;

constexpr auto kStorageSettings = std::to_array<setting::AccessSetting>({
    {setting::kCard, text, 1, 100, "the SD card's bus and pins: spi,sck=6,mosi=7,miso=2,cs=10", "",
     parses<parse_card>},
    {setting::kCardMhz, text, 1, 40, "its clock, or several to sweep: 20,4,40", "",
     parses<parse_card_clocks>},
    {setting::kMedia, text, 1, 40, "what storage.file uses: card, flash-fat, flash-littlefs or all",
     "", parses<parse_media>},
});

Result<CardWiring> parse_spi(std::string_view pins) {
    CardWiring card;
    const auto signals = std::to_array<Signal>({{"sck", &card.clock},
                                                {"mosi", &card.command},
                                                {"miso", card.data.data()},
                                                {"cs", &card.select},
                                                {"ldo", &card.regulator, true}});
    EB_TRY(parse_wiring(pins, signals, "a card on spi takes sck, mosi, miso and cs"));
    return card;
}

Result<CardWiring> parse_sdmmc(std::string_view pins) {
    constexpr const char* kRule = "a card on sdmmc takes clk, cmd and d0, and for 4 bits d1 to d3";
    CardWiring card{.is_spi = false};
    auto& [d0, d1, d2, d3] = card.data;
    const auto signals = std::to_array<Signal>({{"clk", &card.clock},
                                                {"cmd", &card.command},
                                                {"d0", &d0},
                                                {"d1", &d1, true},
                                                {"d2", &d2, true},
                                                {"d3", &d3, true},
                                                {"ldo", &card.regulator, true}});
    EB_TRY(parse_wiring(pins, signals, kRule));
    const auto unwired = std::ranges::count(card.data, kNoPin);
    EB_TRY(require(unwired == 0 || unwired == 3, kRule, "a signal has no GPIO"));
    return card;
}

}  // namespace

std::span<const setting::AccessSetting> setting::storage_settings() {
    return kStorageSettings;
}

Result<CardWiring> parse_card(std::string_view text) {
    const std::string_view bus = take_item(text);
    if (equals_ignoring_case(bus, "spi")) return parse_spi(text);
    if (equals_ignoring_case(bus, "sdmmc")) return parse_sdmmc(text);
    return failure(nullptr, "a card starts with spi or sdmmc, as in spi,sck=6,mosi=7,miso=2,cs=10");
}

Result<CardClocks> parse_card_clocks(std::string_view text) {
    constexpr std::uint8_t kUsualMhz = 20;
    constexpr std::uint8_t kHighSpeedMhz = 50;
    CardClocks clocks;
    for (std::string_view item = take_item(text); !item.empty(); item = take_item(text)) {
        const std::uint8_t mhz = parse_number<std::uint8_t>(item).value_or(0);
        if (mhz != 0 && std::ranges::count(clocks, mhz) != 0) continue;
        EB_TRY(require(mhz != 0 && mhz <= kHighSpeedMhz && !clocks.full(), nullptr,
                       "a card takes up to 8 clocks, each a whole number of MHz from 1 to 50"));
        clocks.push_back(mhz);
    }
    if (clocks.empty()) clocks.push_back(kUsualMhz);
    return clocks;
}

Result<MediaChoice> parse_media(std::string_view text) {
    MediaChoice choice;
    for (std::string_view item = take_item(text); !item.empty(); item = take_item(text)) {
        bool is_known = false;
        for (const auto& [name, is_chosen] : {std::pair{std::string_view("card"), &choice.card},
                                              {kFlashFatVariant, &choice.flash_fat},
                                              {kFlashLittlefsVariant, &choice.flash_littlefs}}) {
            if (equals_ignoring_case(item, name) || equals_ignoring_case(item, "all"))
                is_known = *is_chosen = true;
        }
        EB_TRY(require(is_known, nullptr, "a medium is card, flash-fat, flash-littlefs or all"));
    }
    return choice;
}

PassLimits limits_of(std::string_view variant, std::uint32_t samples) {
    constexpr std::uint32_t kAny = std::numeric_limits<std::uint32_t>::max();
    constexpr PassLimits kFolder{5, 100, 8 * kMiB, kAny, 256 * kMiB, 16 * kMiB};
    constexpr PassLimits kCard{3, 900, 8 * kMiB, kAny, 256 * kMiB, 16 * kMiB};
    // Each flush of FAT's erases the same few sectors.
    constexpr PassLimits kFlash{3, 500, 32 * kKiB, 8, 512 * kKiB, 128 * kKiB, false};
    PassLimits limits = variant == kFolderVariant ? kFolder
                        : is_of_a_card(variant)   ? kCard
                                                  : kFlash;
    if (samples != 0) limits.passes = samples;
    return limits;
}

std::uint32_t flush_interval(std::string_view mode) {
    if (mode == "durable") return 1;
    return parse_number<std::uint32_t>(mode.substr(mode.rfind('-') + 1)).value_or(0);
}

}  // namespace espbench
