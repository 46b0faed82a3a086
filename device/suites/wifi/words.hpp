// The radio's numbers, in words.
#pragma once

#include <cstdint>
#include <string_view>

#include "core/radio.hpp"

namespace espbench::suites::wifi {

std::string_view name_of(WifiMode mode);

// What the reason for a disconnection says of trying again.
enum class Setback : std::uint8_t {
    passing,
    no_access_point,
    // As a wrong password ends. So does a join that an earlier connection's last frame has hit.
    maybe_refused,
    refused,
    security_not_offered,
};
Setback setback_of(std::uint16_t reason);

// A disconnection as an Error whose code is the reason. It is unsupported, and so a skipped row,
// if the access point is there and does not offer the security that was asked for.
Error explain_disconnection(const char* step, std::uint16_t reason);

}  // namespace espbench::suites::wifi
