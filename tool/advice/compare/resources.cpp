#include "advice/compare/resources.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <optional>

#include "results/storage.hpp"

namespace espbench::advice::compare {
namespace {

struct MemoryFigure {
    std::string_view name;
    std::optional<std::uint64_t> Row::* member;
    double slack;
};

constexpr auto kMemoryFigures = std::to_array<MemoryFigure>({
    {"heap_peak", &Row::heap_peak, kHeapNoise},
    {"heap_peak_internal", &Row::heap_peak_internal, kHeapNoise},
    {"heap_largest", &Row::heap_largest, kHeapNoise},
    {"stack", &Row::stack, kStackNoise},
});
// A soak with no leak may have given some memory back, and another run has no drift to show.
Resource drift_of(const Row& before, const Row& after, double new_drift) {
    const auto rounds = [](const Row& row) {
        return std::max(results::find_named(row.counters, "rounds").value_or(0) - 1, 1.0);
    };
    double old_drift =
        std::max(results::find_named(before.counters, "heap_drift").value_or(0), 0.0);
    // A leak that the baseline has too grows with the rounds.
    if (old_drift > kBuffersNoise)
        old_drift = std::round(old_drift * rounds(after) / rounds(before));
    return {"heap_drift", old_drift, std::max(new_drift, 0.0), kBuffersNoise};
}

}  // namespace

bool Resource::has_changed() const {
    return std::abs(new_value - old_value) > slack;
}

bool Resource::is_worse() const {
    return has_changed() && (new_value > old_value) != is_a_capacity;
}

double Resource::ratio() const {
    const double above = is_a_capacity ? old_value : new_value;
    const double below = is_a_capacity ? new_value : old_value;
    return below > 0 ? above / below : std::numeric_limits<double>::infinity();
}

std::vector<Resource> resources_of(const Row& before, const Row& after) {
    const bool repeats = noise_of(before) == 0 && noise_of(after) == 0;
    std::vector<Resource> resources;
    const auto add = [&](std::string_view name, std::uint64_t was, std::uint64_t is, double slack) {
        resources.push_back(
            {name, static_cast<double>(was), static_cast<double>(is), repeats ? 0 : slack});
    };
    for (const auto& [name, member, slack] : kMemoryFigures) {
        const auto old_bytes = before.*member;
        const auto new_bytes = after.*member;
        if (old_bytes && new_bytes) add(name, *old_bytes, *new_bytes, slack);
    }
    // A row leaves it out when it is 0.
    if (before.heap_peak && after.heap_peak && (before.heap_kept || after.heap_kept))
        add("heap_kept", before.heap_kept.value_or(0), after.heap_kept.value_or(0), kHeapNoise);
    if (const auto drift = results::find_named(after.counters, "heap_drift"))
        resources.push_back(drift_of(before, after, *drift));
    const auto add_counter = [&](std::string_view name, double slack, bool is_memory,
                                 bool is_a_capacity = false) {
        const auto was = results::find_named(before.counters, name);
        const auto is = results::find_named(after.counters, name);
        if (was && is) resources.push_back({name, *was, *is, slack, is_memory, is_a_capacity});
    };
    add_counter("round_trips", 0.5, false);
    add_counter("connections_at_once", 0.5, false, true);
    add_counter("encoded_bytes", 0, false);
    add_counter("flash_bytes", 0, true);
    add_counter("static_ram_bytes", 0, true);
    add_counter("idle_bytes", repeats ? 0 : kHeapNoise, true);
    if (!results::is_of_a_counting_device(before)) return resources;
    for (const char* name : {"erased_bytes", "programmed_bytes", "read_bytes"})
        add_counter(name, 0, false);
    return resources;
}

bool lacks_a_resource(const Row& before, const Row& after) {
    const std::vector<Resource> shared = resources_of(before, after);
    return std::ranges::any_of(resources_of(before, before), [&](const Resource& own) {
        return std::ranges::count(shared, own.name, &Resource::name) == 0;
    });
}

}  // namespace espbench::advice::compare
