#include "advice/constant_time/examination.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "advice/constant_time/variations.hpp"

namespace espbench::advice::constant_time {
namespace {

using emulator::Sign;
using emulator::Substitute;
using emulator::Trace;
using runner::TracedRow;

constexpr const char* kDoesNotRepeat =
    "it does not do the same twice with the same secret, as when it reads a clock";

// Each call is traced twice. A branch that goes the other way for one byte in 256 has then been
// missed once in 3,000 times.
constexpr std::uint64_t kEnoughRuns = 2 * 8 * 256;

class Examination {
public:
    Examination(const TraceCase& trace, const emulator::Image& image)
        : trace_(trace), image_(image), own_(trace({})) {}

    Verdict conclude() {
        const std::vector<emulator::Secret>& secrets = own_.trace.secrets;
        for (const emulator::Secret& secret : secrets) verdict_.secrets.push_back(secret.name);
        verdict_.doubt = obstacle();
        if (!verdict_.doubt.empty()) return verdict_;
        for (std::size_t index = 0; index < secrets.size(); ++index) {
            for (const Variation& variation : variations_of(secrets[index].value)) {
                try_with(index, variation);
                if (verdict_.leak || is_broken_) return verdict_;
            }
        }
        weigh_tests();
        return verdict_;
    }

private:
    // A run that the others are held against.
    struct Yardstick {
        std::optional<Substitute> substitute;
        emulator::Stretches stretches;
    };

    // Why comparing traces would say nothing. Empty if it would.
    [[nodiscard]] std::string obstacle() const {
        const Trace& own = own_.trace;
        if (own_.row.status != Outcome::ok)
            return "it fails with a copy of its own secret: " + own_.row.reason;
        if (own.has_left_secrets_out) {
            return fmt::format("it declares more than {} secrets, or more than {} KiB of them",
                               emulator::kMostSecrets, emulator::kRoomForSecrets / 1024);
        }
        for (const emulator::Secret& secret : own.secrets) {
            if (secret.value.empty()) return fmt::format("no byte of the {} may vary", secret.name);
        }
        if (own.secrets.empty() || own.stretches.empty())
            return "it must declare a secret before it calls measure()";
        const Trace again = trace_({}).trace;
        const bool repeats = again.stretches == own.stretches && again.operands == own.operands;
        return repeats ? "" : kDoesNotRepeat;
    }

    void try_with(std::size_t index, const Variation& variation) {
        const Substitute substitute{index, variation.value};
        const std::string& name = verdict_.secrets[index];
        const TracedRow other = trace_({substitute, own_.trace.stretches});
        ++verdict_.values;
        std::optional<Sign> parting;
        if (other.row.status != Outcome::ok) {
            doubt(fmt::format("it fails when the {} is tried {}: {}", name, variation.description,
                              other.row.reason));
            // Each crash or hang is slow to come back from, and its trace says nothing.
            is_broken_ = other.trace.has_crashed || other.trace.stretches.empty();
            if (!is_broken_) parting = parting_among_failures(substitute, other.row.reason);
        } else if (other.trace.stretches != own_.trace.stretches) {
            parting = parting_of(other.trace, {std::nullopt, own_.trace.stretches});
        } else if (variation.must_be_noticed && other.trace.operands == own_.trace.operands) {
            doubt(
                fmt::format("the operation computes the same when the {} is tried {}, so it does "
                            "not use it all",
                            name, variation.description));
        } else {
            note_tests(other.trace, name);
        }
        if (parting) blame(*parting, name, variation);
    }

    // A failure is no secret, and must take another path than a success. But two runs that fail
    // alike must not part, as they do where a comparison stops early.
    std::optional<Sign> parting_among_failures(const Substitute& substitute,
                                               const std::string& reason) {
        const auto [place, is_first] = failures_.try_emplace(reason, Yardstick{substitute, {}});
        Yardstick& first = place->second;
        const Trace trace = trace_({substitute, first.stretches}).trace;
        if (is_first) first.stretches = trace.stretches;
        if (trace.stretches == first.stretches || first.stretches.empty()) return std::nullopt;
        return parting_of(trace, first);
    }

    // `other` ends with the first stretch that differs. The yardstick is run again up to there.
    std::optional<Sign> parting_of(const Trace& other, const Yardstick& yardstick) {
        const Trace again = trace_({yardstick.substitute, other.stretches}).trace;
        const std::size_t count = again.stretches.size();
        const bool repeats =
            count <= yardstick.stretches.size() &&
            std::ranges::equal(again.stretches, std::span(yardstick.stretches).first(count));
        const auto [ours, theirs] = std::ranges::mismatch(again.last_stretch, other.last_stretch);
        if (repeats && count == other.stretches.size() && ours != again.last_stretch.end() &&
            theirs != other.last_stretch.end())
            return *ours;
        doubt(repeats ? "its operation is called more often with one secret than with another"
                      : kDoesNotRepeat);
        return std::nullopt;
    }

    void blame(const Sign& sign, const std::string& secret, const Variation& variation) {
        if (sign.kind == Sign::Kind::heap) {
            return doubt(fmt::format(
                "what its set-up allocates depends on the {}, and moves the operation's addresses",
                secret));
        }
        constexpr std::array kKinds{"branch", "address", "division"};
        std::string caller = sign.caller == 0 ? "" : name_at(sign.caller);
        if (caller.starts_with("trace_hooks::")) caller.clear();
        verdict_.doubt.clear();
        verdict_.leak = {.kind = kKinds.at(static_cast<std::size_t>(sign.kind)),
                         .function = name_at(sign.instruction),
                         .caller = caller,
                         .address = sign.instruction,
                         .secret = secret,
                         .variation = variation.description};
    }

    // Of a trace that took the same path as the case's own.
    void note_tests(const Trace& other, const std::string& secret) {
        for (const auto& [address, own] : own_.trace.tested) {
            const auto found = other.tested.find(address);
            if (found == other.tested.end() || found->second.all == own.all) continue;
            runs_of_tests_[address] += found->second.runs;
            if (found->second.matched == own.matched) continue;
            doubt(
                fmt::format("a branch in {} compares two values that both follow from the {}, "
                            "so they were never tried unequal",
                            name_at(address), secret));
        }
    }

    // A comparison with a wrong tag stops at its first byte for nearly every key.
    void weigh_tests() {
        std::set<std::string> functions;
        for (const auto& [address, runs] : runs_of_tests_) {
            functions.insert(name_at(address));
            if (runs >= kEnoughRuns) continue;
            doubt(
                fmt::format("a branch in {} tests a secret, and ran too seldom to show that it "
                            "always goes the same way",
                            name_at(address)));
        }
        if (verdict_.doubt.empty()) verdict_.tested_in.assign(functions.begin(), functions.end());
    }

    // The first one stands.
    void doubt(const std::string& why) {
        if (verdict_.doubt.empty()) verdict_.doubt = why;
    }

    [[nodiscard]] std::string name_at(std::uint32_t address) const {
        const std::size_t index = image_.function_at(address);
        if (index == image_.functions.size()) return "(unnamed)";
        const std::string name = emulator::plain_name(image_.functions[index].symbol);
        return name.starts_with("FunctionRef::") ? "a lambda of the case" : name;
    }

    const TraceCase& trace_;
    const emulator::Image& image_;
    TracedRow own_;
    std::map<std::string, Yardstick> failures_;             // By their reason.
    std::map<std::uint32_t, std::uint64_t> runs_of_tests_;  // Of a secret, by the branch's address.
    bool is_broken_ = false;
    Verdict verdict_;
};

}  // namespace

Verdict examine(const TraceCase& trace, const emulator::Image& image) {
    return Examination(trace, image).conclude();
}

}  // namespace espbench::advice::constant_time
