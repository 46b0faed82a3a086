// The short texts that a device writes for every message, in the two ways that people write them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "core/bytes.hpp"

namespace espbench::text {

// Each returns the size of what it wrote, or 0 if that does not fit in `out` with a byte to spare.
struct Formatter {
    using Room = std::span<char>;

    // Of a response, with its status line and three headers.
    std::size_t (*http_head)(unsigned status, std::string_view reason, std::string_view type,
                             std::uint32_t length, Room out);
    std::size_t (*sse_event)(std::uint32_t id, std::string_view name, std::string_view data,
                             Room out);
    // In hexadecimal, with its line end.
    std::size_t (*chunk_size)(std::uint32_t size, Room out);
    std::size_t (*u32)(std::uint32_t number, Room out);
    // With two decimals. Its magnitude is under 100,000, where a float still has them.
    std::size_t (*real)(float number, Room out);
    std::size_t (*hex)(Bytes data, Room out);
    // False unless `digits` has two for each byte of `out`.
    bool (*read_hex)(std::string_view digits, MutableBytes out);
};

// With snprintf() and sscanf().
extern const Formatter kWithStdio;
// By appending pieces, with to_chars() and from_chars() for integers.
extern const Formatter kWithCharconv;

}  // namespace espbench::text
