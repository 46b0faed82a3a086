#include "results/soak.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "results/rounds.hpp"
#include "support/figures.hpp"

namespace espbench::results {
namespace {

// The counters whose greatest value means something for the whole soak.
bool outlasts_a_round(std::string_view counter) {
    constexpr auto kNames = std::to_array<std::string_view>(
        {"round_trips", "longest_step", "bytes_sent", "bytes_received", "worst", "p99", "bus_khz",
         "erased_bytes", "programmed_bytes"});
    return std::ranges::count(kNames, counter) != 0;
}

}  // namespace

void Tally::add(double value) {
    ++counts_[to_significant_digits(value, 4)];
    ++size_;
}

double Tally::ranked(std::uint64_t rank) const {
    std::uint64_t seen = 0;
    for (const auto& [value, count] : counts_) {
        seen += count;
        if (seen >= rank) return value;
    }
    return 0;
}

double Tally::percentile(unsigned percent) const {
    return ranked((size_ * percent + 99) / 100);
}

void Soak::add(const Row& round, std::int64_t heap_growth) {
    ++rounds_;
    latest_ = round;
    const bool has_failed =
        round.status == Outcome::failed || (round.status == Outcome::skipped && worst_);
    if (has_failed && failures_++ == 0) first_failure_ = round.reason;
    const bool has_passed = round.status == Outcome::ok && !round.samples.empty();
    // A failure may be a restart, which resets the heap and repeats the set-up.
    if (std::exchange(follows_a_pass_, has_passed) && has_passed) heap_drift_ += heap_growth;
    if (has_passed) add_figures(round);
}

void Soak::add_figures(const Row& round) {
    if (!worst_) worst_ = round;
    worst_->min = std::min(worst_->min, round.min);
    worst_->max = std::max(worst_->max, round.max);
    for (const auto member :
         {&Row::batch, &Row::heap_peak, &Row::heap_peak_internal, &Row::heap_peak_psram,
          &Row::heap_largest, &Row::heap_kept, &Row::stack})
        *worst_.*member = std::max(*worst_.*member, round.*member);
    for (auto& [name, value] : worst_->counters)
        value = std::max(value, find_named(round.counters, name).value_or(value));
    for (const double sample : round.samples) {
        samples_.add(sample);
        sum_ += sample;
    }
    medians_.add(round.median.value_or(0));
    for (const double reference : round.reference) references_.add(reference);
    for (const double share : round.running) running_.add(share);
    if (round.waits) worst_->waits = true;
}

double Soak::percentile(unsigned percent) const {
    if (!worst_) return 0;
    const double value = samples_.percentile(percent);
    return std::clamp(value, worst_->min.value_or(value), worst_->max.value_or(value));
}

// As median_interval() of the rounds' medians, by the normal approximation, since they are many.
std::optional<std::array<double, 2>> Soak::interval_around(double middle) const {
    const auto count = static_cast<double>(medians_.size());
    const double outside = std::floor((count + 1 - 1.96 * std::sqrt(count)) / 2);
    if (outside < 1) return std::nullopt;
    const auto rank = static_cast<std::uint64_t>(outside);
    return std::array{std::min(medians_.ranked(rank), middle),
                      std::max(medians_.ranked(medians_.size() + 1 - rank), middle)};
}

std::optional<Row> Soak::figures() const {
    if (!worst_) return std::nullopt;
    Row row = *worst_;
    row.n = samples_.size();
    row.median = percentile(50);
    row.mean = to_thousandths(sum_ / static_cast<double>(samples_.size()));
    row.ci95 = interval_around(*row.median);
    if (references_.size() != 0) row.reference = {references_.percentile(50)};
    if (running_.size() != 0) row.running = {running_.percentile(50)};
    row.p95 = percentile(95);
    // These are of one round, and would not agree with the figures of all.
    row.samples.clear();
    row.phases.clear();
    row.noisy.reset();
    std::erase_if(row.counters,
                  [](const auto& counter) { return !outlasts_a_round(counter.first); });
    row.counters.insert(row.counters.end(), {{"rounds", static_cast<double>(rounds_)},
                                             {"p99_time", percentile(99)},
                                             {"heap_drift", static_cast<double>(heap_drift_)}});
    return row;
}

Row Soak::row() const {
    if (failures_ == 0) return figures().value_or(latest_);
    const std::string reason =
        fmt::format("{} of {} rounds failed. The first: {}", failures_, rounds_, first_failure_);
    if (const auto passed = figures()) return failed_after(*passed, reason);
    Row failed = latest_;
    failed.status = Outcome::failed;
    failed.reason = reason;
    return failed;
}

}  // namespace espbench::results
