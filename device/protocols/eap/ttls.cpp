// The inner methods of EAP-TTLS, which travel as Diameter AVPs (RFC 5281 §10).
#include <algorithm>

#include "protocols/eap/tunnel.hpp"
#include "protocols/eap/wire.hpp"

namespace espbench::eap {
namespace {

constexpr const char* kStep = "TTLS";
constexpr std::uint8_t kHasVendor = 0x80;
constexpr std::uint8_t kMandatory = 0x40;

struct AvpName {
    std::uint32_t code;
    std::uint32_t vendor = 0;

    bool operator==(const AvpName&) const = default;
};

constexpr std::uint32_t kMicrosoft = 311;
constexpr AvpName kUserName{1};
constexpr AvpName kUserPassword{2};
constexpr AvpName kReplyMessage{18};
constexpr AvpName kChapError{2, kMicrosoft};
constexpr AvpName kChapChallenge{11, kMicrosoft};
constexpr AvpName kChap2Response{25, kMicrosoft};
constexpr AvpName kChap2Success{26, kMicrosoft};

constexpr std::size_t header_size(bool has_vendor) {
    return has_vendor ? 12 : 8;
}

constexpr std::size_t padding(std::size_t size, std::size_t multiple) {
    return (multiple - size % multiple) % multiple;
}

// The value is `parts`, and then `zeros` of them.
void put_avp(Encoder& out, AvpName name, std::initializer_list<Bytes> parts,
             std::size_t zeros = 0) {
    std::size_t length = header_size(name.vendor != 0) + zeros;
    for (const Bytes part : parts) length += part.size();
    out.number(name.code, 4).byte(name.vendor != 0 ? kMandatory | kHasVendor : kMandatory);
    out.number(length, 3);
    if (name.vendor != 0) out.number(name.vendor, 4);
    for (const Bytes part : parts) out.bytes(part);
    out.zeros(zeros + padding(length, 4));
}

// The value of MS-CHAP2-Success.
Result<Bytes> find_verdict(Bytes message) {
    Bytes success;
    for (Decoder in(message); !in.rest().empty();) {
        AvpName name{in.number(4)};
        const std::uint8_t flags = in.byte();
        const std::uint32_t length = in.number(3);
        const bool has_vendor = (flags & kHasVendor) != 0;
        if (has_vendor) name.vendor = in.number(4);
        const Bytes value = in.take_body(length, header_size(has_vendor));
        EB_TRY(require(in.ok(), kStep, "an AVP is cut short"));
        // The last one may come without its padding.
        in.take(std::min(padding(length, 4), in.rest().size()));

        if (name == kChapError) return mschapv2::kRefused;
        if (name == kChap2Success) success = value;
        EB_TRY(require(name == kChap2Success || name == kReplyMessage || (flags & kMandatory) == 0,
                       kStep, "the server insists on an AVP that we do not know"));
    }
    return success;
}

}  // namespace

Status run_ttls_pap(Tunnel& tunnel, const Account& account) {
    Encoder out(tunnel.room());
    put_avp(out, kUserName, {bytes_of(account.user)});
    put_avp(out, kUserPassword, {bytes_of(account.password)}, padding(account.password.size(), 16));
    EB_TRY(tunnel.send(EB_TRY(out.finish(kStep))));
    return tunnel.await_success();
}

Status run_ttls_mschapv2(Tunnel& tunnel, crypto::Provider& provider, const Account& account,
                         const TtlsChallenge& challenge) {
    const auto theirs = std::span(challenge).first<mschapv2::kChallengeSize>();
    const std::array<std::uint8_t, 2> id_and_flags{challenge.back(), 0};
    const mschapv2::Answer answer = EB_TRY(mschapv2::answer(provider, account, theirs));
    Encoder out(tunnel.room());
    put_avp(out, kUserName, {bytes_of(account.user)});
    put_avp(out, kChapChallenge, {theirs});
    put_avp(out, kChap2Response, {id_and_flags, answer.response});
    EB_TRY(tunnel.send(EB_TRY(out.finish(kStep))));

    Decoder verdict(EB_TRY(find_verdict(EB_TRY(tunnel.receive()))));
    const std::uint8_t id = verdict.byte();
    EB_TRY(answer.check_proof(verdict.rest()));
    EB_TRY(require(id == challenge.back(), kStep, "the server answered another challenge"));
    return tunnel.await_success();
}

}  // namespace espbench::eap
