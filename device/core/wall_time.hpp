#pragma once

#include <array>
#include <ctime>

#include "core/text.hpp"

namespace espbench {

// A chip's clock starts at 1970 until something sets it.
constexpr bool is_plausible_time(std::time_t time) {
    constexpr std::time_t kStartOf2024 = 1'704'067'200;
    return time >= kStartOf2024;
}

// "2026-01-02T03:04:05Z". For the main task only.
inline Text<20> format_utc(std::time_t time) {
    std::array<char, 21> text{};
    std::strftime(text.data(), text.size(), "%Y-%m-%dT%H:%M:%SZ",
                  std::gmtime(&time));  // NOLINT(*mt-unsafe)
    return Text<20>(text.data());
}

}  // namespace espbench
