// What a reader of the output of wolfcrypt-benchmark.elf must know.
#pragma once

#include <string_view>

namespace espbench::benchmarks {

// Its clock counts instructions, and calls this many a second.
inline constexpr double kInstructionsPerSecond = 1e7;
inline constexpr std::string_view kLastLine = "The end.\n";

}  // namespace espbench::benchmarks
