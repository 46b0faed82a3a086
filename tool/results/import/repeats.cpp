#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include <fmt/core.h>

#include "results/import/logged_run.hpp"

namespace espbench::results {
namespace {

using RowKey = std::tuple<std::string, std::uint64_t, std::string>;
using Occurrences = std::map<RowKey, std::size_t>;

RowKey key_of(const Entry& entry) {
    return {entry.counterpart.id, entry.figure.bytes, entry.figure.variant};
}

// How often most of the operations that repeat occur. 1 if none does.
std::size_t usual_count(const Occurrences& totals) {
    std::map<std::size_t, std::size_t> operations_by_count{{1, 0}};
    for (const auto& [key, count] : totals) {
        if (count > 1) ++operations_by_count[count];
    }
    return std::ranges::max_element(
               operations_by_count, {},
               [](const auto& tally) { return std::pair{tally.second, tally.first}; })
        ->first;
}

// In runs that follow each other, no operation comes for the first time after another's second.
bool runs_take_turns(const std::vector<Entry>& entries, const Occurrences& totals,
                     std::size_t run_count) {
    Occurrences seen;
    std::vector<std::size_t> turns;
    for (const Entry& entry : entries) {
        if (totals.at(key_of(entry)) == run_count) turns.push_back(seen[key_of(entry)]++);
    }
    return !std::ranges::is_sorted(turns);
}

std::vector<LoggedRun> split_by_turn(LoggedRun stretch, const Occurrences& totals,
                                     std::size_t run_count) {
    std::vector<LoggedRun> runs;
    for (std::size_t turn = 1; turn <= run_count; ++turn) {
        const std::string note =
            fmt::format("In the log {} runs take turns. This one has figure {} of each operation.",
                        run_count, turn);
        runs.push_back({stretch.benchmark, stretch.facts, {}, {note}, stretch.finished});
    }
    Occurrences seen;
    for (Entry& entry : stretch.entries) {
        const RowKey key = key_of(entry);
        const bool has_known_run = totals.at(key) == run_count;
        if (!has_known_run) {
            entry.failed = false;
            entry.figure.flaw = fmt::format(
                "{} runs take turns, and nothing tells which of them this is from", run_count);
        }
        runs[has_known_run ? seen[key]++ : 0].entries.push_back(std::move(entry));
    }
    return runs;
}

std::vector<LoggedRun> split_in_sequence(LoggedRun stretch, const Occurrences& totals) {
    std::vector<LoggedRun> runs;
    std::set<RowKey> keys;
    for (Entry& entry : stretch.entries) {
        if (runs.empty() || keys.contains(key_of(entry))) {
            runs.push_back({stretch.benchmark, stretch.facts});
            keys.clear();
        }
        keys.insert(key_of(entry));
        runs.back().entries.push_back(std::move(entry));
    }
    runs.back().finished = stretch.finished;
    for (std::size_t i = 1; i < runs.size(); ++i) {
        if (runs[i].entries.size() == totals.size() && runs[i - 1].entries.size() == totals.size())
            continue;
        runs[i].notes.push_back(fmt::format(
            "Warning: a run is taken to start in line {}, where an operation repeats, but its "
            "operations are not those of the others. If it starts elsewhere, split the log there.",
            runs[i].entries.front().line.number));
    }
    return runs;
}

}  // namespace

std::vector<LoggedRun> split_at_repeats(LoggedRun stretch) {
    Occurrences totals;
    for (const Entry& entry : stretch.entries) ++totals[key_of(entry)];
    const std::size_t run_count = usual_count(totals);
    if (runs_take_turns(stretch.entries, totals, run_count))
        return split_by_turn(std::move(stretch), totals, run_count);
    return split_in_sequence(std::move(stretch), totals);
}

}  // namespace espbench::results
