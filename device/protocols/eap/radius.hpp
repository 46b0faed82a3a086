// RADIUS packets, as far as EAP needs them (RFC 2865, RFC 3579, RFC 2548).
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "core/bytes.hpp"
#include "core/owned.hpp"
#include "crypto/provider.hpp"

namespace espbench::eap::radius {

enum class Code : std::uint8_t { request = 1, accept = 2, reject = 3, challenge = 11 };

inline constexpr std::size_t kMaxPacketSize = 4096;
inline constexpr std::size_t kMaxValueSize = 253;
using Authenticator = std::array<std::uint8_t, 16>;
using Key = std::array<std::uint8_t, 32>;

struct Request {
    std::uint8_t id = 0;
    Authenticator authenticator{};  // Random.
    std::string_view user_name;
    Bytes state;  // From the latest challenge.
    Bytes eap;
};

// All but `eap` point into the datagram, and are empty if the attribute is absent.
struct Reply {
    Code code{};
    std::uint8_t id = 0;
    MutableBytes packet;  // Without the datagram's padding.
    Bytes eap;
    Bytes state;
    Bytes message_authenticator;
    Bytes receive_key;  // Both still encrypted.
    Bytes send_key;
};

// Checks the form alone. The EAP-Message attributes are joined in `eap_room`.
Result<Reply> parse_reply(MutableBytes datagram, MutableBytes eap_room);

// All that needs the shared secret, which must outlive it.
class Signer {
public:
    Status set_up(crypto::Provider& provider, Bytes secret);

    Result<Bytes> encode(const Request& request, MutableBytes out);
    // Whether the server sent this in answer to `request`. It overwrites the reply's
    // authenticators.
    Result<bool> verify(const Reply& reply, const Request& request);
    // An MS-MPPE key of a verified reply.
    Result<Key> decrypt_key(Bytes encrypted, const Request& request);

private:
    Bytes secret_;
    Owned<crypto::Hasher> md5_;
    Owned<crypto::Mac> hmac_;
};

}  // namespace espbench::eap::radius
