// PEAP version 0 has no RFC. This follows what hostapd and FreeRADIUS do.
#include <optional>

#include "protocols/eap/packet.hpp"
#include "protocols/eap/tunnel.hpp"
#include "protocols/eap/wire.hpp"

namespace espbench::eap {
namespace {

constexpr const char* kStep = "PEAP";
constexpr const char* kUnproved = "the server declared success without proving itself";

enum class Opcode : std::uint8_t { challenge = 1, response = 2, success = 3, failure = 4 };

constexpr std::uint32_t kMandatoryTlv = 0x8000;
constexpr std::uint32_t kTlvTypeMask = 0x3fff;
constexpr std::uint32_t kResultTlv = 3;
constexpr std::uint32_t kResultSuccess = 1;
constexpr auto kSuccessTlv = kHex<"800300020001">;

// Inner packets lose their first four bytes, except TLVs and, from FreeRADIUS, Identity.
Packet parse_inner(Bytes message) {
    const Result<Packet> whole = parse_packet(message);
    if (whole && whole->code == Code::request &&
        kHeaderSize + whole->data.size() == message.size() &&
        (whole->type == Type::tlv || whole->type == Type::identity))
        return *whole;
    return {Code::request, 0, static_cast<Type>(message[0]), message.subspan(1)};
}

Result<bool> reports_success(Bytes tlvs) {
    std::optional<bool> success;
    for (Decoder in(tlvs); !in.rest().empty();) {
        const std::uint32_t type = in.number(2);
        const Bytes value = in.take(in.number(2));
        EB_TRY(require(in.ok(), kStep, "a TLV is cut short"));
        if ((type & kTlvTypeMask) == kResultTlv) {
            success = value.size() == 2 && Decoder(value).number(2) == kResultSuccess;
        } else {
            EB_TRY(require((type & kMandatoryTlv) == 0, kStep,
                           "the server insists on a TLV that we lack, such as crypto-binding"));
        }
    }
    if (!success) return failure(kStep, "the server's TLVs hold no result");
    return *success;
}

class InnerPeer {
public:
    InnerPeer(crypto::Provider& provider, const Account& account, bool is_resumed)
        : provider_(provider), account_(account), server_is_proved_(is_resumed) {}

    // `out` may overlap the request, which is read to its end before anything is written.
    Status respond(const Packet& request, Encoder& out) {
        switch (request.type) {
            case Type::identity: out.byte(Type::identity).bytes(bytes_of(account_.user)); return {};
            case Type::notification: out.byte(Type::notification); return {};
            case Type::mschapv2: return respond_to_mschapv2(request.data, out);
            case Type::tlv: return respond_to_result(request, out);
            default: out.byte(Type::nak).byte(Type::mschapv2); return {};
        }
    }

    [[nodiscard]] bool server_is_proved() const { return server_is_proved_; }
    [[nodiscard]] bool has_result() const { return has_result_; }

private:
    Status respond_to_mschapv2(Bytes data, Encoder& out) {
        Decoder in(data);
        const auto opcode = static_cast<Opcode>(in.byte());
        const std::uint8_t id = in.byte();
        in.take(2);  // A length, which some servers get wrong.
        if (opcode == Opcode::failure) return mschapv2::kRefused;
        if (opcode == Opcode::success && answer_) {
            EB_TRY(answer_->check_proof(in.rest()));
            server_is_proved_ = true;
            out.byte(Type::mschapv2).byte(Opcode::success);
            return {};
        }
        const Bytes challenge = in.take(in.byte());
        EB_TRY(require(opcode == Opcode::challenge && challenge.size() == mschapv2::kChallengeSize,
                       kStep, "the MSCHAPv2 request is malformed or out of turn"));
        server_is_proved_ = false;
        answer_ = EB_TRY(
            mschapv2::answer(provider_, account_, challenge.first<mschapv2::kChallengeSize>()));
        const std::size_t value_size = answer_->response.size() + 1;  // With a byte of flags.
        out.byte(Type::mschapv2).byte(Opcode::response).byte(id);
        out.number(5 + value_size + account_.user.size(), 2).byte(value_size);
        out.bytes(answer_->response).zeros(1).bytes(bytes_of(account_.user));
        return {};
    }

    Status respond_to_result(const Packet& request, Encoder& out) {
        if (!EB_TRY(reports_success(request.data))) return mschapv2::kRefused;
        EB_TRY(require(server_is_proved_, kStep, kUnproved));
        has_result_ = true;
        out.byte(Code::response).byte(request.id).number(kHeaderSize + kSuccessTlv.size(), 2);
        out.byte(Type::tlv).bytes(kSuccessTlv);
        return {};
    }

    crypto::Provider& provider_;
    const Account& account_;
    std::optional<mschapv2::Answer> answer_;
    bool server_is_proved_;
    bool has_result_ = false;
};

}  // namespace

Status run_peap(Tunnel& tunnel, crypto::Provider& provider, const Account& account,
                bool is_resumed) {
    InnerPeer peer(provider, account, is_resumed);
    for (;;) {
        const Bytes message = EB_TRY(tunnel.receive());
        if (message.empty()) break;
        Encoder out(tunnel.room());
        EB_TRY(peer.respond(parse_inner(message), out));
        EB_TRY(tunnel.send(EB_TRY(out.finish(kStep))));
    }
    // Success itself travels in the clear, so something inside the tunnel must vouch for it.
    return require(
        peer.server_is_proved() && (peer.has_result() || tunnel.has_success_indication()), kStep,
        kUnproved);
}

}  // namespace espbench::eap
