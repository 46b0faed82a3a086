// The EAP layer and fragmentation, against a server that follows a script.
#include <functional>

#include "device/default_provider.hpp"
#include "protocols/eap/fragment_stream.hpp"
#include "protocols/eap/peer.hpp"
#include "support/octets.hpp"
#include "support/property.hpp"

namespace espbench::test {
namespace {

using eap::Type;

constexpr auto kSuccess = kHex<"03000004">;
constexpr auto kFailure = kHex<"04000004">;

Octets request(std::size_t id, Type type, Bytes data = {}) {
    return joined({kHex<"01">, number(id, 1), number(5 + data.size(), 2),
                   number(static_cast<std::size_t>(type), 1), data});
}

Octets start() {
    return request(1, Type::tls, kHex<"20">);
}

class ScriptedServer final : public eap::Carrier {
public:
    // Gives the answer to each response, which are counted from 1.
    using Script = std::function<Octets(std::size_t round)>;

    explicit ScriptedServer(Script script) : script_(std::move(script)) {}
    explicit ScriptedServer(const std::vector<Octets>& packets)
        : script_([packets](std::size_t round) {
              return round <= packets.size() ? packets[round - 1] : octets(kFailure);
          }) {}

    Result<Bytes> exchange(Bytes response) override {
        responses.push_back(octets(response));
        answer_ = script_(responses.size());
        return answer_;
    }

    std::vector<Octets> responses;

private:
    Script script_;
    Octets answer_;
};

struct Peer {
    explicit Peer(const std::vector<Octets>& packets) : server(packets) {}
    explicit Peer(const ScriptedServer::Script& script) : server(script) {}

    std::string first_error() {
        if (const Status opened = stream.open(); !opened) return error_of(opened);
        return error_of(stream.take_turn());
    }

    ScriptedServer server;
    eap::Conversation conversation{server, "me", Type::tls};
    eap::FragmentStream stream{conversation};
};

RC_GTEST_PROP(EapPacket, IsReadBackWholeAndRefusedWhenCut,
              (std::uint8_t id, std::uint8_t type, const Octets& data, const Octets& padding)) {
    const Octets whole = request(id, static_cast<Type>(type), data);
    const Octets padded = joined({whole, padding});
    const eap::Packet packet = must(eap::parse_packet(padded));
    RC_ASSERT(packet.id == id && packet.type == static_cast<Type>(type));
    RC_ASSERT(octets(packet.data) == data);
    RC_ASSERT(
        !eap::parse_packet(Bytes(whole).first(*rc::gen::inRange<std::size_t>(0, whole.size()))));
}

RC_GTEST_PROP(EapFragment, AccountsForEveryByte, (const Octets& input)) {
    const std::size_t header = !input.empty() && (input[0] & eap::kHasLength) != 0 ? 5 : 1;
    const auto fragment = eap::parse_fragment(input);
    RC_ASSERT(static_cast<bool>(fragment) == (input.size() >= header));
    if (fragment) RC_ASSERT(octets(fragment->data) == octets(Bytes(input).subspan(header)));
}

TEST(EapConversation, AnswersWhatIsNotItsMethodByItself) {
    Peer peer({request(7, Type::identity), request(8, Type::notification, bytes_of("hello")),
               request(9, Type::peap, kHex<"20">), request(10, Type::expanded, Octets(7)),
               start()});
    must(peer.stream.open());
    EXPECT_THAT(peer.server.responses,
                ElementsAre(octets(kHex<"02000007016d65">), octets(kHex<"02070007016d65">),
                            octets(kHex<"0208000502">), octets(kHex<"02090006030d">),
                            octets(kHex<"020a0014fe00000000000003fe0000000000000d">)));
    EXPECT_EQ(peer.conversation.naks(), 2U);
}

TEST(EapConversation, RepeatsItsAnswerToARepeatedRequest) {
    Peer peer({start(), start(), octets(kSuccess)});
    must(peer.stream.open());
    must(peer.stream.write(bytes_of("hello")));
    must(peer.stream.take_turn());
    ASSERT_EQ(peer.server.responses.size(), 3U);
    EXPECT_EQ(peer.server.responses[1], peer.server.responses[2]);
    EXPECT_TRUE(peer.stream.has_succeeded());
}

TEST(EapConversation, SaysWhatTheServerDidWrong) {
    const auto tls = [](std::size_t id, Bytes data) { return request(id, Type::tls, data); };
    for (const auto& [packets, complaint] :
         std::vector<std::pair<std::vector<Octets>, std::string>>{
             {{}, "rejected our identity"},
             {{request(1, Type::peap)}, "does not offer this method"},
             {{start()}, "rejected our credentials"},
             {{octets(kSuccess)}, "before the method had ended"},
             {{tls(1, kHex<"00">)}, "not a Start"},
             {{start(), request(2, Type::peap)}, "changed the method"},
             {{start(), tls(2, kHex<"20">)}, "started the method again"},
             {{start(), tls(2, kHex<"40">)}, "empty fragment"},
             {{start(), tls(2, kHex<"c00001000100">)}, "limit of 64 KiB"},
             {{start(), tls(2, kHex<"800000000200">)}, "do not add up"},
             {{start(), tls(2, kHex<"c00000000200">), tls(3, kHex<"000000">)}, "do not add up"},
             {{start(), tls(2, kHex<"4000">), octets(kSuccess)}, "before the method had ended"}}) {
        EXPECT_THAT(Peer(packets).first_error(), HasSubstr(complaint));
    }
}

TEST(EapFragments, AnEndlessChainEndsWhateverTheSizeOfItsLinks) {
    for (const auto& [size, complaint] :
         {std::pair{1000U, "limit of 64 KiB"}, {1U, "after 256 round trips"}}) {
        const Octets link = joined({kHex<"40">, Octets(size)});
        Peer peer([&](std::size_t round) {
            return round == 1 ? start() : request(round, Type::tls, link);
        });
        EXPECT_THAT(peer.first_error(), HasSubstr(complaint));
    }
}

RC_GTEST_PROP(EapFragments, WhatIsWrittenArrivesInPacketsThatFit, ()) {
    const auto message =
        *rc::gen::container<Octets>(*rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, 4000)),
                                    rc::gen::arbitrary<std::uint8_t>());
    Peer peer([](std::size_t round) {
        return round == 1 ? start() : request(round, Type::tls, kHex<"00">);
    });
    must(peer.stream.open());
    must(peer.stream.write(message));
    must(peer.stream.take_turn());

    const auto sent = std::span(peer.server.responses).subspan(1);
    Octets arrived;
    for (const Octets& response : sent) {
        RC_ASSERT(response.size() <= eap::kMtu);
        const eap::Fragment fragment =
            must(eap::parse_fragment(must(eap::parse_packet(response)).data));
        RC_ASSERT(fragment.has_more == (&response != &sent.back()));
        if (arrived.empty() && fragment.has_more) RC_ASSERT(*fragment.total_size == message.size());
        arrived = joined({arrived, fragment.data});
    }
    RC_ASSERT(arrived == message);
}

RC_GTEST_PROP(EapFragments, AnySplitIsReadAsTheWhole, (bool announces)) {
    const auto pieces =
        *rc::gen::nonEmpty(rc::gen::container<std::vector<Octets>>(rc::gen::nonEmpty<Octets>()));
    Octets whole;
    for (const Octets& piece : pieces) whole = joined({whole, piece});
    std::vector<Octets> packets{start()};
    for (const Octets& piece : pieces) {
        const std::size_t more = &piece == &pieces.back() ? 0 : eap::kMoreFragments;
        const Octets header =
            announces ? joined({number(more | eap::kHasLength, 1), number(whole.size(), 4)})
                      : number(more, 1);
        packets.push_back(request(packets.size() + 1, Type::tls, joined({header, piece})));
    }
    Peer peer(packets);
    must(peer.stream.open());
    Octets read(whole.size());
    must(read_exactly(peer.stream, read));
    RC_ASSERT(read == whole);
}

TEST(EapPeer, SendsNothingToAServerThatItCouldNotVerify) {
    ScriptedServer server(std::vector<Octets>{});
    const eap::PeerOptions options{eap::Method::ttls_pap, "me", {"user", "password"}, {}};
    EXPECT_THAT(
        error_of(eap::authenticate(default_provider(), server, options, [](std::string_view) {})),
        HasSubstr("CA and name are required"));
    EXPECT_TRUE(server.responses.empty());
}

}  // namespace
}  // namespace espbench::test
