#include "advice/compare/acceleration.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <tuple>

namespace espbench::advice::compare {
namespace {

bool uses_a_unit_that_is_off_in(const Run& run, const Run& other) {
    return std::ranges::any_of(run.accelerators, [&](const auto& unit) {
        return unit.second && results::find_named(other.accelerators, unit.first) == false;
    });
}

// What would be taken for the accelerators' work. Their own settings are among the options.
bool confounds(const Difference& difference) {
    constexpr auto kCauses = std::to_array<std::string_view>(
        {"evidence", "target", "clock", "SDK", "library ", "optimization", "profile"});
    const auto is_cause = [&](std::string_view name) { return difference.name.starts_with(name); };
    return !difference.old_value.empty() && !difference.new_value.empty() &&
           std::ranges::any_of(kCauses, is_cause);
}

struct SavingAtSize {
    GainAtSize at;
    double saving;  // Software's cost less hardware's.
};

struct Sweep {
    Gain gain;
    std::vector<SavingAtSize> points;
};

Ratio inverse_of(const Ratio& ratio) {
    return {1 / ratio.value, {1 / ratio.interval.high, 1 / ratio.interval.low}, ratio.basis};
}

Gain conclude(Sweep sweep) {
    Gain& gain = sweep.gain;
    std::vector<SavingAtSize>& points = sweep.points;
    std::ranges::sort(points, {}, [](const SavingAtSize& point) { return point.at.size; });
    for (const SavingAtSize& point : points) gain.sizes.push_back(point.at);

    std::size_t first_win = points.size();
    while (first_win > 0 && hardware_wins(points[first_win - 1].at.gain)) --first_win;
    if (first_win == points.size()) return gain;
    const SavingAtSize& win = points[first_win];
    gain.wins_from = win.at.size;
    if (first_win > 0 && points[first_win - 1].saving < 0) {
        const SavingAtSize& loss = points[first_win - 1];
        const double share = -loss.saving / (win.saving - loss.saving);
        gain.break_even = static_cast<double>(loss.at.size) +
                          share * static_cast<double>(win.at.size - loss.at.size);
    }
    return gain;
}

}  // namespace

bool hardware_wins(const Ratio& gain) {
    return change_shown_by(gain) == Change::slower;
}

bool software_wins(const Ratio& gain) {
    return change_shown_by(gain) == Change::faster;
}

std::vector<Gain> acceleration(const Comparison& comparison) {
    const bool old_has_more = uses_a_unit_that_is_off_in(*comparison.old_run, *comparison.new_run);
    const bool new_has_more = uses_a_unit_that_is_off_in(*comparison.new_run, *comparison.old_run);
    if (old_has_more == new_has_more || std::ranges::any_of(comparison.setup, confounds)) return {};

    std::vector<Sweep> sweeps;
    std::map<std::tuple<std::string_view, std::string_view, std::string_view>, std::size_t> places;
    for (const RowComparison& row : comparison.rows) {
        if (!row.measured || row.old_row->provider != row.new_row->provider) continue;
        const Row& hardware = old_has_more ? *row.old_row : *row.new_row;
        const Row& software = old_has_more ? *row.new_row : *row.old_row;
        const std::string_view operation = operation_of(hardware);
        const std::uint64_t size = hardware.traits.size;
        const char* unit = size == 0 ? "" : hardware.traits.payload() == 0 ? "bits" : "B";
        const auto [place, is_new] =
            places.try_emplace({operation, hardware.provider, hardware.variant}, sweeps.size());
        if (is_new)
            sweeps.push_back(
                {{std::string(operation), hardware.provider, hardware.variant, unit, {}}, {}});
        sweeps[place->second].points.push_back(
            {{size, old_has_more ? *row.measured : inverse_of(*row.measured)},
             software.median.value_or(0) - hardware.median.value_or(0)});
    }
    std::vector<Gain> gains(sweeps.size());
    std::ranges::transform(sweeps, gains.begin(), conclude);
    return gains;
}

}  // namespace espbench::advice::compare
