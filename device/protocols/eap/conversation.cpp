#include "protocols/eap/conversation.hpp"

#include "protocols/eap/wire.hpp"

namespace espbench::eap {
namespace {

constexpr const char* kStep = "speaking EAP";
// The vendor "IETF", and all but the last byte of a type of its.
constexpr auto kExpandedPrefix = kHex<"000000000000">;

}  // namespace

// An access point asks for the identity itself, so the server's part begins with our answer.
Result<std::optional<Bytes>> Conversation::open() {
    EB_TRY(prepare(Type::identity, bytes_of(identity_)));
    return converse();
}

Result<std::optional<Bytes>> Conversation::respond(Bytes header, Bytes data) {
    EB_TRY(prepare(method_, header, data));
    return converse();
}

Status Conversation::prepare(Type type, Bytes header, Bytes data) {
    Encoder out(buffer_);
    out.byte(Code::response).byte(request_id_.value_or(0));
    out.number(kHeaderSize + header.size() + data.size(), 2).byte(type).bytes(header).bytes(data);
    response_ = EB_TRY(out.finish(kStep));
    return {};
}

Status Conversation::prepare_own_answer(const Packet& request) {
    if (request.type == Type::notification) return prepare(Type::notification, {});
    EB_TRY(require(!method_has_begun_, kStep, "the server changed the method midway"));
    if (request.type == Type::identity) return prepare(Type::identity, bytes_of(identity_));

    ++naks_;
    const std::array wanted{static_cast<std::uint8_t>(method_)};
    if (request.type != Type::expanded) return prepare(Type::nak, wanted);
    // RFC 3748 §5.3.2.
    std::array<std::uint8_t, 14> nak{};
    Encoder(nak).bytes(kExpandedPrefix).byte(Type::nak).byte(Type::expanded).bytes(kExpandedPrefix);
    return prepare(Type::expanded, nak, wanted);
}

Result<std::optional<Bytes>> Conversation::converse() {
    while (++rounds_ <= kMaxRounds) {
        const Packet packet = EB_TRY(parse_packet(EB_TRY(carrier_.exchange(response_))));
        if (packet.code == Code::success) return std::nullopt;
        if (packet.code == Code::failure) {
            if (method_has_begun_) return failure(kStep, "the server rejected our credentials");
            return failure(kStep, naks_ != 0 ? "the server does not offer this method"
                                             : "the server rejected our identity");
        }
        EB_TRY(require(packet.code == Code::request, kStep, "the server sent an EAP response"));
        // A repeated request gets the same answer again, and is not processed (RFC 3748 §4.1).
        if (packet.id == request_id_) continue;
        request_id_ = packet.id;
        if (packet.type == method_) {
            method_has_begun_ = true;
            return packet.data;
        }
        EB_TRY(prepare_own_answer(packet));
    }
    static_assert(kMaxRounds == 256);
    return failure(kStep, "the server has not concluded after 256 round trips");
}

}  // namespace espbench::eap
