// The radio's numbers, in words.
#pragma once

#include <cstdint>
#include <string_view>

#include "core/radio.hpp"

namespace espbench::suites::wifi {

std::string_view name_of(WifiMode mode);

// A disconnection as an Error whose code is the reason. It is unsupported, and so a skipped row,
// if the access point is there and does not offer the security that was asked for.
Error explain_disconnection(const char* step, std::uint16_t reason);

}  // namespace espbench::suites::wifi
