#include "protocols/mqtt/client.hpp"

#include <algorithm>

namespace espbench::mqtt {
namespace {

constexpr const char* kStep = "MQTT";

// A packet's type and its fixed flags (§2.2).
constexpr std::uint8_t kConnect = 0x10;
constexpr std::uint8_t kConnectAck = 0x20;
constexpr std::uint8_t kPublish = 0x30;
constexpr std::uint8_t kPublishAck = 0x40;
constexpr std::uint8_t kSubscribe = 0x82;
constexpr std::uint8_t kSubscribeAck = 0x90;
constexpr std::uint8_t kUnsubscribe = 0xa2;
constexpr std::uint8_t kUnsubscribeAck = 0xb0;
constexpr std::uint8_t kPingRequest = 0xc0;
constexpr std::uint8_t kPingResponse = 0xd0;
constexpr std::uint8_t kDisconnect = 0xe0;

constexpr std::uint8_t kRetainFlag = 0x01;
constexpr std::uint8_t kQos1Flag = 0x02;

// A length has seven bits to a byte, the lowest first. Two bytes hold any that we take.
constexpr std::uint8_t kMoreLength = 0x80;
constexpr std::size_t kLongestHeader = 3;
static_assert(kMaxPacketSize < 1U << 14U);

constexpr Error kUnexpected = failure(kStep, "the broker's answer is not the one that is due");

const char* explain_refusal(std::uint8_t code) {
    switch (code) {
        case 1: return "the broker does not speak MQTT 3.1.1";
        case 2: return "the broker refuses the client's id";
        case 3: return "the broker is unavailable";
        default: return "the broker does not let this client in";
    }
}

}  // namespace

Status Client::connect(std::string_view client_id, const Login& login) {
    // "MQTT", level 4, a user, a password and a clean session, no keep-alive (§3.1.2).
    constexpr auto kTerms = kHex<"00044d51545404c20000">;
    EB_TRY(send(kConnect, {kTerms, big_endian<2>(client_id.size()), bytes_of(client_id),
                           big_endian<2>(login.user.size()), bytes_of(login.user),
                           big_endian<2>(login.password.size()), login.password}));
    const Packet answer = EB_TRY(receive(buffer_));
    if (answer.header != kConnectAck || answer.body.size() != 2) return kUnexpected;
    const std::uint8_t code = answer.body[1];
    return code == 0 ? Status{} : failure(kStep, explain_refusal(code), code);
}

Status Client::publish(const Message& message) {
    const bool is_acknowledged = message.qos == Qos::at_least_once;
    const auto header = static_cast<std::uint8_t>(kPublish | (is_acknowledged ? kQos1Flag : 0U) |
                                                  (message.is_retained ? kRetainFlag : 0U));
    const auto id = next_id();
    EB_TRY(send(header, {big_endian<2>(message.topic.size()), bytes_of(message.topic),
                         is_acknowledged ? id : Bytes(), message.payload}));
    return is_acknowledged ? expect(kPublishAck, id) : Status{};
}

Status Client::ping() {
    EB_TRY(send(kPingRequest, {}));
    return expect(kPingResponse, {});
}

Result<Bytes> Client::fetch_retained(std::string_view topic) {
    const auto length = big_endian<2>(topic.size());
    const auto subscription = next_id();
    const std::array<std::uint8_t, 3> granted{subscription[0], subscription[1], 0};
    EB_TRY(send(kSubscribe, {subscription, length, bytes_of(topic), Bytes(granted).last(1)}));
    EB_TRY(expect(kSubscribeAck, granted));

    const auto id = next_id();
    EB_TRY(send(kUnsubscribe, {id, length, bytes_of(topic)}));
    const Packet next = EB_TRY(receive(buffer_));
    if (next.header == kUnsubscribeAck && std::ranges::equal(next.body, id)) return Bytes();
    const std::size_t prefix = length.size() + topic.size();
    if (next.header != (kPublish | kRetainFlag) || next.body.size() < prefix ||
        !std::ranges::equal(next.body.first(length.size()), length) ||
        text_of(next.body.first(prefix).last(topic.size())) != topic)
        return kUnexpected;
    EB_TRY(expect(kUnsubscribeAck, id));
    return next.body.subspan(prefix);
}

Status Client::disconnect() {
    return send(kDisconnect, {});
}

// In one write, so that a packet is one TLS record.
Status Client::send(std::uint8_t header, std::initializer_list<Bytes> parts) {
    std::size_t size = 0;
    for (const Bytes part : parts) size += part.size();
    EB_TRY(require(size <= buffer_.size() - kLongestHeader, kStep, "the packet is too long"));
    std::uint8_t* end = buffer_.data();
    *end++ = header;
    if (size >= kMoreLength) *end++ = static_cast<std::uint8_t>(size | kMoreLength);
    *end++ = static_cast<std::uint8_t>(size >= kMoreLength ? size >> 7U : size);
    for (const Bytes part : parts) end = std::ranges::copy(part, end).out;
    return stream_.write({buffer_.data(), end});
}

Result<Client::Packet> Client::receive(MutableBytes room) {
    std::array<std::uint8_t, kLongestHeader> header{};
    EB_TRY(read_exactly(stream_, MutableBytes(header).first(2)));
    if (header[1] >= kMoreLength) EB_TRY(read_exactly(stream_, MutableBytes(header).last(1)));
    const std::size_t size = header[1] % kMoreLength + std::size_t{header[2]} * kMoreLength;
    EB_TRY(require(size <= room.size(), kStep, "the broker's packet is too long"));
    EB_TRY(read_exactly(stream_, room.first(size)));
    return Packet{header[0], room.first(size)};
}

Status Client::expect(std::uint8_t header, Bytes body) {
    std::array<std::uint8_t, 3> room{};
    const Packet packet = EB_TRY(receive(room));
    if (packet.header != header || !std::ranges::equal(packet.body, body)) return kUnexpected;
    return {};
}

// An id is never 0 (§2.3.1).
std::array<std::uint8_t, 2> Client::next_id() {
    if (++last_id_ == 0) last_id_ = 1;
    return big_endian<2>(last_id_);
}

}  // namespace espbench::mqtt
