#pragma once

#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "link/device.hpp"

namespace espbench::runner {

// Estimates the rest of a run from how long its cases of each effort have taken so far.
class TimeLeft {
public:
    using Seconds = std::chrono::duration<double>;

    // What is left: each of `cases`, that many times.
    void expect(const std::vector<link::CaseEntry>& cases, std::uint32_t times);
    void finished(Effort effort, Seconds duration);
    // Nothing until a case has finished.
    [[nodiscard]] std::optional<Seconds> estimate() const;

private:
    struct Tally {
        double left = 0;
        double done = 0;
        Seconds spent{};
    };

    std::array<Tally, 4> tallies_{};
};

// Tells standard error how far a run is: on one line in a terminal, and now and then in a log.
class Progress {
public:
    // With a name it is one of several, which cannot share a terminal's line.
    explicit Progress(const std::string& name);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    // `round` counts from 1, and may pass `usual_rounds`.
    void begin_round(const std::vector<link::CaseEntry>& cases, std::uint32_t round,
                     std::uint32_t usual_rounds);
    void starting(const link::CaseEntry& entry);
    void finished(const link::CaseEntry& entry, const results::Row& row);

private:
    using Clock = std::chrono::steady_clock;

    void clear_line() const;

    TimeLeft time_left_;
    std::string round_;
    std::size_t total_ = 0;
    std::size_t done_ = 0;
    std::string prefix_;
    bool is_terminal_;
    Clock::time_point case_started_;
    Clock::time_point next_log_line_;
    std::string last_failure_;
};

}  // namespace espbench::runner
