// What an operation did on the RV32IMC core, in terms that no chip's speed enters. The emulator
// records it, and the model prices it.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "results/model.hpp"

namespace espbench::results {

enum class Event : std::uint8_t {
    instructions,
    load_stalls,  // The next instruction uses what was loaded.
    multiplies,
    high_multiplies,  // Of the product's upper half.
    divisions,
    quotient_bits,
    taken_branches,
    static_mispredictions,   // Of a core that expects a branch to be taken if it leads back.
    dynamic_mispredictions,  // Of one that knows which way each branch mostly goes.
    jumps,
    indirect_jumps,
    unaligned_targets,  // Jumps and branches to a long instruction that straddles two words.
    heap_calls,         // Their instructions are not counted, since a chip has another allocator.
    // Lines that each kind of flash cache had to fetch (emulator/flash_caches.cpp).
    misses_esp32,
    misses_8k_8k,
    misses_16k_32k,
    misses_16k,
    misses_32k,
    misses_128k,
};
inline constexpr std::size_t kKindsOfCache = 6;
inline constexpr std::size_t kEvents =
    static_cast<std::size_t>(Event::misses_esp32) + 2 * kKindsOfCache;

// The same cache's misses where ESP-IDF's drivers run in place of the software for has_driver().
constexpr Event with_drivers(Event misses) {
    return static_cast<Event>(static_cast<std::size_t>(misses) + kKindsOfCache);
}

struct Counts {
    std::array<double, kEvents> values{};

    double& operator[](Event event) { return values[static_cast<std::size_t>(event)]; }
    double operator[](Event event) const { return values[static_cast<std::size_t>(event)]; }
    void add(const Counts& other, double times = 1);
};

// The calls that a chip does in a way of its own. Each comment says what `sizes` and `units` are.
enum class Kind : std::uint8_t {
    other,
    product,       // The words of the longer and the shorter factor.
    power,         // The words of modulus, base and exponent; the unit's Montgomery products.
    public_power,  // The same, where Mbed TLS knows that the exponent is no secret.
    inversion,     // The words of the modulus.
    point,         // A point multiplied by a number.
    point_check,
    verification,  // Of an ECDSA signature.
    tuned_power,   // A public power of mbedtls_tuning, which gives the unit any that fits.
    sha512,        // The blocks of one call, up to 8; blocks.
    sha1,
    sha224,
    sha256,
    aes,  // The key's bits, and the blocks of one call as a power of 2; blocks.
    aes_key,
    gcm,  // Its calls are messages; blocks hashed.
    gcm_aes,
    gcm_key,
    unit_hold,     // The provider modmult takes the MPI unit: the words of its modulus.
    unit_product,  // A modular product while it holds the unit. The same.
    entropy,       // Bytes.
    connect,
    send,     // The TCP segments of one burst, up to 4, or 0 for a datagram; bytes.
    receive,  // The same. Its calls are those that follow a `send`, and so have to wait.
    read,     // Any call that takes bytes from a socket.
    text,     // The C library converts a text or a number: which TextCall it is.
};

enum class TextCall : std::uint8_t { print, scan, read_float };

// Whether the core also follows the flash caches as if an accelerator took such work.
constexpr bool has_driver(Kind kind) {
    return kind >= Kind::sha1 && kind <= Kind::gcm_key;
}

// Mbed TLS 3.6's numbers for them.
inline constexpr std::uint8_t kCurveP256 = 3;
inline constexpr std::uint8_t kCurveP384 = 4;
inline constexpr std::uint8_t kCurve25519 = 9;

struct Job {
    Kind kind = Kind::other;
    std::array<std::uint16_t, 3> sizes{};
    // What it is a part of, since an accelerator that takes the whole takes the parts.
    std::uint8_t curve = 0;  // Mbed TLS 3.6's number for it, or 0.
    bool is_in_point = false;
    bool is_in_verification = false;

    auto operator<=>(const Job&) const = default;
};

struct FunctionWork {
    std::string name;
    std::uint32_t bytes = 0;
    Counts counts{};
    Counts code_misses{};  // Those of `counts` that fetched the function, and not its constants.
};

// All the work of one job in one phase, less that of the other jobs that it calls.
struct Work {
    std::string phase{};
    Job job{};
    double calls = 0;
    double units = 0;
    Counts counts{};
    // The most bytes in use while it ran, above what the operation began with.
    std::uint32_t heap_peak = 0;
    std::uint32_t heap_largest = 0;
    std::uint32_t stack = 0;
    std::vector<FunctionWork> functions{};  // They add up to `counts`. No file holds them.

    void scale(double times);
};

// A row and what lies behind it. `first` is of the call that found every cache cold.
struct RecordedRow {
    Row row;
    std::vector<Work> work{};
    std::vector<Work> first{};
};

Counts total_of(std::span<const Work> all);
// In the order of events.
Named<std::vector<Work>> by_phase(std::span<const Work> all);

}  // namespace espbench::results
