#include "protocols/eap/packet.hpp"

#include "protocols/eap/wire.hpp"

namespace espbench::eap {

Result<Packet> parse_packet(Bytes input) {
    constexpr const char* kStep = "decoding EAP";
    Decoder header(input);
    Packet packet{static_cast<Code>(header.byte()), header.byte()};
    Decoder body(header.take_body(header.number(2), kHeaderSize - 1));
    if (packet.code == Code::request || packet.code == Code::response) {
        packet.type = static_cast<Type>(body.byte());
        packet.data = body.rest();
    }
    EB_TRY(require(header.ok() && body.ok(), kStep, "the EAP packet is cut short"));
    EB_TRY(require(packet.code >= Code::request && packet.code <= Code::failure, kStep,
                   "the EAP packet has an unknown code"));
    return packet;
}

Result<Fragment> parse_fragment(Bytes input) {
    Decoder decoder(input);
    const std::uint8_t flags = decoder.byte();
    Fragment fragment;
    fragment.is_start = (flags & kStart) != 0;
    fragment.has_more = (flags & kMoreFragments) != 0;
    if ((flags & kHasLength) != 0) fragment.total_size = decoder.number(4);
    fragment.data = decoder.rest();
    EB_TRY(require(decoder.ok(), "decoding EAP", "the fragment's header is cut short"));
    return fragment;
}

}  // namespace espbench::eap
