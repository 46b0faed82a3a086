#include "advice/tune/tuning.hpp"

#include <algorithm>
#include <set>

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
    auto& list = gain(trial) >= least_gain(tuning.goal) ? tuning.ranked : tuning.unhelpful;
    list.insert(std::ranges::upper_bound(list, gain(trial), std::greater(), gain), trial);
}

Change combine(const Tuning& tuning) {
    Change combined{.name = "All together"};
    std::set<std::string> settled;
    for (const Trial& trial : tuning.ranked) {
        const Change& change = trial.change;
        if (!change.is_combinable() || tuning.withholds(change)) continue;
        if (!change.rivals.empty() && !settled.insert(change.rivals).second) continue;
        std::ranges::copy(change.options, std::back_inserter(combined.options));
    }
    return combined;
}

}  // namespace

double Cost::of(Goal goal) const {
    switch (goal) {
        case Goal::time: return instructions;
        case Goal::heap: return heap;
        default: return flash;
    }
}

bool Tuning::withholds(const Change& change) const {
    return !change.consent.empty() && std::ranges::count(allowed, change.consent) == 0;
}

Tuning tune(Goal goal, std::span<const Change> changes, const Measure& measure,
            std::vector<std::string> allowed) {
    Tuning tuning;
    tuning.goal = goal;
    tuning.allowed = std::move(allowed);
    tuning.stock = measure({}, kHandshake);
    const auto comes_last = [&](const Change& change) {
        return goal == Goal::time && change.depends_on_level;
    };
    for (const Change& change : changes) {
        if (comes_last(change) || (change.only_saves_flash && goal != Goal::flash)) continue;
        const Trial trial = try_change(change, measure);
        file(trial, tuning);
        if (trial.failure.empty() && change.options == Options{kOptimiseForSize})
            tuning.at_os = trial.handshake.after;
    }
    for (const Change& change : changes) {
        if (comes_last(change)) file(try_change(change, measure, combine(tuning).options), tuning);
    }
    tuning.combined = try_change(combine(tuning), measure);
    return tuning;
}

}  // namespace espbench::advice
