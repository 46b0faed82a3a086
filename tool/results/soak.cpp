#include "results/soak.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "results/lookup.hpp"
#include "support/rounding.hpp"

namespace espbench::results {
namespace {

// The counters whose greatest value means something for the whole soak.
bool outlasts_a_round(std::string_view counter) {
    return counter == "round_trips" || counter == "longest_step" || counter == "bytes_sent" ||
           counter == "bytes_received";
}

}  // namespace

void Soak::add(const Row& round, std::int64_t heap_growth) {
    ++rounds_;
    latest_ = round;
    if (round.status == Outcome::failed && failures_++ == 0) first_failure_ = round.reason;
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
        ++tally_[to_significant_digits(sample, 4)];
        ++samples_;
        sum_ += sample;
    }
}

double Soak::percentile(unsigned percent) const {
    const std::uint64_t rank = (samples_ * percent + 99) / 100;
    std::uint64_t seen = 0;
    for (const auto& [value, count] : tally_) {
        seen += count;
        if (seen >= rank)
            return std::clamp(value, worst_->min.value_or(value), worst_->max.value_or(value));
    }
    return 0;
}

std::optional<Row> Soak::figures() const {
    if (!worst_) return std::nullopt;
    Row row = *worst_;
    row.n = samples_;
    row.median = percentile(50);
    row.mean = to_thousandths(sum_ / static_cast<double>(samples_));
    row.p95 = percentile(95);
    // These are of one round, and would not agree with the figures of all.
    row.samples.clear();
    row.phases.clear();
    row.ci95.reset();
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
    Row failed;
    failed.id = latest_.id;
    failed.provider = latest_.provider;
    failed.variant = latest_.variant;
    failed.status = Outcome::failed;
    failed.reason =
        fmt::format("{} of {} rounds failed. The first: {}", failures_, rounds_, first_failure_);
    return failed;
}

}  // namespace espbench::results
