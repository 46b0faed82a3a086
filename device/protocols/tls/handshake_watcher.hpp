#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "core/bytes.hpp"
#include "crypto/tls.hpp"

namespace espbench::tls {

inline constexpr crypto::TlsVersion kDtls12{0xfefd};

// What a handshake agreed on. All of it is in what the server sends before encryption starts.
struct Negotiated {
    crypto::TlsVersion version = crypto::TlsVersion::any;  // `any` until the server has chosen.
    crypto::TlsSuite suite = crypto::TlsSuite::any;
    crypto::TlsGroup group = crypto::TlsGroup::any;  // `any` if no named group was used.
    std::uint32_t prime_bits = 0;                    // Of TLS 1.2's finite-field exchange.
    bool retried = false;  // TLS 1.3: the server refused the first key share.
    // TLS 1.2: the handshake was abbreviated. TLS 1.3: the server took a ticket or pre-shared key.
    bool resumed = false;

    bool operator==(const Negotiated&) const = default;
};

// Reads the server's side of a handshake off the wire, so that what is reported does not rest on
// the word of the library under test. It takes any bytes, in pieces of any size.
class HandshakeWatcher {
public:
    void feed(Bytes from_server);
    // The same for DTLS 1.2, a whole datagram at a time.
    void feed_datagram(Bytes from_server);
    [[nodiscard]] const Negotiated& negotiated() const { return negotiated_; }

private:
    // A header, then a body whose length the header's last bytes give. Records and handshake
    // messages are both of this shape.
    template <std::size_t HeaderSize, std::size_t LengthSize>
    class Framing {
    public:
        // Consumes from `input`, and returns the part of it that is body.
        Bytes take(Bytes& input);
        [[nodiscard]] bool has_ended() const {
            return header_size_ == HeaderSize && remaining_ == 0;
        }
        [[nodiscard]] std::uint8_t type() const { return header_[0]; }

    private:
        std::array<std::uint8_t, HeaderSize> header_{};
        std::size_t header_size_ = 0;
        std::size_t remaining_ = 0;
    };

    void feed_messages(Bytes fragment);
    void read_message(std::uint8_t type, Bytes start);
    void read_server_hello(Bytes body);
    void read_server_key_exchange(Bytes body);

    Negotiated negotiated_;
    Framing<5, 2> record_;
    Framing<4, 3> message_;
    std::array<std::uint8_t, 320> message_start_{};  // Holds a ServerHello with a P-521 share.
    std::size_t message_size_ = 0;
    bool is_done_ = false;
};

}  // namespace espbench::tls
