#include "report/findings/limits.hpp"

#include <algorithm>
#include <functional>
#include <initializer_list>
#include <iterator>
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

// Upwards, since a reserve that is rounded down is too small.
std::string rounded_up(std::uint64_t bytes) {
    return bytes < 1000 ? format("{} B", bytes) : format("{} kB", (bytes + 999) / 1000);
}

// A network takes a quarter of a chip's heap or more, so what was free before it says nothing of
// the room for a connection.
enum class Room : std::uint8_t { at_the_start, when_connected };

std::optional<Reservation> reservation(const Figures& figures, Filters filters,
                                       Room room = Room::when_connected) {
    std::vector<const Row*> rows;
    std::ranges::copy_if(figures.rows(), std::back_inserter(rows), [&](const Row* row) {
        return row->variant.empty() && row->heap_peak > 0U && matches_any(filters, *row);
    });
    if (rows.empty()) return std::nullopt;
    // Then the greediest row is also cited for whatever it shares with others.
    std::ranges::sort(rows, std::greater{}, &Row::heap_peak);

    Ground ground{"The most that any case needs"};
    const auto most = [&](const char* label, std::optional<std::uint64_t> Row::* member) {
        const Row& row = *std::ranges::max(rows, {}, member);
        const std::uint64_t bytes = (row.*member).value_or(0);
        if (bytes == 0) return bytes;
        ground.bars.push_back(figures.bar(label, static_cast<double>(bytes), Metric::heap));
        if (std::ranges::count(ground.rows, row.id) == 0) figures.cite({row.id}, ground);
        return bytes;
    };
    const std::uint64_t peak = most("peak", &Row::heap_peak);
    most("kept afterwards", &Row::heap_kept);
    const std::uint64_t block = most("largest block", &Row::heap_largest);
    // A PC's stack frames are not a chip's.
    if (figures.run().evidence != "host") most("stack", &Row::stack);
    const bool is_connected = room == Room::when_connected;
    const results::Run& run = figures.run();
    if (const auto heap_free = is_connected ? run.heap_free_connected : run.heap_free) {
        const auto bytes = static_cast<double>(*heap_free);
        ground.remarks.push_back(format("The {} that were free {} are {} the peak.",
                                        bytes_in_words(bytes),
                                        is_connected ? "with the network up" : "at the start",
                                        ratio_in_words(bytes / static_cast<double>(peak))));
    }

    std::string action = format("reserve {} of heap", rounded_up(peak));
    if (block != 0) action += format(", {} of it in one block", rounded_up(block));
    const bool is_firmware = figures.run().target.starts_with("esp32") && !figures.is_estimate();
    return Reservation{action, ground,
                       is_firmware ? "The allocator's own few bytes for each block come on top."
                                   : "A chip's allocator and network stack need heap on top."};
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

std::optional<Reservation> tls_reservation(const Figures& figures) {
    return reservation(figures, {"tls.handshake", "tls.group", "tls.client-cert", "https.*.new",
                                 "https.*.resumed", "syslog.connect"});
}

std::vector<Finding> heap_to_reserve(const Figures& figures) {
    std::vector<Finding> findings;
    const auto add = [&](std::string_view use, const std::optional<Reservation>& need) {
        if (need)
            findings.push_back(
                {format("For {}, {}.", use, need->action), {need->ground}, need->caveat});
    };
    add("a TLS client's connection", tls_reservation(figures));
    add("a TLS server's connection", reservation(figures, {"tls.server"}));
    add("802.1X", reservation(figures, {"eap"}));
    if (findings.empty())
        add("one operation", reservation(figures, {"crypto", "snmp"}, Room::at_the_start));
    return findings;
}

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
