// Which GPIO carries which signal, as a setting spells it: "sck=6,mosi=7,miso=2,cs=10".
#pragma once

#include <span>
#include <string_view>

#include "core/result.hpp"

namespace espbench {

inline constexpr int kNoPin = -1;

struct Signal {
    std::string_view name;
    int* pin;  // Receives its GPIO, or kNoPin.
    bool is_optional = false;
};

// Commas or spaces part the pairs, letter case does not matter, and a number may start with "GPIO".
// `step` names the setting in an error.
Status parse_wiring(std::string_view text, std::span<const Signal> signals, const char* step);

// Removes and returns the next word, which a comma or a space ends. Empty if there is none.
std::string_view take_item(std::string_view& text);

}  // namespace espbench
