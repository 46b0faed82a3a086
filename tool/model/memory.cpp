// An operation's memory on a chip. What ESP-IDF adds was read from the firmware, on the emulated
// C3.
#include <algorithm>
#include <array>
#include <cmath>

#include "model/mbedtls4.hpp"
#include "model/rows.hpp"

namespace espbench::model {
namespace {

using results::Kind;
using results::Work;

constexpr std::uint64_t kDriverStack = 250;

// Two descriptors of 12 bytes for each 4,092 bytes of a call.
std::uint64_t heap_of_aes_dma(const Work& work) {
    const double bytes = 16 * work.units / std::max(work.calls, 1e-9);
    return 24 * static_cast<std::uint64_t>(std::ceil(std::min(bytes, 1e6) / 4092));
}

// A product that is too long for the unit is made of halves.
std::uint64_t heap_of_halves(const Work& work, const results::Chip& chip) {
    const std::uint64_t words = work.job.sizes[0] + work.job.sizes[1];
    return words * 32 > chip.mpi_bits ? 3 * words * (words * 16 > chip.mpi_bits ? 2 : 1) : 0;
}

// What newlib takes beyond the core's picolibc, at most, for each TextCall.
std::uint64_t stack_of_newlib(const Work& work, const sdk::Setup& setup) {
    constexpr std::array<std::uint64_t, 3> kMore{1350, 1450, 230};
    return is_newlibs(work, setup) ? kMore.at(work.job.sizes[0]) : 0;
}

}  // namespace

bool is_newlibs(const Work& work, const sdk::Setup& setup) {
    return work.job.kind == Kind::text && setup.idf < sdk::Version{6, 0, 0};
}

// What an accelerator takes over needs none of the software's heap or stack.
void estimate_memory(std::span<const Work> all, const Pricing& pricing, results::Row& row) {
    MemoryOfMbedtls4 changed;
    if (approximates_mbedtls4(pricing.setup())) {
        changed = memory_of_mbedtls4(all, pricing.setup());
        all = changed.work;
    }
    if (row.heap_kept > 0U) {
        const auto kept = static_cast<std::int64_t>(row.heap_kept.value_or(0)) + changed.kept_more;
        row.heap_kept = static_cast<std::uint64_t>(std::max<std::int64_t>(kept, 0));
    }
    const results::Chip& chip = *pricing.setup().chip;
    std::uint64_t peak = 0;
    std::uint64_t largest = 0;
    std::uint64_t stack = 0;
    std::uint64_t drivers_heap = 0;
    bool calls_a_driver = false;
    for (const Work& work : all) {
        const std::string_view unit = pricing.unit_for(work);
        const Kind kind = work.job.kind;
        calls_a_driver |= !unit.empty();
        if (unit == "AES" && chip.name != "esp32" && (kind == Kind::aes || kind == Kind::gcm))
            drivers_heap = std::max(drivers_heap, heap_of_aes_dma(work));
        if (unit == "MPI" && kind == Kind::product)
            drivers_heap = std::max(drivers_heap, heap_of_halves(work, chip));
        // mbedtls_tuning hands the driver its input and R squared as numbers on the heap.
        if (unit == "MPI" && kind == Kind::tuned_power)
            peak = std::max<std::uint64_t>(peak, work.heap_peak + 8U * work.job.sizes[0]);
        if (!unit.empty()) continue;
        peak = std::max<std::uint64_t>(peak, work.heap_peak);
        largest = std::max<std::uint64_t>(largest, work.heap_largest);
        stack = std::max(stack, work.stack + stack_of_newlib(work, pricing.setup()));
    }
    row.heap_peak = std::max(peak, drivers_heap);
    row.heap_largest = largest;
    row.stack = stack + (calls_a_driver ? kDriverStack : 0);
    if (row.heap_kept == 0U) row.heap_kept.reset();
}

// A datagram is held with its reply, and a burst with an acknowledgement and a reply, up to the
// window. While the chip computes, one segment of TCP waits.
void add_packet_buffers(std::span<const Work> all, const sdk::Setup& setup, results::Row& row) {
    constexpr std::uint64_t kLongBurst = 4;
    MemoryOfMbedtls4 changed;
    if (approximates_mbedtls4(setup)) {
        changed = memory_of_mbedtls4(all, setup);
        all = changed.work;
    }
    const std::uint64_t computing = row.heap_peak.value_or(0);
    for (const Work& work : all) {
        if (work.job.kind != Kind::send && work.job.kind != Kind::receive) continue;
        const std::uint64_t segments = work.job.sizes[0];
        const std::uint64_t window =
            work.job.kind == Kind::send ? setup.segments_to_send : setup.segments_to_receive;
        const std::uint64_t buffers =
            segments < kLongBurst ? std::min(segments + 2, window + 1) : window + 1;
        row.heap_peak =
            std::max({row.heap_peak.value_or(0), work.heap_peak + buffers * sdk::kPacketBufferBytes,
                      computing + (segments == 0 ? 0 : sdk::kPacketBufferBytes)});
        row.heap_largest = std::max(row.heap_largest.value_or(0), sdk::kPacketBufferBytes);
    }
}

}  // namespace espbench::model
