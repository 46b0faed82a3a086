#include "runner/progress.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <utility>

#include <fmt/core.h>

#include "support/os.hpp"
#include "support/strings.hpp"

namespace espbench::runner {
namespace {

using namespace std::chrono_literals;

// How the efforts compare, until a case of each has run.
constexpr std::array kAssumedWeights{1.0, 10.0, 200.0, 10.0};
constexpr auto kLogInterval = 5s;

std::size_t index_of(Effort effort) {
    return std::min(static_cast<std::size_t>(effort), kAssumedWeights.size() - 1);
}

std::string in_words(std::optional<TimeLeft::Seconds> left) {
    if (!left) return "time left unknown";
    if (*left >= 90s) return fmt::format("about {:.0f} min left", left->count() / 60);
    return fmt::format("about {:.0f} s left", std::ceil(left->count()));
}

}  // namespace

void TimeLeft::expect(const std::vector<link::CaseEntry>& cases, std::uint32_t times) {
    for (Tally& tally : tallies_) tally.left = 0;
    for (const link::CaseEntry& entry : cases) tallies_[index_of(entry.effort)].left += times;
}

void TimeLeft::finished(Effort effort, Seconds duration) {
    Tally& tally = tallies_[index_of(effort)];
    --tally.left;
    ++tally.done;
    tally.spent += duration;
}

std::optional<TimeLeft::Seconds> TimeLeft::estimate() const {
    Seconds spent{};
    double weight_done = 0;
    for (std::size_t i = 0; i < tallies_.size(); ++i) {
        spent += tallies_[i].spent;
        weight_done += tallies_[i].done * kAssumedWeights[i];
    }
    if (weight_done == 0) return std::nullopt;
    Seconds left{};
    for (std::size_t i = 0; i < tallies_.size(); ++i) {
        const Tally& tally = tallies_[i];
        left += tally.left * (tally.done > 0 ? tally.spent / tally.done
                                             : spent / weight_done * kAssumedWeights[i]);
    }
    return left;
}

Progress::Progress(const std::string& name)
    : prefix_(name.empty() ? "" : name + ": "),
      is_terminal_(name.empty() && os::stderr_is_terminal()) {}

Progress::~Progress() {
    clear_line();
}

void Progress::begin_round(const std::vector<link::CaseEntry>& cases, std::uint32_t round,
                           std::uint32_t usual_rounds) {
    time_left_.expect(cases, std::max(usual_rounds, round) - round + 1);
    round_ = usual_rounds > 1 ? fmt::format("round {}, ", round) : "";
    total_ = cases.size();
    done_ = 0;
}

void Progress::starting(const link::CaseEntry& entry) {
    case_started_ = Clock::now();
    if (!is_terminal_ && case_started_ < next_log_line_) return;
    // The second case brings the first estimate.
    const auto left = time_left_.estimate();
    if (left) next_log_line_ = case_started_ + kLogInterval;
    clear_line();
    fmt::print(stderr, "{}[{}/{}] {}{}: {:.{}}{}", prefix_, done_ + 1, total_, round_,
               in_words(left), printable(entry.id), 45 - round_.size(), is_terminal_ ? "" : "\n");
}

void Progress::finished(const link::CaseEntry& entry, const results::Row& row) {
    ++done_;
    time_left_.finished(entry.effort, Clock::now() - case_started_);
    if (row.status != Outcome::failed || std::exchange(last_failure_, row.reason) == row.reason)
        return;
    clear_line();
    fmt::print(stderr, "{}{} failed: {}\n", prefix_, printable(row.id), printable(row.reason));
}

void Progress::clear_line() const {
    if (is_terminal_) std::fputs("\r\x1b[K", stderr);
}

}  // namespace espbench::runner
