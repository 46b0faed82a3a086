// When a case is measured again: in a PC's rounds, and in a soak. docs/method.md gives the rules.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

#include "results/model.hpp"

namespace espbench::runner {

class RoundPlan {
public:
    // `samples` is 0 for the stopping rule.
    RoundPlan(std::uint32_t samples, const results::Run& run);

    // False for a board, whose speed is steady and which has a stopping rule of its own.
    [[nodiscard]] bool has_rounds() const { return has_rounds_; }
    // As asked, for a case that is measured in one go.
    [[nodiscard]] std::uint32_t samples() const { return samples_; }
    // How many most cases get.
    [[nodiscard]] std::uint32_t usual_rounds() const;

    // From the start of one round to that of the next.
    [[nodiscard]] std::chrono::milliseconds least_spacing() const;

    [[nodiscard]] std::uint32_t first_samples() const;
    // For the next round of a row that is ok, and has taken `spent`. Nothing if it is finished.
    [[nodiscard]] std::optional<std::uint32_t> next_samples(
        const results::Row& row, std::chrono::duration<double> spent) const;

private:
    std::uint32_t samples_;
    bool has_rounds_;
};

// Each round starts elsewhere among its `count` cases. The first ones meet whatever the new process
// has stirred up, and must not be the same ones every time.
std::size_t first_in_round(std::uint32_t round, std::size_t count);

// Spares a server that is down or refuses: its case is tried again at once, and then after 1 s,
// 2 s and so on, up to a minute.
class Backoff {
public:
    using Clock = std::chrono::steady_clock;

    void note(Outcome outcome, Clock::time_point now);
    [[nodiscard]] Clock::time_point due() const { return due_; }

private:
    std::chrono::seconds next_pause_{0};
    Clock::time_point due_{};
};

}  // namespace espbench::runner
