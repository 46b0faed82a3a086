#include "core/flash.hpp"
#include "model/rows.hpp"

namespace espbench::model {

void add_flash_traffic(const results::Row& counted, const Pricing& pricing, Terms& terms) {
    constexpr double kLineBytes = 32;
    // Beneath FAT, ESP-IDF's wear levelling moves a sector after this many erases.
    constexpr double kErasesPerMove = 16;
    if (counted.traits.role != Role::storage) return;
    const auto counter = [&](const char* name) {
        return results::find_named(counted.counters, name).value_or(0);
    };
    const double erased = counter("erased_bytes");
    const double moved = counted.traits.protocol == "littlefs" ? 0 : erased / kErasesPerMove;
    const double calls = counter("reads") + counter("programs") + counter("erases");
    if (calls == 0) return;
    terms["nor.sector_ms"] += 1e6 * (erased + moved) / kSectorBytes;
    terms["nor.page_ms"] += 1e6 * (counter("programmed_bytes") + moved) / kPageBytes;
    terms["nor.read"] +=
        (counter("read_bytes") + moved) / kLineBytes * pricing.setup().flash.line_ns();
    terms["nor.call"] += calls * 1000 / pricing.setup().cpu_mhz;
}

}  // namespace espbench::model
