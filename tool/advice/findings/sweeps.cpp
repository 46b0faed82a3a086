#include <algorithm>
#include <cmath>
#include <map>

#include "advice/findings/rules.hpp"
#include "core/units.hpp"
#include "results/codecs.hpp"
#include "results/words.hpp"
#include "support/groups.hpp"

namespace espbench::advice::findings {
namespace {

// Padding to whole blocks bends a line by less than this. A switch to DMA can bend it by more.
constexpr double kMostBend = 0.3;

struct Sweep {
    std::string name;
    std::map<double, Bounded> costs;  // By size.
};

struct Fit {
    std::string name;
    std::optional<double> fixed;  // Nothing where it is within noise of 0.
    double per_byte;
    bool is_straight;

    // The size at which the bytes cost as much as the call.
    [[nodiscard]] double break_even() const { return fixed.value_or(0) / per_byte; }
};

std::vector<Sweep> sweeps_of(const Figures& figures) {
    Groups<Sweep> sweeps;
    for (const results::Row* row : figures.rows()) {
        const auto size = static_cast<double>(row->traits.payload());
        // Sectors and flushes make steps of a file system's costs.
        if (size == 0 || !row->variant.empty() || row->traits.role == Role::storage) continue;
        // Libraries share these ids, and a compressor's cost turns on its data.
        if (results::is_of_a_codec_library(*row)) continue;
        const auto cost = figures.figure(*row, Metric::cost);
        if (!cost) continue;
        const std::string name(results::operation_of(*row));
        Sweep& sweep = sweeps[name];
        sweep.name = name;
        sweep.costs.emplace(size, *cost);
    }
    return std::move(sweeps.values());
}

// The line through the two ends. Least squares would let the largest size's noise swamp the fixed
// cost, which only the smallest shows.
std::optional<Fit> fit(const Sweep& sweep) {
    const auto [least_size, least] = *sweep.costs.begin();
    const auto [most_size, most] = *sweep.costs.rbegin();
    if (!is_clearly_less(least, most)) return std::nullopt;
    const double span = most_size - least_size;
    const double per_byte = (most.value - least.value) / span;
    const double fixed = least.value - per_byte * least_size;
    const double least_fixed = least.low - (most.high - least.low) / span * least_size;
    const bool is_straight = std::ranges::all_of(sweep.costs, [&](const auto& point) {
        const auto& [size, cost] = point;
        return std::abs(fixed + per_byte * size - cost.value) <= kMostBend * cost.value;
    });
    return Fit{sweep.name, least_fixed > 0 ? std::optional(fixed) : std::nullopt, per_byte,
               is_straight};
}

results::Grid::Line line_of(const Fit& fit, Unit unit) {
    const auto cost = [&](double value) {
        return results::Cell{std::string(format_cost(value, unit).view()), value};
    };
    if (!fit.is_straight) return {{{fit.name}, {"not linear"}, {}, {}}};
    if (!fit.fixed) return {{{fit.name}, {"in the noise"}, cost(fit.per_byte), {}}};
    return {{{fit.name},
             cost(*fit.fixed),
             cost(fit.per_byte),
             {results::bytes_in_words(fit.break_even()), fit.break_even()}}};
}

}  // namespace

std::optional<Finding> fixed_and_per_byte_costs(const Figures& figures) {
    // A line through a model's figures would only give back what the model assumes.
    if (figures.is_estimate()) return {};
    const std::string unit = figures.has_times() ? "" : ", instructions";
    Finding finding{
        phrase("Gather small messages: below its break-even size, most of a cost is fixed.")};
    finding.grid.headings = {
        {"Sweep", results::Content::name}, {"Fixed" + unit}, {"Per byte"}, {"Break-even"}};
    bool has_fixed_cost = false;
    for (const Sweep& sweep : sweeps_of(figures)) {
        const auto line = fit(sweep);
        if (!line) continue;
        has_fixed_cost |= line->is_straight && line->fixed;
        finding.grid.lines.push_back(line_of(*line, figures.unit()));
    }
    if (finding.grid.lines.empty()) return {};
    if (!has_fixed_cost) finding.advice = phrase("No sweep shows a fixed cost beyond noise.");
    return finding;
}

}  // namespace espbench::advice::findings
