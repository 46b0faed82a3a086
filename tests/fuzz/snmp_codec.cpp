// Any datagram, as the lab's SNMP manager decodes it. None passes for signed. What is decoded
// survives being sealed and opened, and the device's decoder, which shares no code with it, reads
// the same fields.
#include "lab/snmp_codec.hpp"

#include <algorithm>

#include "fuzz/support/fuzz.hpp"
#include "protocols/snmp/message.hpp"

namespace espbench::fuzz {
namespace {

namespace codec = lab::snmp;

void compare_with_device(Bytes datagram, const codec::Message& ours) {
    snmp::Message theirs;
    if (snmp::decode_message(datagram, theirs)) return;  // It also judges the values.
    expect(theirs.id == ours.id && theirs.boots == ours.boots && theirs.time == ours.time);
    expect(std::ranges::equal(theirs.engine_id, ours.engine_id) &&
           text_of(theirs.user_name) == ours.user);
    if (const auto pdu = snmp::decode_pdu(theirs.payload.content))
        expect(pdu->request_id == ours.request_id && pdu->error_status == ours.error_status);
}

}  // namespace

void check(std::string_view input) {
    const codec::Keys keys{.digest = "SHA256",
                           .auth = codec::Data(32, 1),
                           .is_des = take_choice(input) % 2 == 1,
                           .priv = codec::Data(16, 2)};
    auto message = codec::decode(bytes_of(input), keys);
    if (!message) return;
    expect((message->flags & codec::kAuthFlag) == 0);
    compare_with_device(bytes_of(input), *message);

    message->flags = keys.flags();
    message->salt.resize(snmp::kSaltSize);
    const codec::Data sealed = encode(*message, keys);
    const codec::Message opened = codec::decode(sealed, keys).value();
    expect(opened.bindings == message->bindings && encode(opened, keys) == sealed);
}

}  // namespace espbench::fuzz
