// Any bytes as a broker's side of one session. How far the session gets does not depend on how
// they arrive, and it gets to its end only if they are the packets that MQTT 3.1.1 asks for.
#include <optional>

#include "fuzz/support/fuzz.hpp"
#include "protocols/mqtt/client.hpp"
#include "support/scripted_stream.hpp"

namespace espbench::fuzz {
namespace {

struct Session {
    std::vector<std::string> sent;
    std::optional<std::string> retained;  // Once it has ended well.

    bool operator==(const Session&) const = default;
};

Result<Bytes> converse(mqtt::Client& client) {
    EB_TRY(client.connect("me", {}));
    EB_TRY(client.publish({"t", bytes_of("reading"), mqtt::Qos::at_least_once}));
    EB_TRY(client.ping());
    return client.fetch_retained("t");
}

Session play(std::string_view answers, std::size_t piece_size) {
    test::ScriptedStream broker(std::string(answers), piece_size);
    mqtt::Client client(broker);
    const Result<Bytes> retained = converse(client);
    return {broker.writes,
            retained ? std::optional<std::string>(text_of(*retained)) : std::nullopt};
}

// Removes a packet of this type, and returns its body (§2.2).
std::string_view take_packet(std::string_view& answers, std::uint8_t header) {
    expect(take_choice(answers) == header);
    std::size_t size = 0;
    for (unsigned shift = 0, digit = 0x80; digit >= 0x80; shift += 7) {
        digit = take_choice(answers);
        size |= std::size_t{digit & 0x7fU} << shift;
    }
    expect(size <= answers.size());
    return std::exchange(answers, answers.substr(size)).substr(0, size);
}

}  // namespace

void check(std::string_view input) {
    const Session session = play(input, 4096);
    expect(session == play(input, 1));
    if (!session.retained) return;

    expect(take_packet(input, 0x20).substr(1) == text_of(kHex<"00">));
    expect(take_packet(input, 0x40) == text_of(kHex<"0001">));
    expect(take_packet(input, 0xd0).empty());
    expect(take_packet(input, 0x90) == text_of(kHex<"000200">));
    if (!session.retained->empty() || input.starts_with('\x31'))
        expect(take_packet(input, 0x31) ==
               std::string(text_of(kHex<"000174">)) + *session.retained);
    expect(take_packet(input, 0xb0) == text_of(kHex<"0003">));
}

}  // namespace espbench::fuzz
