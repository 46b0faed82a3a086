// EAP packets (RFC 3748), and the fragments that the TLS methods put in them (RFC 5216 §3.1).
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "core/bytes.hpp"
#include "core/result.hpp"

namespace espbench::eap {

enum class Code : std::uint8_t { request = 1, response = 2, success = 3, failure = 4 };

enum class Type : std::uint8_t {
    none = 0,
    identity = 1,
    notification = 2,
    nak = 3,
    tls = 13,
    ttls = 21,
    peap = 25,
    mschapv2 = 26,
    tlv = 33,
    expanded = 254,
};

inline constexpr std::size_t kHeaderSize = 5;  // With the type.
// What every link carries (RFC 3748 §3.1). Nothing longer is sent.
inline constexpr std::size_t kMtu = 1020;
// Of an identity, a user name or a password: what one RADIUS attribute holds.
inline constexpr std::size_t kMaxNameSize = 253;

struct Packet {
    Code code;
    std::uint8_t id;
    Type type = Type::none;  // Success and Failure have none.
    Bytes data{};
};

// The result points into `input`. What follows the packet's length is padding, and is ignored.
Result<Packet> parse_packet(Bytes input);

inline constexpr std::uint8_t kHasLength = 0x80;
inline constexpr std::uint8_t kMoreFragments = 0x40;
inline constexpr std::uint8_t kStart = 0x20;

struct Fragment {
    bool is_start = false;
    bool has_more = false;
    std::optional<std::uint32_t> total_size;
    Bytes data;
};

// From a packet's data. The version that TTLS and PEAP offer is dropped: our answer is always 0.
Result<Fragment> parse_fragment(Bytes input);

}  // namespace espbench::eap
