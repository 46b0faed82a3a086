// Object identifiers. They stay in their BER form, the content of the element, so that a name is
// never unpacked or copied to be looked up.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "core/bytes.hpp"

namespace espbench::snmp {

// An arc is written in base 128, and all of its digits but the last have this bit.
inline constexpr std::uint8_t kMoreDigits = 0x80;

constexpr std::size_t arc_size(std::uint32_t arc) {
    std::size_t size = 1;
    while ((arc >>= 7U) != 0) ++size;
    return size;
}

// In static storage: kOid<1, 3, 6, 1>.
template <std::uint32_t First, std::uint32_t Second, std::uint32_t... Rest>
inline constexpr auto kOid = [] {
    std::array<std::uint8_t, (arc_size(40 * First + Second) + ... + arc_size(Rest))> bytes{};
    std::size_t size = 0;
    for (const std::uint32_t arc : {40 * First + Second, Rest...}) {
        for (std::size_t digit = arc_size(arc); digit-- > 0;) {
            bytes[size++] = static_cast<std::uint8_t>((arc >> (7 * digit) & 0x7fU) |
                                                      (digit != 0 ? kMoreDigits : 0U));
        }
    }
    return bytes;
}();

// At most 128 arcs of 32 bits (RFC 2578 §3.5), each in its shortest form.
constexpr bool is_valid_oid(Bytes oid) {
    std::size_t arcs = 1;  // The first number holds two.
    std::uint32_t arc = 0;
    for (const std::uint8_t digit : oid) {
        if ((arc == 0 && digit == kMoreDigits) || arc >> 25U != 0) return false;
        arc = digit >= kMoreDigits ? arc << 7U | (digit & 0x7fU) : 0;
        if (digit < kMoreDigits) ++arcs;
    }
    return !oid.empty() && oid.back() < kMoreDigits && arcs <= 128;
}

// The order of a walk, for valid identifiers.
constexpr bool oid_less(Bytes left, Bytes right) {
    const auto [in_left, in_right] = std::ranges::mismatch(left, right);
    if (in_right == right.end()) return false;
    if (in_left == left.end()) return true;
    // The arc with more digits is the greater, whatever they are.
    const auto is_last = [](std::uint8_t digit) { return digit < kMoreDigits; };
    const auto left_digits = std::find_if(in_left, left.end(), is_last) - in_left;
    const auto right_digits = std::find_if(in_right, right.end(), is_last) - in_right;
    return left_digits != right_digits ? left_digits < right_digits : *in_left < *in_right;
}

constexpr bool oid_starts_with(Bytes oid, Bytes prefix) {
    return oid.size() >= prefix.size() && std::ranges::equal(oid.first(prefix.size()), prefix);
}

}  // namespace espbench::snmp
