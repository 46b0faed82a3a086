// Sizes, rates and times as people type them. Each function throws BadInput, with an example, for
// what is ambiguous or out of bounds.
#pragma once

#include <cstdint>
#include <string_view>

namespace espbench::cli {

// "1.5MB", "1500 kB", "1.5MiB", or a whole number of bytes.
std::uint64_t parse_bytes(std::string_view text);
// "2Mbit", "2 Mbit/s", "2Mbps", "250kB/s".
double parse_bits_per_s(std::string_view text, double least = 100);
// "90", "90s", "10min", "1h", "1d".
double parse_seconds(std::string_view text);

}  // namespace espbench::cli
