#include "protocols/eap/radius.hpp"

#include <algorithm>

#include "crypto/secrets.hpp"
#include "protocols/eap/wire.hpp"

namespace espbench::eap::radius {
namespace {

constexpr const char* kDecoding = "decoding RADIUS";
constexpr const char* kEncoding = "encoding RADIUS";
constexpr std::size_t kAuthenticatorAt = 4;
constexpr std::size_t kBlockSize = Authenticator{}.size();
constexpr std::size_t kHeaderSize = kAuthenticatorAt + kBlockSize;

enum class Attribute : std::uint8_t {
    user_name = 1,
    framed_mtu = 12,
    state = 24,
    vendor_specific = 26,
    nas_identifier = 32,
    nas_port_type = 61,
    eap_message = 79,
    message_authenticator = 80,
};

constexpr std::uint32_t kMicrosoft = 311;
constexpr std::uint8_t kMppeSendKey = 16;
constexpr std::uint8_t kMppeReceiveKey = 17;
constexpr auto kWireless = kHex<"00000013">;
// 1200, so that a challenge fits one Ethernet frame: lwIP does not reassemble by default.
constexpr auto kFramedMtu = kHex<"000004b0">;

void put(Encoder& out, Attribute type, Bytes value) {
    out.byte(type).byte(2 + value.size()).bytes(value);
}

// A packet's attributes, and those inside one of Microsoft's, have the same form.
Status for_each_attribute(Bytes list, FunctionRef<Status(std::uint8_t, Bytes)> visit) {
    for (Decoder in(list); !in.rest().empty();) {
        const std::uint8_t type = in.byte();
        const Bytes value = in.take_body(in.byte(), 2);
        EB_TRY(require(in.ok(), kDecoding, "an attribute is cut short"));
        EB_TRY(visit(type, value));
    }
    return {};
}

Status read_vendor_attribute(Bytes attribute, Reply& reply) {
    Decoder in(attribute);
    if (in.number(4) != kMicrosoft) return {};
    return for_each_attribute(in.rest(), [&](std::uint8_t type, Bytes value) {
        if (type == kMppeSendKey) reply.send_key = value;
        if (type == kMppeReceiveKey) reply.receive_key = value;
        return Status{};
    });
}

// Replaces a field of a packet, and returns what it held.
Authenticator exchange_field(MutableBytes packet, std::size_t at, Authenticator value) {
    std::ranges::swap_ranges(packet.subspan(at, value.size()), value);
    return value;
}

}  // namespace

Result<Reply> parse_reply(MutableBytes datagram, MutableBytes eap_room) {
    Decoder in(datagram);
    Reply reply;
    reply.code = static_cast<Code>(in.byte());
    reply.id = in.byte();
    const std::size_t length = in.number(2);
    in.take(kBlockSize);
    const Bytes attributes = in.take_body(length, kHeaderSize);
    EB_TRY(require(in.ok() && length <= kMaxPacketSize, kDecoding, "the length is wrong"));
    EB_TRY(require(
        reply.code == Code::accept || reply.code == Code::reject || reply.code == Code::challenge,
        kDecoding, "the packet does not answer an Access-Request"));
    reply.packet = datagram.first(length);

    Encoder eap(eap_room);
    EB_TRY(for_each_attribute(attributes, [&](std::uint8_t type, Bytes value) -> Status {
        switch (static_cast<Attribute>(type)) {
            case Attribute::eap_message: eap.bytes(value); return {};
            case Attribute::state: reply.state = value; return {};
            case Attribute::vendor_specific: return read_vendor_attribute(value, reply);
            case Attribute::message_authenticator:
                EB_TRY(require(value.size() == kBlockSize && reply.message_authenticator.empty(),
                               kDecoding, "the Message-Authenticator is malformed"));
                reply.message_authenticator = value;
                return {};
            default: return {};
        }
    }));
    reply.eap = EB_TRY(eap.finish(kDecoding));
    return reply;
}

Status Signer::set_up(crypto::Provider& provider, Bytes secret) {
    EB_TRY(require(!secret.empty(), "setting up RADIUS", "the shared secret is empty"));
    secret_ = secret;
    md5_ = EB_TRY(provider.hasher(crypto::Hash::md5));
    hmac_ = EB_TRY(provider.hmac(crypto::Hash::md5));
    return {};
}

Result<Bytes> Signer::encode(const Request& request, MutableBytes out) {
    EB_TRY(require(std::max(request.user_name.size(), request.state.size()) <= kMaxValueSize,
                   kEncoding, "an attribute is too long"));
    Encoder encoder(out.first(std::min(out.size(), kMaxPacketSize)));
    encoder.byte(Code::request).byte(request.id).zeros(2).bytes(request.authenticator);
    // First, where it also defeats the chosen-prefix forgery of CVE-2024-3596.
    put(encoder, Attribute::message_authenticator, Authenticator{});
    if (!request.user_name.empty()) put(encoder, Attribute::user_name, bytes_of(request.user_name));
    put(encoder, Attribute::nas_identifier, bytes_of("espbench"));
    put(encoder, Attribute::nas_port_type, kWireless);
    put(encoder, Attribute::framed_mtu, kFramedMtu);
    if (!request.state.empty()) put(encoder, Attribute::state, request.state);
    for (Decoder eap(request.eap); !eap.rest().empty();)
        put(encoder, Attribute::eap_message, eap.take(std::min(eap.rest().size(), kMaxValueSize)));

    const MutableBytes packet = EB_TRY(encoder.finish(kEncoding));
    Encoder(packet.subspan(2)).number(packet.size(), 2);
    Authenticator tag{};
    EB_TRY(hmac_->compute(secret_, packet, tag));
    exchange_field(packet, kHeaderSize + 2, tag);
    return packet;
}

// Both digests cover the reply with the request's authenticator in place of its own.
Result<bool> Signer::verify(const Reply& reply, const Request& request) {
    const Authenticator given =
        exchange_field(reply.packet, kAuthenticatorAt, request.authenticator);
    Authenticator expected{};
    EB_TRY(hash_parts(*md5_, {reply.packet, secret_}, expected));
    if (reply.id != request.id || !crypto::same_secret(given, expected)) return false;
    // Only a refusal that carries no EAP may go without (RFC 3579 §3.2).
    if (reply.message_authenticator.empty()) return reply.code == Code::reject && reply.eap.empty();

    const auto at =
        static_cast<std::size_t>(reply.message_authenticator.data() - reply.packet.data());
    const Authenticator tag = exchange_field(reply.packet, at, {});
    EB_TRY(hmac_->compute(secret_, reply.packet, expected));
    return crypto::same_secret(tag, expected);
}

// RFC 2548 §2.4.2: a salt, then blocks that hold the key's length, the key and padding.
Result<Key> Signer::decrypt_key(Bytes encrypted, const Request& request) {
    constexpr const char* kStep = "decrypting the server's keys";
    std::array<std::uint8_t, 3 * kBlockSize> clear{};
    Decoder in(encrypted);
    Bytes salt = in.take(2);
    const Bytes blocks = in.take(clear.size());
    EB_TRY(require(in.ok(), kStep, "the Access-Accept lacks an MS-MPPE key of 32 bytes"));
    Bytes chained = request.authenticator;
    for (std::size_t at = 0; at < clear.size(); at += kBlockSize) {
        Authenticator mask{};
        EB_TRY(hash_parts(*md5_, {secret_, chained, std::exchange(salt, {})}, mask));
        chained = blocks.subspan(at, kBlockSize);
        for (std::size_t i = 0; i < kBlockSize; ++i) clear[at + i] = chained[i] ^ mask[i];
    }
    Key key{};
    EB_TRY(require(clear[0] == key.size(), kStep, "an MS-MPPE key does not have 32 bytes"));
    std::copy_n(clear.begin() + 1, key.size(), key.begin());
    return key;
}

}  // namespace espbench::eap::radius
