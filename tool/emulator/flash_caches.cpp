#include "emulator/flash_caches.hpp"

#include <algorithm>
#include <bit>
#include <span>

namespace espbench::emulator {
namespace {

using results::Event;

enum class Holds : std::uint8_t { code, data, both };

struct Geometry {
    Event event;
    std::uint32_t kib;
    std::uint32_t ways;
    Holds holds = Holds::both;
    bool evicts_the_oldest = false;  // And not the one that was used longest ago.
    std::uint32_t layout = 0;
    double weight = 1;

    [[nodiscard]] constexpr std::uint32_t sets() const {
        return kib * 1024 / FlashCaches::kLineSize / ways;
    }
};

// With two ways, misses depend on where the linker happens to put each file. So the ESP32's are the
// mean of as many layouts as a word has bits left for.
constexpr Geometry esp32_with(std::uint32_t layout) {
    return {.event = Event::misses_esp32,
            .kib = 32,
            .ways = 2,
            .layout = layout * 0x9e3779b9U,
            .weight = 1.0 / 9};
}

// data/model/prices.txt says which chip has which, with the sources.
constexpr std::array<Geometry, FlashCaches::kGeometries> kEachGeometry{{
    esp32_with(0),
    esp32_with(1),
    esp32_with(2),
    esp32_with(3),
    esp32_with(4),
    esp32_with(5),
    esp32_with(6),
    esp32_with(7),
    esp32_with(8),
    {.event = Event::misses_8k_8k, .kib = 8, .ways = 4, .holds = Holds::code},
    {.event = Event::misses_8k_8k, .kib = 8, .ways = 4, .holds = Holds::data},
    {.event = Event::misses_16k_32k, .kib = 16, .ways = 8, .holds = Holds::code},
    {.event = Event::misses_16k_32k, .kib = 32, .ways = 8, .holds = Holds::data},
    {.event = Event::misses_16k, .kib = 16, .ways = 8, .evicts_the_oldest = true},
    {.event = Event::misses_32k, .kib = 32, .ways = 4},
    {.event = Event::misses_128k, .kib = 128, .ways = 8},
}};

constexpr const Geometry& geometry_of(std::size_t cache) {
    return kEachGeometry[cache % FlashCaches::kGeometries];
}

constexpr std::uint32_t caches_without(Holds holds) {
    std::uint32_t caches = 0;
    for (std::size_t cache = 0; cache < FlashCaches::kCaches; ++cache)
        caches |= geometry_of(cache).holds == holds ? 0 : 1U << cache;
    return caches;
}
constexpr std::uint32_t kCodeCaches = caches_without(Holds::data);
constexpr std::uint32_t kDataCaches = caches_without(Holds::code);
constexpr std::uint32_t kCachesWithDrivers = ~0U << FlashCaches::kGeometries;

// The lines that a call passes through, from the functions' sizes in a C3's firmware at -Og.
constexpr std::uint32_t kShaLines = 44;
constexpr std::uint32_t kAesLines = 84;
constexpr std::uint32_t kGcmLines = 56;
constexpr std::uint32_t kDriverLines = kShaLines + kAesLines + kGcmLines;

// Another layout moves each piece of 8 KiB, which is about one of Mbed TLS's files.
std::uint32_t set_of(std::uint32_t line, const Geometry& geometry) {
    constexpr std::uint32_t kLinesInPiece = 8192 / FlashCaches::kLineSize;
    const std::uint32_t piece = line / kLinesInPiece;
    return (line + (piece * piece * geometry.layout >> 20U)) & (geometry.sets() - 1);
}

}  // namespace

FlashCaches::FlashCaches(std::size_t flash_size)
    : lines_(flash_size / kLineSize + kDriverLines + 2) {
    set_replaced(false);
    empty();
}

void FlashCaches::set_replaced(bool is_replaced) {
    const std::uint32_t followed = is_replaced ? ~kCachesWithDrivers : ~0U;
    code_caches_ = kCodeCaches & followed;
    data_caches_ = kDataCaches & followed;
}

void FlashCaches::fetch_driver(results::Kind kind, std::uint64_t now, results::Counts& counts) {
    using results::Kind;
    if (kind == Kind::aes_key || kind == Kind::gcm_aes) return;
    const auto first = static_cast<std::uint32_t>(lines_.size() - 1 - kDriverLines);
    const std::uint32_t begin = kind < Kind::aes ? 0 : kShaLines;
    const std::uint32_t end = kind < Kind::aes    ? kShaLines
                              : kind == Kind::aes ? kShaLines + kAesLines
                                                  : kDriverLines;
    Misses misses{};
    for (std::uint32_t line = first + begin; line < first + end; ++line)
        touch(line, kCodeCaches & kCachesWithDrivers, now, misses);
    add_to(counts, misses);
}

void FlashCaches::empty() {
    std::ranges::fill(lines_, Line{});
    for (std::size_t cache = 0; cache < kCaches; ++cache) {
        contents_[cache].assign(std::size_t{geometry_of(cache).sets()} * geometry_of(cache).ways,
                                static_cast<std::uint32_t>(lines_.size() - 1));
    }
}

void FlashCaches::fill(std::uint32_t line, std::uint32_t caches, Misses& misses) {
    lines_[line].absent &= ~caches;
    for (; caches != 0; caches &= caches - 1) {
        const auto cache = static_cast<std::size_t>(std::countr_zero(caches));
        const Geometry& geometry = geometry_of(cache);
        const auto set =
            std::span(contents_[cache])
                .subspan(std::size_t{set_of(line, geometry)} * geometry.ways, geometry.ways);
        auto victim = set.end() - 1;
        if (geometry.evicts_the_oldest) {
            std::rotate(set.begin(), set.begin() + 1, set.end());
        } else {
            victim = std::ranges::min_element(
                set, {}, [&](std::uint32_t held) { return lines_[held].used; });
        }
        lines_[*victim].absent |= 1U << cache;
        *victim = line;
        ++misses[cache];
    }
}

void FlashCaches::add_to(results::Counts& counts, const Misses& misses) {
    for (std::size_t cache = 0; cache < kCaches; ++cache) {
        const Geometry& geometry = geometry_of(cache);
        counts[cache < kGeometries ? geometry.event : with_drivers(geometry.event)] +=
            geometry.weight * misses[cache];
    }
}

}  // namespace espbench::emulator
