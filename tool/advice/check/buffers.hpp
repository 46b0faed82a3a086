// The handshake's messages against the record buffers.
#pragma once

#include <optional>

#include "advice/check/situation.hpp"
#include "advice/policy.hpp"
#include "core/trial.hpp"

namespace espbench::advice {

// What Mbed TLS adds to a buffer's length: a header, an IV, a MAC and the padding of CBC.
inline constexpr unsigned kBufferOverhead = 13 + 16 + 48 + 256;

// In bytes, as they are allocated.
struct Buffers {
    std::uint64_t input = 0;
    std::uint64_t output = 0;

    [[nodiscard]] std::uint64_t both() const { return input + output; }
};
Buffers fixed_buffers(const sdk::Project& project);

// Of the server's.
lab::Message longest_message(const Scene& scene);
// The longest that the handshake held in that phase, or with "" in any.
std::uint32_t record_in(std::string_view phase, const trial::Report& report);

// If that is why the rehearsal failed.
std::optional<Obstacle> too_long_for_buffer(const trial::Report& report, const Scene& scene);

// Of what the server may send after the handshake.
Reasons mind_buffers(const Scene& scene);

}  // namespace espbench::advice
