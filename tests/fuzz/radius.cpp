// Any datagram, as a RADIUS reply. The keys are decrypted even if the signature is wrong, which a
// fuzzer could never get past.
#include "protocols/eap/radius.hpp"

#include <cstdlib>
#include <vector>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace espbench;
    namespace radius = eap::radius;

    std::vector<std::uint8_t> datagram(data, data + size);
    std::vector<std::uint8_t> room(size);
    const auto reply = radius::parse_reply(datagram, room);
    if (!reply) return 0;

    radius::Signer signer;
    if (!signer.set_up(*crypto::providers().front(), bytes_of("secret"))) std::abort();
    const radius::Request request{
        .id = reply->id, .user_name = "me", .state = reply->state, .eap = reply->eap};
    const auto is_genuine = signer.verify(*reply, request);
    if (!is_genuine || *is_genuine) std::abort();
    static_cast<void>(signer.decrypt_key(reply->receive_key, request));
    static_cast<void>(signer.decrypt_key(reply->send_key, request));

    // What a reply gives back to the next request survives being encoded and decoded.
    std::vector<std::uint8_t> next(radius::kMaxPacketSize);
    const auto encoded = signer.encode(request, next);
    if (!encoded) return 0;
    next[0] = static_cast<std::uint8_t>(radius::Code::challenge);
    std::vector<std::uint8_t> second_room(size);
    const auto again = radius::parse_reply(next, second_room);
    if (!again || text_of(again->eap) != text_of(reply->eap) ||
        text_of(again->state) != text_of(reply->state))
        std::abort();
    return 0;
}
