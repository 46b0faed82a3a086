// The SNMP agent and all of its parsers. The first byte of an input says where the rest goes:
//   0        a whole datagram
//   1        a stored engine
//   2 to 5   a PDU, which is signed and encrypted for one of the users, and so gets past the digest
// Its upper five bits choose the manager's maximum size.
#include <algorithm>
#include <vector>

#include "fuzz/support/fuzz.hpp"
#include "protocols/snmp/agent.hpp"

namespace {

using namespace espbench;
using namespace espbench::snmp;
using fuzz::expect;
using Data = std::vector<std::uint8_t>;

constexpr auto kEngineId = kHex<"8000000005">;

User user_of(std::string_view name, std::string_view auth, std::string_view priv) {
    User user{find_auth_protocol(auth), find_priv_protocol(priv),
              Octets<kMaxNameSize>(bytes_of(name))};
    if (user.auth != nullptr) user.auth_key.resize(crypto::digest_size(user.auth->hash));
    if (user.priv != nullptr) user.priv_key.resize(user.priv->key_size);
    return user;
}

const Engine& engine() {
    static const Engine engine = [] {
        Engine made{.id = Octets<kMaxEngineIdSize>(kEngineId), .boots = 1};
        made.users.push_back(user_of("a", "", ""));
        made.users.push_back(user_of("b", "MD5", ""));
        made.users.push_back(user_of("c", "SHA", "DES"));
        made.users.push_back(user_of("the user with the longest name..", "SHA-512", "AES-256"));
        return made;
    }();
    return engine;
}

// The bytes are: the PDU's type, non-repeaters, max-repetitions, and then the list of bindings.
Data seal(Usm& usm, const User& user, std::int32_t max_size, Bytes input) {
    MessageBuffer buffer;
    BindingList bindings = buffer.bindings();
    if (input.size() < 3 || !bindings.assign(input.subspan(3))) return {};
    const Pdu pdu{.type = ber::Tag{input[0]},
                  .error_status = input[1] - 8,
                  .error_index = input[2] == 0xff ? ber::kMaxInteger : input[2] - 8,
                  .bindings = bindings.bytes()};
    Message message{.max_size = max_size,
                    .level = user.level(),
                    .engine_id = kEngineId,
                    .boots = 1,
                    .user_name = user.name};
    const Draft draft = usm.draft(&user, message, pdu, buffer);
    expect(static_cast<bool>(usm.seal(&user, message, draft)));
    return {draft.whole.begin(), draft.whole.end()};
}

// A reply fits, is well formed and is genuine.
void check_reply(Usm& usm, Data reply, std::size_t max_size) {
    Message message;
    expect(reply.size() <= max_size && !decode_message(reply, message));
    Bytes scoped = message.payload.content;
    const User* user = engine().users.find(message.user_name);
    if (message.level != Level::no_auth) expect(*usm.verify(*user, message, reply));
    if (message.level == Level::auth_priv) {
        bool malformed = false;
        scoped = ber::Reader(**usm.decrypt(*user, message, reply), malformed)
                     .content(ber::Tag::sequence);
    }
    const auto pdu = decode_pdu(scoped);
    expect(pdu && !pdu->is_confirmed());
}

void fuzz_stored_engine(Bytes record) {
    const auto decoded = decode_engine(record);
    if (!decoded) return;
    const Buffer written = encode_engine(*decoded).take();
    expect(std::ranges::equal(written, encode_engine(*decode_engine(written)).take()));
}

}  // namespace

void espbench::fuzz::check(std::string_view input) {
    const std::uint8_t choice = take_choice(input);
    const Bytes bytes = bytes_of(input);
    const unsigned mode = choice & 7U;
    if (mode == 1) return fuzz_stored_engine(bytes);

    // All is made afresh, so that one input repeats a finding.
    crypto::Provider& provider = *crypto::providers().front();
    const auto agent = Agent::make(provider, {engine(), {.description = "fuzzed"}, 0}).take();
    Usm usm(provider, 0);
    for (const User& user : engine().users) expect(static_cast<bool>(usm.prepare(user)));

    // On the heap and of its exact size, for ASan to guard.
    Data datagram(bytes.begin(), bytes.end());
    if (mode >= 2 && mode <= 5) {
        const auto max_size = static_cast<std::int32_t>(kMinMessageSize) + (choice >> 3U) * 33;
        datagram = seal(usm, engine().users[mode - 2], max_size, bytes);
    }
    Message request;
    const bool is_readable = !decode_message(datagram, request);

    const Bytes reply = agent->process(datagram, 0).take();
    if (reply.empty()) return;
    expect(is_readable);
    check_reply(usm, {reply.begin(), reply.end()},
                std::min(static_cast<std::size_t>(request.max_size), kMaxMessageSize));
}
