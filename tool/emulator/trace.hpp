// What a case's operation did under one value of its secrets, in a form that can be compared.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace espbench::emulator {

// Something that can take more or less time, and that so must not depend on a secret.
struct Sign {
    enum class Kind : std::uint8_t {
        branch,    // `detail` is where it went.
        address,   // Of a load or a store.
        division,  // Its operands.
        heap,      // Before each call: a digest of what the set-up has allocated and freed.
    };

    Kind kind = Kind::branch;
    std::uint32_t instruction = 0;  // Its address.
    std::uint32_t caller = 0;       // An address in the function that called its own, or 0.
    std::uint64_t detail = 0;

    bool operator==(const Sign&) const = default;
};

struct Secret {
    std::string name;
    std::string value;  // The part that may vary, as the case gave it.
};

struct Substitute {
    std::size_t secret = 0;  // Its place among those that the case declares.
    std::string value;
};

inline constexpr std::size_t kMostSecrets = 16;
inline constexpr std::uint32_t kRoomForSecrets = 1U << 20U;

// An operation can give thousands of millions of signs, so only their digests are kept.
using Stretches = std::vector<std::uint64_t>;

struct TraceRequest {
    std::optional<Substitute> substitute{};
    // Those of another trace. If there are any, tracing ends with the first stretch that differs.
    Stretches rival{};
};

// Digests of one branch's operands.
struct Tests {
    std::uint64_t all = 0;
    std::uint64_t matched = 0;  // Of those that were equal to each other.
    std::uint64_t runs = 0;
};

struct Trace {
    std::vector<Secret> secrets;
    bool has_left_secrets_out = false;  // They pass one of the limits above.

    Stretches stretches;
    std::vector<Sign> last_stretch;
    // A digest of all that it computed with or tested. Copying a value does not count.
    std::uint64_t operands = 0;
    std::map<std::uint32_t, Tests> tested;  // By the branch's address.
    bool has_crashed = false;
};

}  // namespace espbench::emulator
