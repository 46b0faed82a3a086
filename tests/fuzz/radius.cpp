// Any datagram, as a RADIUS reply. The keys are decrypted even if the signature is wrong, which a
// fuzzer could never get past.
#include "protocols/eap/radius.hpp"

#include <vector>

#include "fuzz/support/fuzz.hpp"

void espbench::fuzz::check(std::string_view input) {
    namespace radius = eap::radius;

    std::vector<std::uint8_t> datagram(input.begin(), input.end());
    std::vector<std::uint8_t> room(input.size());
    const auto reply = radius::parse_reply(datagram, room);
    if (!reply) return;

    radius::Signer signer;
    signer.set_up(*crypto::providers().front(), bytes_of("secret")).take();
    const radius::Request request{
        .id = reply->id, .user_name = "me", .state = reply->state, .eap = reply->eap};
    const auto is_genuine = signer.verify(*reply, request);
    expect(is_genuine && !*is_genuine);
    static_cast<void>(signer.decrypt_key(reply->receive_key, request));
    static_cast<void>(signer.decrypt_key(reply->send_key, request));

    // What a reply gives back to the next request survives being encoded and decoded.
    std::vector<std::uint8_t> next(radius::kMaxPacketSize);
    const auto encoded = signer.encode(request, next);
    if (!encoded) return;
    next[0] = static_cast<std::uint8_t>(radius::Code::challenge);
    std::vector<std::uint8_t> second_room(input.size());
    const auto again = radius::parse_reply(next, second_room);
    expect(again && text_of(again->eap) == text_of(reply->eap) &&
           text_of(again->state) == text_of(reply->state));
}
