#include "protocols/eap/radius_client.hpp"

#include <algorithm>

#include "core/port.hpp"
#include "crypto/secrets.hpp"
#include "protocols/eap/wire.hpp"

namespace espbench::eap {
namespace {

constexpr const char* kStep = "asking the RADIUS server";
constexpr auto kEapFailure = kHex<"04000004">;

constexpr Error gave_up(const char* cause) {
    return {kStep, cause, 0, Error::Kind::timed_out};
}

}  // namespace

Status RadiusClient::set_up(crypto::Provider& provider, DatagramSocket& socket,
                            const Options& options) {
    socket_ = &socket;
    options_ = options;
    request_.user_name = options.user_name;
    begin();
    return signer_.set_up(provider, options.secret);
}

void RadiusClient::begin() {
    request_.state = {};
    accepted_.reset();
    traffic_ = {};
    saw_bad_signature_ = false;
    deadline_ms_ = port::uptime_ms() + options_.deadline_ms;
}

Result<Bytes> RadiusClient::exchange(Bytes response) {
    accepted_.reset();
    ++request_.id;
    request_.eap = response;
    EB_TRY(port::entropy(request_.authenticator));
    const Bytes datagram = EB_TRY(signer_.encode(request_, sent_));
    // It lay in the buffer that is about to be reused.
    request_.state = {};

    // The same bytes each time, so that the server can tell a repetition (RFC 5080 §2.2.1).
    for (unsigned attempt = 0; attempt < kWaitsMs.size(); ++attempt) {
        if (port::uptime_ms() >= deadline_ms_)
            return gave_up("the authentication did not end within its deadline");
        if (attempt != 0) ++traffic_.retransmissions;
        EB_TRY(socket_->send(datagram, options_.server));
        const auto reply = EB_TRY(await_reply(kWaitsMs[attempt]));
        if (reply) return accept_reply(*reply);
    }
    if (saw_bad_signature_) return gave_up("no RADIUS reply was signed with our shared secret");
    if (traffic_.round_trips != 0) return gave_up("the RADIUS server stopped answering");
    // A server drops in silence what it cannot verify.
    return gave_up(
        "no RADIUS reply: the shared secret is wrong, or the server is down or does not know this "
        "client");
}

Result<std::optional<radius::Reply>> RadiusClient::await_reply(std::uint32_t wait_ms) {
    const std::uint64_t until = port::uptime_ms() + wait_ms;
    for (std::uint64_t now = until - wait_ms; now < until; now = port::uptime_ms()) {
        const auto got = socket_->receive(received_, static_cast<std::uint32_t>(until - now));
        if (!got && got.error().kind == Error::Kind::timed_out) break;
        const auto [size, sender] = EB_TRY(got);
        const auto reply = radius::parse_reply(MutableBytes(received_).first(size), eap_);
        if (reply && sender == options_.server && reply->id == request_.id) {
            if (EB_TRY(signer_.verify(*reply, request_))) return *reply;
            saw_bad_signature_ = true;
        }
        ++traffic_.discarded;
    }
    return std::nullopt;
}

// The RADIUS code decides, whatever the EAP packet says (RFC 3579 §2.6.3).
Result<Bytes> RadiusClient::accept_reply(const radius::Reply& reply) {
    ++traffic_.round_trips;
    saw_bad_signature_ = false;
    if (reply.code == radius::Code::reject) return kEapFailure;
    const bool is_accept = reply.code == radius::Code::accept;
    const Code code = EB_TRY(parse_packet(reply.eap)).code;
    EB_TRY(require(is_accept == (code == Code::success), kStep,
                   "the RADIUS reply contradicts the EAP packet in it"));
    if (is_accept) accepted_ = reply;
    request_.state = reply.state;
    return reply.eap;
}

Status RadiusClient::confirm(const Msk& msk) {
    constexpr const char* kComparing = "comparing the keys";
    EB_TRY(require(accepted_.has_value(), kComparing, "no Access-Accept has come"));
    const radius::Key first = EB_TRY(signer_.decrypt_key(accepted_->receive_key, request_));
    const radius::Key second = EB_TRY(signer_.decrypt_key(accepted_->send_key, request_));
    return require(crypto::same_secret(first, Bytes(msk).first(first.size())) &&
                       crypto::same_secret(second, Bytes(msk).last(second.size())),
                   kComparing, "our MSK differs from the keys in the Access-Accept");
}

}  // namespace espbench::eap
