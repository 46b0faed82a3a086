#include "results/storage.hpp"

#include <cstdlib>

#include "core/catalog.hpp"
#include "core/flash.hpp"
#include "core/storage_settings.hpp"
#include "core/text.hpp"
#include "results/json.hpp"

namespace espbench::results {

bool is_of_a_counting_device(const Row& row) {
    const std::string& protocol = row.traits.protocol;
    return row.traits.role == Role::storage &&
           (protocol == "littlefs" || protocol == "fat" || protocol == "sqlite");
}

bool is_of_a_crypto_library(const Row& row) {
    return row.provider != kPlatformProvider && row.traits.role != Role::storage &&
           row.traits.role != Role::codec;
}

Medium medium_of(const Row& row) {
    const std::size_t dash = row.variant.rfind('-');
    if (dash == std::string::npos) return {row.variant, std::nullopt};
    char* unit = nullptr;
    const double mhz = std::strtod(row.variant.c_str() + dash + 1, &unit);
    constexpr double kFastestBus = 1000;
    if (std::string_view(unit) != "mhz" || !(mhz > 0 && mhz <= kFastestBus))
        return {row.variant, std::nullopt};
    return {row.variant.substr(0, dash), mhz};
}

std::optional<double> bus_mhz(const Row& row) {
    const auto khz = find_named(row.counters, "bus_khz");
    if (khz > 0.0) return *khz / 1000;
    const std::string stated = plain_value(find_named(row.conditions, "spi_mhz").value_or("0"));
    const double mhz = std::strtod(stated.c_str(), nullptr);
    return mhz > 0 ? std::optional(mhz) : medium_of(row).mhz;
}

std::optional<double> bytes_between_flushes(const Row& row) {
    const std::uint32_t writes = flush_interval(row.traits.mode);
    if (writes == 0 || row.traits.size == 0) return std::nullopt;
    return static_cast<double>(writes) * row.traits.size;
}

std::optional<double> write_amplification(const Row& row) {
    const auto programmed = find_named(row.counters, "programmed_bytes");
    if (!(programmed > 0.0) || row.traits.size == 0) return std::nullopt;
    return *programmed / row.traits.size;
}

std::optional<double> erased_sectors(const Row& row) {
    const auto bytes = find_named(row.counters, "erased_bytes");
    return bytes ? std::optional(*bytes / kSectorBytes) : std::nullopt;
}

}  // namespace espbench::results
