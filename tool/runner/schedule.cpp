#include "runner/schedule.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/sampler.hpp"
#include "results/rounds.hpp"

namespace espbench::runner {
namespace {

using namespace std::chrono_literals;

constexpr std::uint32_t kMostRounds = 31;
constexpr std::uint32_t kFirstRoundSamples = 3;
constexpr double kMostRoundSamples = 5;
constexpr double kRoundNs = 2e6;
// Further rounds are for a case that has not had its time, until so many agree this well.
constexpr std::size_t kAgreeingRounds = 5;
constexpr double kAgreement = 1.04;
// A step of the processor's clock moves the reference load by less than this.
constexpr double kCalmReach = 1.2;
constexpr auto kCaseBudget = 500ms;
// Or all the rounds of a short run could fall within one burst of other work.
constexpr auto kRoundSpacing = 200ms;

constexpr std::chrono::seconds kLongestPause = 1min;

std::uint32_t share_of(std::uint64_t samples, std::uint64_t rounds) {
    return static_cast<std::uint32_t>((samples + rounds - 1) / rounds);
}

// A neighbour on the core only adds cost, so it is the cheapest of the calm rounds that must agree.
bool is_settled(const results::Row& row) {
    using results::RoundCost;
    auto rounds = costs_by_round(row, row.waits ? results::Clock::wall : results::Clock::running);
    if (rounds.size() < kAgreeingRounds) return true;
    std::ranges::sort(rounds, {}, &RoundCost::reference);
    const double slowest_calm = rounds[rounds.size() / 4].reference * kCalmReach;
    std::erase_if(rounds, [&](const RoundCost& round) { return round.reference > slowest_calm; });
    std::ranges::sort(rounds, {}, &RoundCost::cost);
    return rounds.size() >= kAgreeingRounds &&
           rounds[kAgreeingRounds - 1].cost <= rounds.front().cost * kAgreement;
}

}  // namespace

RoundPlan::RoundPlan(std::uint32_t samples, const results::Run& run)
    : samples_(samples), has_rounds_(run.evidence == Evidence::host) {}

std::uint32_t RoundPlan::usual_rounds() const {
    if (!has_rounds_) return 1;
    if (samples_ == 0) return kUsualSamples;
    return samples_ <= kQuickSamples ? 1 : std::min(samples_, kUsualSamples);
}

std::chrono::milliseconds RoundPlan::least_spacing() const {
    return samples_ == 0 || samples_ >= kUsualSamples ? kRoundSpacing : 0ms;
}

std::uint32_t RoundPlan::first_samples() const {
    return has_rounds_ && samples_ == 0 ? kFirstRoundSamples : share_of(samples_, usual_rounds());
}

std::optional<std::uint32_t> RoundPlan::next_samples(const results::Row& row,
                                                     std::chrono::duration<double> spent) const {
    const std::size_t done = row.rounds.size();
    if (!has_rounds_ || done == 0) return std::nullopt;
    if (samples_ != 0) {
        if (row.samples.size() >= samples_ || done >= usual_rounds()) return std::nullopt;
        return share_of(samples_ - row.samples.size(), usual_rounds() - done);
    }
    const double sample_ns = row.median.value_or(0) * static_cast<double>(row.batch.value_or(1));
    if (done >= fewest_samples(sample_ns) &&
        (done >= kMostRounds || spent >= kCaseBudget || is_settled(row)))
        return std::nullopt;
    return static_cast<std::uint32_t>(
        std::clamp(kRoundNs / std::max(sample_ns, 1.0), 1.0, kMostRoundSamples));
}

// Steps of the golden ratio spread any number of starts evenly.
std::size_t first_in_round(std::uint32_t round, std::size_t count) {
    return static_cast<std::size_t>(std::fmod((round - 1) * std::numbers::phi, 1) *
                                    static_cast<double>(count));
}

void Backoff::note(Outcome outcome, Clock::time_point now) {
    if (outcome == Outcome::ok) next_pause_ = 0s;
    due_ = now + next_pause_;
    if (outcome != Outcome::ok) next_pause_ = std::clamp(2 * next_pause_, 1s, kLongestPause);
}

}  // namespace espbench::runner
