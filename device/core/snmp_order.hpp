// How the device asks the lab's SNMP manager for requests, for both ends. The order goes out from
// the agent's own socket and the manager answers its sender, so the path leads through any NAT.
// Only the device keeps a timer: it repeats an order, and the manager repeats what is unanswered.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <string_view>

#include "core/bytes.hpp"

namespace espbench {

// Every request is a Get of sysDescr.0 by this user, and this is the right answer.
inline constexpr std::string_view kSnmpUser = "benchuser";
inline constexpr std::string_view kSnmpDescription = "espbench: an SNMPv3 agent under measurement";

// Both records are bytes alone, so they travel as they lie. An SNMP message never starts as they
// do.
struct SnmpOrder {
    static constexpr std::uint8_t kMaxWindow = 8;

    std::array<char, 4> magic{'E', 'B', 'O', '1'};
    std::uint8_t serial = 0;     // One more for each new order. It wraps.
    std::uint8_t requests = 0;   // None asks for discovery alone.
    std::uint8_t window = 1;     // How many may be unanswered at a time.
    std::uint8_t is_secure = 0;  // authPriv with SHA-256 and AES-128, or else noAuthNoPriv.
    // Localised keys that are drawn for one case and guard nothing else, so they go in the clear.
    std::array<std::uint8_t, 32> auth_key{};
    std::array<std::uint8_t, 16> priv_key{};
};

// Ends an order: once all of its replies are verified, or at the first that is wrong.
struct SnmpVerdict {
    std::array<char, 4> magic{'E', 'B', 'V', '1'};
    std::uint8_t serial = 0;
    std::uint8_t verified = 0;
    std::uint8_t rejected = 0;
};

template <class Record>
std::array<std::uint8_t, sizeof(Record)> to_datagram(const Record& record) {
    static_assert(alignof(Record) == 1);
    return std::bit_cast<std::array<std::uint8_t, sizeof(Record)>>(record);
}

template <class Record>
std::optional<Record> from_datagram(Bytes datagram) {
    std::array<std::uint8_t, sizeof(Record)> bytes{};
    if (datagram.size() != bytes.size()) return std::nullopt;
    std::ranges::copy(datagram, bytes.begin());
    const auto record = std::bit_cast<Record>(bytes);
    return record.magic == Record{}.magic ? std::optional(record) : std::nullopt;
}

}  // namespace espbench
