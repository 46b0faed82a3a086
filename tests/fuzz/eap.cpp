// Any series of messages, as a server's EAP packets or as what it says inside a tunnel. The first
// byte chooses which. Each message then has a byte of length in front.
#include <algorithm>
#include <vector>

#include "fuzz/support/fuzz.hpp"
#include "protocols/eap/fragment_stream.hpp"
#include "protocols/eap/tunnel.hpp"
#include "protocols/eap/wire.hpp"

namespace espbench::eap {
namespace {

constexpr Account kAccount{"user", "password"};

class Server final : public Carrier, public Stream {
public:
    explicit Server(Bytes script) : script_(script) {}

    // In a block of its own, so that ASan sees a read past its end.
    Result<Bytes> exchange(Bytes response) override {
        fuzz::expect(parse_packet(response) && response.size() <= kMtu);
        const Bytes packet = next();
        packet_ = std::vector(packet.begin(), packet.end());
        return packet_;
    }
    Result<std::size_t> read(MutableBytes buffer) override {
        const Bytes message = next();
        std::ranges::copy(message, buffer.begin());
        return message.size();
    }
    Status write(Bytes /*data*/) override { return {}; }

private:
    Bytes next() { return script_.take(script_.byte()); }

    Decoder script_;
    std::vector<std::uint8_t> packet_;
};

void converse(Server& server, std::size_t flight_size) {
    Conversation conversation(server, "me", Type::tls);
    FragmentStream stream(conversation);
    if (!stream.open()) return;
    const std::vector<std::uint8_t> flight(flight_size);
    std::array<std::uint8_t, 100> buffer{};
    while (stream.write(flight) && stream.read(buffer)) {
    }
}

void play(std::uint8_t choice, Bytes script) {
    crypto::Provider& provider = *crypto::providers().front();
    Server server(script);
    Tunnel tunnel(server);
    // A server that does not know the password never succeeds, unless it resumes.
    switch (choice % 8) {
        case 0: return converse(server, 0);
        case 1: return converse(server, 10);
        case 2: return converse(server, 2500);
        case 3: return static_cast<void>(run_peap(tunnel, provider, kAccount, true));
        case 4:
        case 5: return fuzz::expect(!run_peap(tunnel, provider, kAccount, false));
        case 6: return fuzz::expect(!run_ttls_mschapv2(tunnel, provider, kAccount, {}));
        default: return static_cast<void>(mschapv2::hash_password(text_of(script)));
    }
}

}  // namespace
}  // namespace espbench::eap

void espbench::fuzz::check(std::string_view input) {
    const std::uint8_t choice = take_choice(input);
    eap::play(choice, bytes_of(input));
}
