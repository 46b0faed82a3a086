// What `espbench check` finds.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "advice/policy.hpp"
#include "sdk/project.hpp"

namespace espbench::advice {

struct Reason {
    // "unknown" is a question that was asked and has no answer.
    enum class Weight : std::uint8_t { no, unknown, warning, fine };

    Weight weight = Weight::fine;
    std::string topic;  // One word, for scripts.
    std::string text;
    std::string fix{};

    bool operator==(const Reason&) const = default;
};
using Reasons = std::vector<Reason>;

inline bool has(const Reasons& reasons, Reason::Weight weight) {
    return std::ranges::count(reasons, weight, &Reason::weight) != 0;
}

// Of computing alone. A measured time has no range: its three figures are the same.
struct Times {
    Evidence evidence;
    std::optional<Bounded> validation{};
    std::optional<Bounded> full{};
    std::optional<Bounded> resumed{};
    std::optional<Bounded> longest_step{};
    std::string longest_step_name{};
    std::string why_unknown{};  // For those that are empty.
};

// In mAh a day.
struct Charge {
    std::optional<double> new_connections;
    std::optional<double> resumed_connections;
    double kept_connection = 0;
    std::optional<double> sleeping_wins_from_s;
    double association_s = 0;
};

struct ChipVerdict {
    sdk::Setup setup;
    Reasons reasons;  // The weightiest first.
    Times times;
    std::optional<Charge> charge;

    [[nodiscard]] Answer answer() const {
        if (has(reasons, Reason::Weight::no)) return Answer::no;
        return has(reasons, Reason::Weight::unknown) ? Answer::unknown : Answer::yes;
    }
};

// In bytes.
struct HeapNeed {
    std::uint64_t peak = 0;
    std::uint64_t largest = 0;
    std::uint64_t network = 0;  // What the handshake's packets take beside that.
};

struct Verdict {
    std::vector<std::string> chain;  // From the server's certificate to the CA.
    std::string handshake;           // "TLS 1.2, ECDHE-RSA-AES128-GCM-SHA256, X25519"
    std::optional<HeapNeed> heap;
    std::vector<ChipVerdict> chips;

    // The worst of the chips'.
    [[nodiscard]] Answer answer() const {
        return std::ranges::max(chips, {}, &ChipVerdict::answer).answer();
    }
};

}  // namespace espbench::advice
