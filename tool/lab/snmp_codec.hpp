// SNMPv3 messages on OpenSSL. It shares no code with the device's agent, so that it can judge it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/bytes.hpp"

namespace espbench::lab::snmp {

using Data = std::vector<std::uint8_t>;

inline constexpr std::uint8_t kAuthFlag = 1;
inline constexpr std::uint8_t kPrivFlag = 2;
inline constexpr std::uint8_t kReportableFlag = 4;

inline constexpr std::uint8_t kOctetsTag = 0x04;
inline constexpr std::uint8_t kNullTag = 0x05;
inline constexpr std::uint8_t kGetTag = 0xa0;
inline constexpr std::uint8_t kResponseTag = 0xa2;
inline constexpr std::uint8_t kReportTag = 0xa8;

// A user's localised keys.
struct Keys {
    std::string digest{};  // As OpenSSL names it. Empty for no authentication.
    Data auth{};
    bool is_des = false;
    Data priv{};  // Its size chooses among the sizes of AES. Empty for no privacy.

    // Those of the user's own security level.
    [[nodiscard]] std::uint8_t flags() const {
        return (digest.empty() ? 0 : kAuthFlag) | (priv.empty() ? 0 : kPrivFlag);
    }
};

struct Binding {
    std::vector<std::uint32_t> name;  // At least two arcs.
    std::uint8_t tag = kNullTag;
    Data value{};

    bool operator==(const Binding&) const = default;
};

// Any value is encoded, so that tests can send what no manager should.
struct Message {
    std::int64_t version = 3;
    std::int64_t id = 0;
    std::int64_t max_size = 1472;
    std::uint8_t flags = 0;
    std::int64_t model = 3;

    Data engine_id{};
    std::int64_t boots = 0;
    std::int64_t time = 0;
    std::string user{};
    Data salt{};

    Data context_engine_id{};
    std::string context_name{};
    std::uint8_t type = kGetTag;
    std::int64_t request_id = 0;
    std::int64_t error_status = 0;  // Or non-repeaters.
    std::int64_t error_index = 0;   // Or max-repetitions.
    std::vector<Binding> bindings{};
};

// Encrypted and signed, as its flags say.
Data encode(const Message& message, const Keys& keys);

// Nothing if it is malformed, or if its flags claim a protection that the keys do not bear out.
std::optional<Message> decode(Bytes datagram, const Keys& keys);

// RFC 3414 A.2.
Data password_to_key(const std::string& digest, const std::string& password);
Data localize(const std::string& digest, const Data& key, const Data& engine_id);

}  // namespace espbench::lab::snmp
