#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "core/evidence.hpp"
#include "core/text.hpp"
#include "core/units.hpp"

namespace espbench {

#if defined(__clang__)
inline constexpr std::string_view kCompiler = __VERSION__;
#else
inline constexpr std::string_view kCompiler = "GCC " __VERSION__;
#endif

struct Accelerator {
    std::string_view name;
    bool present;  // The chip has the unit.
    bool enabled;  // This build's crypto library uses it.
};

inline constexpr std::array<Accelerator, 6> kNoAccelerators{{{"aes", false, false},
                                                             {"sha", false, false},
                                                             {"mpi", false, false},
                                                             {"ecc", false, false},
                                                             {"gcm", false, false},
                                                             {"ecdsa", false, false}}};

// A build setting that moves figures.
struct BuildOption {
    enum class Type : std::uint8_t { flag, number };

    std::string_view name;
    Type type;
    std::int32_t value;
};

// What the next case needs of a machine that restarts for it.
struct FreshStart {
    bool is_repeatable = false;  // The same random numbers and date every time, and so no network.
    bool is_lengthy = true;      // It may compute for minutes without being taken for hung.
};

// What a system that shares its processors has given the calling thread so far.
struct ThreadUse {
    double running_ns = 0;
    std::uint64_t waits = 0;  // How often it has blocked of its own accord.
};

// What a port says of its machine and its build. Every report opens with it.
struct Target {
    std::string_view name;  // "esp32c3", "linux"
    Evidence evidence;
    std::string_view processor;  // For people: a model or a revision.
    std::uint32_t cpu_mhz = 0;   // 0 where there is no steady clock to name.
    std::string_view sdk;
    std::string_view compiler = kCompiler;
    std::string_view optimization;  // Of the code under test: "-Og".
    std::string_view profile = "stock";
    std::string_view build;  // Differs between any two different programs.
    std::span<const Accelerator> accelerators;
    std::span<const BuildOption> options;
    bool has_psram = false;

    Unit unit = Unit::ns;
    bool exact_clock = false;      // It counts work, so the same work reads the same.
    std::uint32_t budget_ms = 0;   // How long a case may go on sampling for a tighter interval.
    std::uint32_t patience_s = 0;  // No ordinary operation takes this long.
    // Set where the tool should restart the machine for each case, so that no count depends on what
    // earlier cases left in the heap or drew from a generator. It does not return.
    void (*restart)(FreshStart) = nullptr;
    // Set where the machine's speed drifts. It does the same work in every build and release, and
    // returns how long that took.
    double (*time_reference_load)() = nullptr;
    // Set where other programs can take the processor.
    ThreadUse (*thread_use)() = nullptr;
};

// The lines with which a report opens.
void describe(const Target& target, std::string_view libraries, Writer& out);

}  // namespace espbench
