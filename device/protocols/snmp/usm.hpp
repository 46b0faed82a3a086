// The cryptography of the user-based security model (RFC 3414 §6 to §8, RFC 3826, RFC 7860).
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "core/result.hpp"
#include "crypto/provider.hpp"
#include "protocols/snmp/message.hpp"
#include "protocols/snmp/user.hpp"

namespace espbench::snmp {

// The users share one context for each algorithm, which is keyed for each use. So memory does not
// grow with the users, a message costs the same whoever sent the last one, and between messages no
// SHA engine of the ESP32 is held, as it would be by an HMAC that was left keyed.
class Usm {
public:
    // Salts count up from `first_salt`, which should be random.
    Usm(crypto::Provider& provider, std::uint64_t first_salt)
        : provider_(&provider), next_salt_(first_salt) {}

    // Allocates what this user's messages need; nothing else here allocates. It fails if the
    // library or the chip lacks one of the algorithms.
    Status prepare(const User& user);

    // Both take the datagram that `message` was decoded from, and write to it.
    // Whether the MAC is right. It is compared in constant time, and then is gone.
    Result<bool> verify(const User& user, const Message& message, MutableBytes datagram);
    // Returns the padded ScopedPDU, or nothing if the message is unfit for the cipher.
    Result<std::optional<Bytes>> decrypt(const User& user, const Message& message,
                                         MutableBytes datagram);

    // Lays a message out with room for its MAC and with the next salt, which are valid until the
    // next call. `user` may be null at Level::no_auth.
    Draft draft(const User* user, Message& message, const Pdu& pdu, MessageBuffer& buffer);
    // Encrypts and signs it, as its level asks.
    Status seal(const User* user, const Message& message, const Draft& draft);

private:
    Owned<crypto::Mac>& hmac_of(const User& user);
    Status apply_cipher(const User& user, const Message& message, crypto::Direction direction,
                        MutableBytes data);

    crypto::Provider* provider_;
    std::array<Owned<crypto::Mac>, kAuthProtocols.size()> hmacs_;
    Owned<crypto::Cipher> aes_encryption_;
    Owned<crypto::Cipher> aes_decryption_;
    std::uint64_t next_salt_;
    std::array<std::uint8_t, kSaltSize> salt_{};
};

}  // namespace espbench::snmp
