#include "protocols/tls/handshake_watcher.hpp"

#include <algorithm>
#include <utility>

namespace espbench::tls {
namespace {

using crypto::TlsGroup;
using crypto::TlsSuite;
using crypto::TlsVersion;

// RFC 8446 §4 and §5.1, RFC 5246 §7.4.
constexpr std::uint8_t kChangeCipherSpecRecord = 20;
constexpr std::uint8_t kHandshakeRecord = 22;
constexpr std::uint8_t kServerHello = 2;
constexpr std::uint8_t kServerKeyExchange = 12;
constexpr std::uint8_t kServerHelloDone = 14;
constexpr std::uint32_t kPreSharedKeyExtension = 41;
constexpr std::uint32_t kSupportedVersionsExtension = 43;
constexpr std::uint32_t kKeyShareExtension = 51;
constexpr std::uint8_t kNamedCurve = 3;
constexpr auto kRetryRandom =
    kHex<"cf21ad74e59a6111be1d8c021e65b891c2a211167abb8c5e079e09e2c8a8339c">;

// Past the end there is nothing, and a number is what bytes there are.
Bytes take_bytes(Bytes& input, std::size_t count) {
    const Bytes head = input.first(std::min(count, input.size()));
    input = input.subspan(head.size());
    return head;
}

std::uint32_t take_number(Bytes& input, std::size_t size) {
    std::uint32_t number = 0;
    for (const std::uint8_t byte : take_bytes(input, size)) number = number << 8U | byte;
    return number;
}

}  // namespace

template <std::size_t HeaderSize, std::size_t LengthSize>
Bytes HandshakeWatcher::Framing<HeaderSize, LengthSize>::take(Bytes& input) {
    if (has_ended()) header_size_ = 0;
    if (header_size_ < HeaderSize) {
        for (const std::uint8_t byte : take_bytes(input, HeaderSize - header_size_))
            header_[header_size_++] = byte;
        if (header_size_ < HeaderSize) return {};
        Bytes length = Bytes(header_).last(LengthSize);
        remaining_ = take_number(length, LengthSize);
    }
    const Bytes body = take_bytes(input, remaining_);
    remaining_ -= body.size();
    return body;
}

void HandshakeWatcher::feed(Bytes from_server) {
    while (!from_server.empty() && !is_done_) {
        const Bytes fragment = record_.take(from_server);
        if (record_.type() == kHandshakeRecord) feed_messages(fragment);
        // A full TLS 1.2 handshake would have ended our watch at ServerHelloDone.
        if (record_.type() == kChangeCipherSpecRecord && negotiated_.version == TlsVersion::tls12) {
            negotiated_.resumed = is_done_ = true;
        }
    }
}

// RFC 6347 §4.1 and §4.2.2. All that is wanted of a message is in its first fragment.
void HandshakeWatcher::feed_datagram(Bytes from_server) {
    while (!from_server.empty()) {
        const std::uint32_t record_type = take_number(from_server, 1);
        take_bytes(from_server, 2);  // The version.
        const bool is_encrypted = take_number(from_server, 2) != 0;
        take_bytes(from_server, 6);  // The sequence number.
        Bytes record = take_bytes(from_server, take_number(from_server, 2));
        while (record_type == kHandshakeRecord && !is_encrypted && !record.empty()) {
            const auto type = static_cast<std::uint8_t>(take_number(record, 1));
            take_bytes(record, 5);  // The whole message's length, and its number.
            const bool is_first = take_number(record, 3) == 0;
            const Bytes fragment = take_bytes(record, take_number(record, 3));
            if (is_first) read_message(type, fragment);
        }
    }
}

void HandshakeWatcher::feed_messages(Bytes fragment) {
    while (!fragment.empty() && !is_done_) {
        Bytes body = message_.take(fragment);
        const Bytes kept = take_bytes(body, message_start_.size() - message_size_);
        std::ranges::copy(kept, message_start_.data() + message_size_);
        message_size_ += kept.size();
        if (message_.has_ended())
            read_message(message_.type(),
                         Bytes(message_start_).first(std::exchange(message_size_, 0)));
    }
}

void HandshakeWatcher::read_message(std::uint8_t type, Bytes start) {
    if (type == kServerHello) read_server_hello(start);
    if (type == kServerKeyExchange) read_server_key_exchange(start);
    if (type == kServerHelloDone) is_done_ = true;
}

void HandshakeWatcher::read_server_hello(Bytes body) {
    negotiated_.version = static_cast<TlsVersion>(take_number(body, 2));
    const bool is_retry = std::ranges::equal(take_bytes(body, kRetryRandom.size()), kRetryRandom);
    take_bytes(body, take_number(body, 1));  // The session id.
    negotiated_.suite = static_cast<TlsSuite>(take_number(body, 2));
    take_bytes(body, 3);  // The compression method, and the length of the extensions.
    while (!body.empty()) {
        const std::uint32_t type = take_number(body, 2);
        Bytes data = take_bytes(body, take_number(body, 2));
        if (type == kSupportedVersionsExtension)
            negotiated_.version = static_cast<TlsVersion>(take_number(data, 2));
        if (type == kKeyShareExtension)
            negotiated_.group = static_cast<TlsGroup>(take_number(data, 2));
        if (type == kPreSharedKeyExtension) negotiated_.resumed = true;
    }
    negotiated_.retried = negotiated_.retried || is_retry;
    is_done_ = negotiated_.version == TlsVersion::tls13 && !is_retry;
}

// It starts with a curve (RFC 8422 §5.4), with the length of a prime, or with a hint at a
// pre-shared key. Only a prime of 6,144 bits or more could pass for a curve.
void HandshakeWatcher::read_server_key_exchange(Bytes body) {
    if (body.empty() || negotiated_.suite == TlsSuite::psk_aes128_gcm) return;
    if (body[0] == kNamedCurve) {
        take_bytes(body, 1);
        negotiated_.group = static_cast<TlsGroup>(take_number(body, 2));
    } else {
        negotiated_.prime_bits = take_number(body, 2) * 8;
    }
}

}  // namespace espbench::tls
