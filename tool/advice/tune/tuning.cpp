#include "advice/tune/tuning.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include <fmt/format.h>

#include "core/filter.hpp"
#include "model/estimates.hpp"
#include "runner/recording.hpp"
#include "sdk/rv32_image.hpp"
#include "support/strings.hpp"

namespace espbench::advice {
namespace {

// A handshake's count moves by about 1 % with the server's randomness, and its heap by a few bytes.
// Flash is exact, but so little is not worth a change.
double least_gain(Goal goal) {
    return goal == Goal::time ? 0.02 : 0.005;
}

using Options = std::vector<std::string>;

Trial try_change(const Change& change, const Measure& measure, const Options& base = {}) {
    Options options = base;
    std::ranges::copy(change.options, std::back_inserter(options));
    Trial trial{.change = change, .is_on_top = !base.empty()};
    try {
        trial.handshake = {measure(base, change.baseline), measure(options, change.handshake)};
        if (!change.witness.empty())
            trial.witness = {measure(base, change.witness), measure(options, change.witness)};
    } catch (const VariantFailed& error) {
        return {.change = change, .failure = error.what()};
    }
    return trial;
}

void file(const Trial& trial, Tuning& tuning) {
    if (!trial.failure.empty()) return tuning.failed.push_back(trial);
    const auto gain = [&](const Trial& each) { return each.handshake.gain(tuning.goal); };
    const auto rank = [&](const Trial& each) { return std::pair(!each.is_on_top, gain(each)); };
    auto& list = gain(trial) >= least_gain(tuning.goal) ? tuning.ranked : tuning.unhelpful;
    list.insert(std::ranges::upper_bound(list, rank(trial), std::greater(), rank), trial);
}

// Decides the use of each ranked change.
Change combine(Tuning& tuning, const std::vector<std::string>& allowed) {
    Change combined{.name = "All together"};
    std::set<std::string> settled;  // By a better rival.
    for (Trial& trial : tuning.ranked) {
        const Change& change = trial.change;
        trial.use = Trial::Use::none;
        if (!change.is_combinable() || settled.contains(change.rivals)) continue;
        trial.use = Trial::Use::offered;
        if (!change.consent.empty() && std::ranges::count(allowed, change.consent) == 0) continue;
        trial.use = Trial::Use::taken;
        if (!change.rivals.empty()) settled.insert(change.rivals);
        std::ranges::copy(change.options, std::back_inserter(combined.options));
    }
    return combined;
}

Cost cost_of(const sdk::Rv32Image& image, const sdk::Project& project, const std::string& id) {
    runner::Preparation preparation;
    runner::RecordingSession session(runner::load_image(image.file()), preparation);
    const std::array recorded{session.record(id)};
    const results::Row row =
        model::estimate_recording(project, session.session().file().run, recorded).rows.at(0);
    if (!row.median || !row.heap_peak) {
        throw VariantFailed(
            fmt::format("{} {}: {}", id, name_of(row.status), printable(row.reason)));
    }
    const sdk::Footprint footprint = image.footprint();
    return {results::find_named(row.counters, "computing").value_or(*row.median),
            static_cast<double>(*row.heap_peak), static_cast<double>(footprint.flash),
            static_cast<double>(footprint.static_ram)};
}

}  // namespace

double Cost::of(Goal goal) const {
    switch (goal) {
        case Goal::time: return ns;
        case Goal::heap: return heap;
        default: return flash;
    }
}

Measure estimate_on(const results::Chip& chip) {
    return [stock = sdk::Project::open(chip.name, {.profile = "stock"})](const Options& options,
                                                                         const std::string& id) {
        fmt::print(stderr, "{} with {}\n", id,
                   options.empty() ? "the stock profile" : fmt::to_string(fmt::join(options, " ")));
        try {
            return cost_of(sdk::Rv32Image::with_options(options), stock.with_lines(options), id);
        } catch (const sdk::BuildFailed& error) {
            throw VariantFailed(error.what());
        }
    };
}

std::vector<Change> changes_named(const std::string& words) {
    std::vector<Change> changes;
    for (const Change& change : known_changes()) {
        if (matches('*' + words + '*', change.name)) changes.push_back(change);
    }
    if (!changes.empty()) return changes;
    throw BadInput(
        fmt::format("no change has '{}' in its name. Try 'records' or 'resume'.", words));
}

Tuning tune(Goal goal, std::span<const Change> changes, const Measure& measure_anew,
            const std::vector<std::string>& allowed) {
    std::map<std::pair<Options, std::string>, Cost> known;
    const Measure measure = [&](const Options& options, const std::string& id) {
        const std::pair variant(options, id);
        if (!known.contains(variant)) known.emplace(variant, measure_anew(options, id));
        return known.at(variant);
    };
    Tuning tuning;
    tuning.goal = goal;
    tuning.stock = measure({}, kHandshake);
    const auto comes_first = [&](const Change& change) {
        return goal == Goal::time && change.comes_first;
    };
    for (const Change& change : changes) {
        if (comes_first(change)) file(try_change(change, measure), tuning);
    }
    const Options base = combine(tuning, allowed).options;
    for (const Change& change : changes) {
        if (comes_first(change) || (change.only_saves_flash && goal != Goal::flash)) continue;
        const Trial trial = try_change(change, measure, base);
        file(trial, tuning);
        if (trial.failure.empty() && base.empty() && change.options == Options{kOptimiseForSize})
            tuning.at_os = trial.handshake.after;
    }
    tuning.combined = try_change(combine(tuning, allowed), measure);
    return tuning;
}

}  // namespace espbench::advice
