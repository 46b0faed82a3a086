// What is known about one case once it has been run.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "core/fixed_vector.hpp"
#include "core/heap_meter.hpp"
#include "core/result.hpp"
#include "core/statistics.hpp"
#include "core/text.hpp"

namespace espbench {

inline constexpr std::string_view kResultFormat = "espbench-results";
inline constexpr int kResultVersion = 1;

enum class Outcome : std::uint8_t { ok, skipped, failed };

inline constexpr auto kOutcomeNames = std::to_array<std::string_view>({"ok", "skipped", "failed"});

constexpr std::string_view name_of(Outcome outcome) {
    return kOutcomeNames[static_cast<std::size_t>(outcome)];
}

// For a table, where a failure must stand out.
constexpr std::string_view verdict_of(Outcome outcome) {
    return outcome == Outcome::failed ? "FAILED" : name_of(outcome);
}

struct NamedFigure {
    std::string_view name;
    double value = 0;
};

struct Condition {
    std::string_view name;
    Text<63> value;
};

inline constexpr std::size_t kMaxPhases = 28;
inline constexpr std::size_t kMaxCounters = 12;
// https.page can have 14: ten of its own, three of the radio, and the clock.
inline constexpr std::size_t kMaxConditions = 16;
using Phases = FixedVector<NamedFigure, kMaxPhases>;
using Counters = FixedVector<NamedFigure, kMaxCounters>;
using Conditions = FixedVector<Condition, kMaxConditions>;

struct MemoryUse {
    HeapUse heap;
    std::size_t stack = 0;
};

// Figures are per operation, in the target's unit, and whole thousandths of it.
struct Row {
    Outcome outcome = Outcome::ok;
    Text<255> reason;  // Why it is not ok. Such a row has no figures.

    double first = 0;
    Summary summary;
    std::uint32_t batch = 1;  // Operations in each sample.
    bool noisy = false;
    std::optional<MemoryUse> memory;
    Phases phases;
    Counters counters;
    Conditions conditions;
};

// Writes "step: cause (code)".
void describe(const Error& error, Writer& out);

}  // namespace espbench
