#include "advice/findings/limits.hpp"

#include <algorithm>
#include <functional>
#include <initializer_list>
#include <span>

#include <fmt/core.h>

#include "core/filter.hpp"
#include "core/statistics.hpp"
#include "report/wording.hpp"
#include "results/lookup.hpp"

namespace espbench::report {
namespace {

using fmt::format;
using results::Row;
using Filters = std::initializer_list<std::string_view>;

constexpr double kWatchdogNs = 5e9;  // CONFIG_ESP_TASK_WDT_TIMEOUT_S, by default.
constexpr double kDisturbedRatio = 1.5;
constexpr std::size_t kMostShown = 6;

bool matches_any(Filters filters, const Row& row) {
    return std::ranges::any_of(filters,
                               [&](std::string_view filter) { return matches(filter, row.id); });
}

// The longest that the case keeps the processor without blocking, where its row tells.
std::optional<double> longest_step(const Row& row) {
    if (const auto step = results::find_named(row.counters, "longest_step")) return step;
    if (!matches_any({"crypto", "snmp.key", "snmp.message"}, row)) return std::nullopt;
    return std::max({row.median, row.max, row.first});
}

// What the step may be: it is as doubtful as the figure of its row.
Bounded bounded_step(const Row& row) {
    const double step = longest_step(row).value_or(0);
    if (!row.range || !(row.median > 0.0)) return within(step, 0);
    return {step, step * row.range->front() / *row.median, step * row.range->back() / *row.median};
}

struct Ranked {
    double score;
    const Row* row;
};

// The rows with a score of at least `threshold`, the worst first.
std::vector<Ranked> worst(const Figures& figures, double threshold,
                          std::optional<double> (*score_of)(const Row&)) {
    std::vector<Ranked> ranking;
    if (!figures.has_times()) return ranking;
    for (const Row* row : figures.rows()) {
        if (const auto score = score_of(*row); score >= threshold) ranking.push_back({*score, row});
    }
    std::ranges::sort(ranking, std::greater{}, &Ranked::score);
    return ranking;
}

Ground list_worst(std::string subject, const std::vector<Ranked>& ranking,
                  const std::function<Bar(const Ranked&)>& bar_of) {
    Ground ground{std::move(subject)};
    for (const Ranked& entry : std::span(ranking).first(std::min(ranking.size(), kMostShown)))
        ground.bars.push_back(bar_of(entry));
    if (ranking.size() > kMostShown)
        ground.remarks.push_back(format("Not shown: {} more.", ranking.size() - kMostShown));
    return ground;
}

// With few samples the p95 is one outlier, and the search for primes varies by luck alone.
std::optional<double> disturbance(const Row& row) {
    if (!(row.n >= kSamplesForP95) || !row.p95 || !(row.median > 0.0)) return std::nullopt;
    if (matches("crypto.keygen", row.id)) return std::nullopt;
    return *row.p95 / *row.median;
}

std::string count_of_cases(std::size_t count) {
    return format("{} case{}", count, count == 1 ? "" : "s");
}

}  // namespace

std::vector<Finding> watchdog_risks(const Figures& figures) {
    const std::vector<Ranked> ranking = worst(figures, kWatchdogNs / 2, [](const Row& row) {
        return std::optional(bounded_step(row).high);
    });
    if (ranking.empty()) return {};
    Ground ground = list_worst("The longest step", ranking, [&](const Ranked& entry) {
        return figures.bar(case_name(*entry.row), bounded_step(*entry.row), Metric::cost);
    });
    ground.ratio = ground.bars.front().value / kWatchdogNs;
    const auto surely_over = [&](double limit) {
        return std::ranges::count_if(
            ranking, [&](const Ranked& entry) { return bounded_step(*entry.row).low >= limit; });
    };
    const auto over = surely_over(kWatchdogNs);
    return {{format("Mind the task watchdog's 5 s: a step {} over half of it in {}{}.",
                    surely_over(kWatchdogNs / 2) == std::ssize(ranking) ? "takes" : "may take",
                    count_of_cases(ranking.size()),
                    over == 0 ? "" : format(", and outlasts it in {}", over)),
             {ground},
             "A step that waits for an accelerator's interrupt lets the idle task run meanwhile."}};
}

std::vector<Finding> disturbed_cases(const Figures& figures) {
    const std::vector<Ranked> ranking = worst(figures, kDisturbedRatio, disturbance);
    if (ranking.empty()) return {};
    Ground ground = list_worst("The p95 against the median", ranking, [](const Ranked& entry) {
        return Bar{case_name(*entry.row), entry.score,
                   format("{} against {}", cost_in_words(*entry.row->p95, "ns"),
                          cost_in_words(*entry.row->median, "ns"))};
    });
    ground.ratio = ranking.front().score;
    return {{format("Budget for the p95 and not the median in {}.", count_of_cases(ranking.size())),
             {ground},
             "In a network case the cause can also be the network or the server."}};
}

}  // namespace espbench::report
