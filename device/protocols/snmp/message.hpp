// The SNMPv3 message (RFC 3412 §6) with the parameters of USM (RFC 3414 §2.4).
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "core/bytes.hpp"
#include "protocols/snmp/ber.hpp"
#include "protocols/snmp/counters.hpp"
#include "protocols/snmp/pdu.hpp"
#include "protocols/snmp/user.hpp"

namespace espbench::snmp {

// What UDP carries in one Ethernet frame, and what every engine must accept.
inline constexpr std::size_t kMaxMessageSize = 1472;
inline constexpr std::size_t kMinMessageSize = 484;

inline constexpr std::size_t kMinEngineIdSize = 5;
inline constexpr std::size_t kMaxEngineIdSize = 32;
inline constexpr std::size_t kSaltSize = 8;

// Its views point into the datagram.
struct Message {
    std::int32_t id = 0;
    std::int32_t max_size = kMaxMessageSize;  // Of what its sender can receive.
    Level level = Level::no_auth;
    bool reportable = false;

    Bytes engine_id{};
    std::int32_t boots = 0;
    std::int32_t time = 0;
    Bytes user_name{};
    Bytes mac{};
    Bytes salt{};

    ber::Element payload{};  // A ScopedPDU's sequence, or the octets of an encrypted one.
};

// Reads all but the inside of the payload. `message` is of no use after a fault.
Fault decode_message(Bytes datagram, Message& message);

// A message that is complete, except that `secret` is still to be encrypted and `mac` filled in.
struct Draft {
    MutableBytes whole;
    MutableBytes mac;
    MutableBytes secret;
};

// Where a message is put together: first its bindings, then all that encloses them, in front.
class MessageBuffer {
public:
    // What precedes the bindings at most: two engine IDs, a user's name, a MAC and a salt; seven
    // numbers; the version, the flags and the model; an empty context name; and eight enclosures.
    static constexpr std::size_t kMaxHeadSize =
        2 * ber::size_of(kMaxEngineIdSize) + ber::size_of(kMaxNameSize) +
        ber::size_of(kMaxMacSize) + ber::size_of(kSaltSize) + 7 * ber::size_of(4) +
        3 * ber::size_of(1) + ber::size_of(0) + std::size_t{8} * 4;
    static constexpr std::size_t kMaxPadding = 7;

    // Starts a message.
    BindingList bindings() {
        return BindingList(MutableBytes(bytes_).subspan(kMaxHeadSize, kMaxMessageSize));
    }

    // `pdu.bindings` come from bindings(), and the context name is empty. The payload of `message`
    // is ignored. An encrypted PDU is padded to a multiple of `block_size`.
    Draft enclose(const Message& message, const Pdu& pdu, std::size_t block_size);

private:
    std::array<std::uint8_t, kMaxHeadSize + kMaxMessageSize + kMaxPadding> bytes_{};
};

}  // namespace espbench::snmp
