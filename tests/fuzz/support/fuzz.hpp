// What every fuzz target includes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>

#include "core/bytes.hpp"

namespace espbench::fuzz {

// Each target defines this.
void check(std::string_view input);

// A broken property is a crash, so that libFuzzer saves the input and shows the line.
inline void expect(bool holds) {
    if (!holds) std::abort();
}

// Removes the first byte, with which an input chooses how the rest is used.
inline std::uint8_t take_choice(std::string_view& input) {
    if (input.empty()) return 0;
    const auto choice = static_cast<std::uint8_t>(input.front());
    input.remove_prefix(1);
    return choice;
}

// The two ends of the port's console (port.cpp).
struct Terminal {
    std::string_view keys;
    std::string screen;
};
Terminal& terminal();

}  // namespace espbench::fuzz
