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
    Evidence evidence = Evidence::estimated;
    std::optional<Bounded> validation{};
    std::optional<Bounded> full{};
    std::optional<Bounded> resumed{};  // Only if the server was seen to resume.
    std::optional<Bounded> longest_step{};
    std::string longest_step_name{};
    std::string why_unknown{};      // For those that are empty.
    std::string why_not_resumed{};  // The same, for `resumed` alone.
};

// In bytes. 0 means that the user did not say.
struct HeapLeft {
    std::uint64_t free = 0;
    std::uint64_t largest_block = 0;
};

// In bytes of internal RAM, beyond what was in use before connecting.
struct HeapNeed {
    std::uint64_t peak = 0;  // Of the handshake.
    std::uint64_t largest = 0;
    std::uint64_t network = 0;  // What the handshake's packets take beside that.
    std::uint64_t open = 0;     // What the connection holds while it is idle.
    std::uint64_t reading = 0;  // The most while the longest records arrive, with their packets.
    std::uint64_t largest_reading = 0;  // Its largest block.
    std::uint64_t external = 0;         // The handshake's peak in PSRAM.

    [[nodiscard]] std::uint64_t total() const { return peak + network; }
};

struct Handshake {
    bool is_tls13 = false;
    std::string suite;       // By OpenSSL's name: "ECDHE-RSA-AES128-GCM-SHA256".
    std::string group;       // "X25519", "P-256". Empty if the suite has none.
    double round_trips = 2;  // Of a full one, without TCP's.
};

// Something to do that makes the handshake faster or smaller.
struct Improvement {
    std::string topic;                 // One word, for scripts.
    std::string title;                 // "Optimise for speed"
    std::vector<std::string> lines{};  // Of an sdkconfig: "CONFIG_NAME=y".
    std::string step{};                // What to do beside that, in code or on the server.
    std::string price{};               // A sentence. Empty if it has none.
    // Each is negative for a loss. They are of this change alone, unless it `needs_the_others`.
    double saved_ns = 0;
    double saved_bytes = 0;
    bool needs_the_others = false;
};

// A figure that the budget starts from.
struct Premise {
    Bounded figure{};
    std::string basis{};  // "given" by the user, "published", "assumed", or a board's evidence.
};

// What a day of reports takes from a battery.
struct Charge {
    struct Part {
        std::string name;  // boot, joining, handshake, report, and sleep or idle.
        double mah_per_day = 0;
    };
    // One way of connecting.
    struct Way {
        std::string name;  // new, resumed or kept.
        Bounded mah_per_day{};
        std::optional<Bounded> days{};  // If the battery's size is known.
        std::vector<Part> parts{};      // They add up to `mah_per_day`.
        bool is_usable = true;          // By this build.

        [[nodiscard]] const Part& greatest_part() const {
            return *std::ranges::max_element(parts, {}, &Part::mah_per_day);
        }
    };

    // Each is empty if its handshake's time is unknown, or a report would outlast the interval.
    std::optional<Way> new_connections{};
    std::optional<Way> resumed_connections{};
    Way kept_connection{};
    // The cheapest that is usable. Empty if an unknown one might be cheaper.
    std::optional<Way> best{};
    std::optional<double> sleeping_wins_from_s{};

    double interval_s = 0;
    std::optional<double> battery_mah{};
    Premise association_s{};
    Premise active_ma{};
    Premise idle_ma{};
    Premise sleep_ma{};
    std::string idle_mode{};  // "modem sleep". Empty if the user gave the current.
};

// One update through esp_https_ota. Its times are in nanoseconds.
struct Download {
    enum class Limit : std::uint8_t { link, cipher, flash };

    // The whole is the sum of the four parts, less `overlap`.
    struct Time {
        Bounded whole{};
        Bounded handshake{};  // With its round trips, and those of TCP and the request.
        Bounded link{};
        Bounded cipher{};    // With TCP/IP's work.
        Bounded flash{};     // Erasing, programming and checking.
        double overlap = 0;  // Of the link with the other two.
        double worst_flash = 0;
        Limit limit = Limit::flash;
        bool is_window_full = false;  // TCP's window sets the link's time, and its rate does not.
    };

    // What the flash usually takes.
    struct Flash {
        Premise sector{};  // To erase 4 KiB.
        Premise page{};    // To program 256 bytes.
    };

    std::uint64_t bytes = 0;
    Flash flash{};
    Premise link_bits_per_s{};
    double round_trip_s = 0;
    std::uint64_t window = 0;

    std::optional<Time> time{};
    std::optional<Bounded> mah{};        // If the charge was asked for.
    std::vector<Improvement> changes{};  // What shortens it, the greatest gain first.
    std::optional<Bounded> time_with_changes{};
    // In bytes, beside another connection that stays open.
    std::optional<std::uint64_t> heap{};
};

// What connecting costs in one situation.
struct Costs {
    std::optional<Handshake> handshake{};
    Times times{};
    std::optional<HeapNeed> heap{};
    std::optional<Charge> charge{};
    std::optional<Download> download{};
};

// How the device holds its CAs: in esp_crt_bundle, or parsed from PEM.
enum class Trust : std::uint8_t { pem, bundle };

struct TrustVerdict {
    Trust trust;
    Answer answer;
    Costs costs;
};

struct Advice {
    std::vector<std::string> fixes{};    // The lines of an sdkconfig that the reasons ask for.
    std::vector<Improvement> changes{};  // The greatest gain first.
    std::vector<std::string> kept{};     // What no other choice would better: "TLS 1.2".
    // With `fixes` and the changes that are only lines, and with all of the changes. Each is empty
    // where it would add nothing.
    std::optional<Costs> with_fragment{};
    std::optional<Costs> with_all{};
};

struct ChipVerdict {
    sdk::Setup setup;
    Answer answer = Answer::unknown;
    Reasons reasons{};  // The weightiest first.
    // Each way that was judged, if trust was. Where they differ, `answer` is unknown.
    std::vector<TrustVerdict> trusts{};
    std::optional<Trust> trust{};  // The one that the costs and the advice are for.
    Costs costs{};
    bool is_mended = false;  // The answer is no, and the costs are those after the fixes.
    Advice advice{};
};

struct Verdict {
    std::string server;              // Its name or address, if one is known.
    std::vector<std::string> chain;  // From the server's certificate to the CA.
    std::string device_key;          // "P-256". Empty if it shows no certificate.
    std::string sdk;                 // "ESP-IDF 5.5.5 (assumed)"
    // What nobody asked about, and so is no part of a yes: "trust (no --ca)".
    std::vector<std::string> unasked;
    std::vector<ChipVerdict> chips;

    // The worst of the chips'.
    [[nodiscard]] Answer answer() const {
        return std::ranges::max(chips, {}, &ChipVerdict::answer).answer;
    }
};

}  // namespace espbench::advice
