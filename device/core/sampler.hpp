// The one timing loop. docs/method.md explains its rules.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "core/fixed_vector.hpp"
#include "core/function_ref.hpp"
#include "core/owned.hpp"
#include "core/probe.hpp"
#include "core/result.hpp"
#include "core/row.hpp"
#include "core/target.hpp"

namespace espbench {

// What a case hands to the sampler. Only `operation` is timed.
struct Steps {
    FunctionRef<Status()> before{};  // Optional, before each iteration: a fresh key.
    FunctionRef<Status()> operation;
    // Judges the latest iteration's answer, after the first call and after the last sample. It
    // should wipe that answer, so that an operation which stops writing cannot pass on an old one.
    // Left out only where `operation` or `after` judges every answer.
    FunctionRef<Status()> check{};
    FunctionRef<Status()> after{};  // Optional, after each iteration and its check.
    // Optional, for an operation that can fail by bad luck: it is given the error. If it succeeds,
    // that iteration is done again, and the row counts it as "dropped". It must give up some time.
    FunctionRef<Status(const Error&)> recover{};
    std::uint32_t operations = 1;  // How many operations one call of `operation` does.
};

// The step that a failed check names.
inline constexpr const char* kChecking = "checking the answer";

inline constexpr std::string_view kDropped = "dropped";

inline constexpr std::uint32_t kQuickSamples = 3;
inline constexpr std::uint32_t kUsualSamples = 11;
inline constexpr std::uint32_t kMaxSamples = 1000;

// What the stopping rule takes at least, of samples that long.
constexpr std::uint32_t fewest_samples(double sample_ns) {
    if (sample_ns > 2e9) return 3;
    return sample_ns > 200e6 ? 5 : kUsualSamples;
}

struct Sampling {
    std::uint32_t samples = 0;  // 0 leaves the number to the stopping rule.
    // Called between iterations, if set. An error ends the measurement.
    FunctionRef<Status()> between{};
    bool meters_memory = true;
};

// The shortest time that the port's clock can tell from none: its step, or the cost of reading it.
double clock_resolution();

class Sampler {
public:
    explicit Sampler(const Sampling& sampling) : sampling_(sampling) {}

    // Fills in the figures of `row`, unless it fails.
    Status measure(const Steps& steps, Row& row);
    // As measure(), for iterations that ran while no sampler could. `recorded` tells the probe of
    // one and returns its time: 0 is the first call, and `count` samples follow.
    Status replay(std::size_t count, FunctionRef<double(std::size_t)> recorded, Row& row);
    [[nodiscard]] std::uint32_t samples_asked() const { return sampling_.samples; }

    // Lets the system and the console have their turn.
    [[nodiscard]] Status between() const;

    Probe& probe() { return probe_; }
    // In the order in which they were taken.
    [[nodiscard]] std::span<const double> samples() const { return samples_.first(count_); }
    // Where the target tells: the sums over the samples, of an operation's time and of all waits.
    [[nodiscard]] const std::optional<ThreadUse>& thread_use() const { return thread_use_; }

private:
    // One phase or counter across the samples. Floats, because a chip's memory is scarce.
    struct Series {
        std::string_view name;
        Array<float> values;
    };

    template <class Iteration>
    auto persist(const Steps& steps, const Iteration& iteration) -> decltype(iteration());
    Result<double> time(const Steps& steps, std::uint32_t calls);
    void note_thread_use(const ThreadUse& before, std::uint32_t operations);
    Status take_samples(const Steps& steps, Row& row);
    Status conclude(Row& row);
    Status record(double sample, std::uint32_t batch);
    [[nodiscard]] bool has_enough(std::uint64_t started_ms) const;
    Status measure_memory(const Steps& steps, Row& row);

    Sampling sampling_;
    Probe probe_;
    Array<double> samples_;
    Array<double> sorted_;
    std::size_t count_ = 0;
    std::uint32_t dropped_ = 0;
    const char* fallback_clock_ = nullptr;
    std::optional<ThreadUse> thread_use_;
    FixedVector<Series, kMaxPhases> phases_;
    FixedVector<Series, kMaxCounters> counters_;
};

}  // namespace espbench
