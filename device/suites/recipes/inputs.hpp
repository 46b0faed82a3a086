// The fixed inputs of the recipes, which the program that computes their answers shares.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/bytes.hpp"
#include "core/pattern.hpp"

namespace espbench::suites {

inline constexpr std::array<std::uint32_t, 2> kPacketSizes{64, 1024};
inline constexpr std::uint32_t kPacketNumber = 0x0102;

// A short header: flags for a two-byte packet number, a connection id, and kPacketNumber.
inline constexpr auto kQuicHeader = kHex<"418394c8f03e5157080102">;

inline constexpr std::string_view kSshClientVersion = "SSH-2.0-client";
inline constexpr std::string_view kSshServerVersion = "SSH-2.0-server";
// A PC's client offers many algorithms, and a device few.
inline constexpr auto kSshClientKexInit = make_pattern<1024>(Pattern::header);
inline constexpr Bytes kSshServerKexInit = Bytes(kSshClientKexInit).first(256);

}  // namespace espbench::suites
