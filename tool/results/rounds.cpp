#include "results/rounds.hpp"

#include <algorithm>
#include <vector>

#include <fmt/core.h>

#include "core/statistics.hpp"
#include "core/units.hpp"
#include "results/json.hpp"
#include "support/figures.hpp"

namespace espbench::results {
namespace {

constexpr const char* kPassedRounds = "passed_rounds";
constexpr std::size_t kFewestRounds = 3;
// More than `run` takes. A comparison forms every pair of them.
constexpr std::size_t kTooManyRounds = 64;
constexpr double kUndisturbedShare = 0.99;

// Empty if the file's rounds do not fit its samples.
std::vector<std::span<const double>> samples_by_round(const Row& row) {
    std::vector<std::span<const double>> rounds;
    std::span<const double> rest = row.samples;
    for (const std::uint64_t count : row.rounds) {
        if (count == 0 || count > rest.size()) return {};
        rounds.push_back(rest.first(count));
        rest = rest.subspan(count);
    }
    return rounds;
}

void take_medians(std::span<const Row> parts, Named<double> Row::* list, Row& row) {
    for (auto& [name, value] : row.*list) {
        std::vector<double> values;
        for (const Row& part : parts) values.push_back(find_named(part.*list, name).value_or(0));
        value = to_thousandths(median_of(values));
    }
}

void summarize_rounds(Row& row) {
    std::vector<double> sorted = row.samples;
    std::ranges::sort(sorted);
    Summary summary = summarize(sorted);
    row.n = summary.count;
    row.min = summary.min;
    row.median = to_thousandths(summary.median);
    row.mean = to_thousandths(summary.mean);
    row.p95 = summary.p95;
    row.max = summary.max;

    std::vector<double> medians;
    for (const std::span<const double> round : samples_by_round(row))
        medians.push_back(to_thousandths(median_of({round.begin(), round.end()})));
    std::ranges::sort(medians);
    summary.ci95 = median_interval(medians);
    row.ci95.reset();
    if (summary.ci95) {
        row.ci95 = {std::min(summary.ci95->low, *row.median),
                    std::max(summary.ci95->high, *row.median)};
    }
    row.noisy.reset();
    const bool was_crowded =
        !row.waits && !row.running.empty() && median_of(row.running) < kUndisturbedShare;
    if (medians.size() < kFewestRounds || !is_precise(summary) || was_crowded) row.noisy = true;
}

std::vector<RoundCost> costs_of_soak(const Row& row, double share) {
    if (!row.ci95 || !find_named(row.counters, "rounds")) return {};
    const double reference = row.reference.front();
    std::vector<RoundCost> costs;
    for (const double time : {row.ci95->front(), row.median.value_or(0), row.ci95->back()}) {
        if (time <= 0) return {};
        costs.push_back({time * share / reference, reference});
    }
    return costs;
}

}  // namespace

Row joined_rounds(std::span<const Row> parts) {
    Row row = parts.front();
    if (row.rounds.empty()) row.rounds = {row.samples.size()};
    for (const Row& part : parts.subspan(1)) {
        row.rounds.push_back(part.samples.size());
        row.samples.insert(row.samples.end(), part.samples.begin(), part.samples.end());
        row.reference.insert(row.reference.end(), part.reference.begin(), part.reference.end());
        row.running.insert(row.running.end(), part.running.begin(), part.running.end());
        if (part.waits) row.waits = true;
        row.batch = std::max(row.batch, part.batch);
        for (const auto& condition : part.conditions) {
            if (!find_named(row.conditions, condition.first)) row.conditions.push_back(condition);
        }
    }
    take_medians(parts, &Row::phases, row);
    take_medians(parts, &Row::counters, row);
    summarize_rounds(row);
    return row;
}

Row failed_after(const Row& passed, const std::string& reason) {
    Row row = row_for(passed, Outcome::failed);
    row.reason = fmt::format("{}. The rounds that passed have a median of {}", reason,
                             format_cost(passed.median.value_or(0), passed.unit).view());
    row.unknown = {{kPassedRounds, to_json_text(passed)}};
    return row;
}

void keep_passed_rounds(const Row& earlier, Row& retried) {
    if (retried.status == Outcome::ok || find_named(retried.unknown, kPassedRounds)) return;
    if (const auto passed = find_named(earlier.unknown, kPassedRounds))
        retried.unknown.emplace_back(kPassedRounds, *passed);
}

std::vector<RoundCost> costs_by_round(const Row& row, Clock clock) {
    if (row.reference.empty() || row.running.size() != row.reference.size() ||
        std::ranges::min(row.reference) <= 0 || std::ranges::min(row.running) <= 0)
        return {};
    const auto share = [&](std::size_t round) {
        return clock == Clock::wall ? 1 : row.running[round];
    };
    if (row.samples.empty()) return costs_of_soak(row, share(0));
    const auto rounds = samples_by_round(row);
    if (rounds.size() < kFewestRounds || rounds.size() >= kTooManyRounds ||
        rounds.size() != row.reference.size() || std::ranges::min(row.samples) <= 0)
        return {};
    std::vector<RoundCost> costs;
    for (std::size_t i = 0; i < rounds.size(); ++i) {
        const double time = median_of({rounds[i].begin(), rounds[i].end()}) * share(i);
        costs.push_back({time / row.reference[i], row.reference[i]});
    }
    return costs;
}

}  // namespace espbench::results
