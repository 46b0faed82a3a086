// The RADIUS client, against replies that are signed and encrypted here, with OpenSSL.
#include <algorithm>
#include <deque>
#include <functional>

#include <openssl/evp.h>
#include <openssl/hmac.h>

#include "device/default_provider.hpp"
#include "protocols/eap/radius_client.hpp"
#include "support/octets.hpp"
#include "support/property.hpp"

namespace espbench::test {
namespace {

constexpr std::string_view kSecret = "shared secret";
constexpr Endpoint kServer{{192, 0, 2, 1}, 1812};
constexpr auto kResponse = kHex<"02000007016d65">;
constexpr auto kStart = kHex<"010100060d20">;
constexpr auto kEapSuccess = kHex<"03010004">;
constexpr std::size_t kAccept = 2;
constexpr std::size_t kReject = 3;
constexpr std::size_t kAccessChallenge = 11;

Octets md5(const Octets& message) {
    Octets digest(16);
    EVP_Digest(message.data(), message.size(), digest.data(), nullptr, EVP_md5(), nullptr);
    return digest;
}

Octets hmac(std::string_view key, const Octets& message) {
    Octets tag(16);
    HMAC(EVP_md5(), key.data(), static_cast<int>(key.size()), message.data(), message.size(),
         tag.data(), nullptr);
    return tag;
}

Octets attribute(std::size_t type, Bytes value) {
    return joined({number(type, 1), number(2 + value.size(), 1), value});
}

struct Signing {
    std::string_view secret = kSecret;
    std::optional<std::string_view> hmac_key = kSecret;  // Nothing for no Message-Authenticator.
};

Octets reply_to(Bytes request, std::size_t code, Bytes attributes, const Signing& signing = {}) {
    const Octets blank = signing.hmac_key ? attribute(80, Octets(16)) : Octets{};
    Octets reply = joined({number(code, 1), request.subspan(1, 1),
                           number(20 + attributes.size() + blank.size(), 2), request.subspan(4, 16),
                           attributes, blank});
    if (signing.hmac_key) std::ranges::copy(hmac(*signing.hmac_key, reply), reply.end() - 16);
    std::ranges::copy(md5(joined({reply, bytes_of(signing.secret)})), reply.begin() + 4);
    return reply;
}

Octets challenge(Bytes request, const Signing& signing = {}) {
    return reply_to(request, kAccessChallenge,
                    joined({attribute(24, bytes_of("state")), attribute(79, kStart)}), signing);
}

Octets mppe_key(std::size_t type, Bytes key, Bytes request) {
    constexpr auto kSalt = kHex<"8001">;
    Octets text = joined({number(key.size(), 1), key, Octets(15)});
    Octets chained = joined({request.subspan(4, 16), kSalt});
    for (std::size_t at = 0; at < text.size(); at += 16) {
        const Octets mask = md5(joined({bytes_of(kSecret), chained}));
        for (std::size_t i = 0; i < 16; ++i) text[at + i] ^= mask[i];
        chained = octets(Bytes(text).subspan(at, 16));
    }
    return attribute(26, joined({number(311, 4), attribute(type, joined({kSalt, text}))}));
}

// A wait for which nothing is queued times out at once.
class Link final : public DatagramSocket {
public:
    using Server = std::function<std::vector<Octets>(Bytes request)>;

    explicit Link(Server server, std::uint32_t deadline_ms = 600'000) : server_(std::move(server)) {
        must(client.set_up(default_provider(), *this,
                           {kServer, bytes_of(kSecret), "me", deadline_ms}));
    }

    [[nodiscard]] std::uint16_t port() const override { return 1; }
    Status send(Bytes datagram, const Endpoint& /*receiver*/) override {
        requests.push_back(octets(datagram));
        std::ranges::copy(server_(datagram), std::back_inserter(queue_));
        return {};
    }
    Result<Received> receive(MutableBytes buffer, std::uint32_t /*timeout_ms*/) override {
        if (queue_.empty()) return timed_out("receiving");
        std::ranges::copy(queue_.front(), buffer.begin());
        const Received received{queue_.front().size(), sender};
        queue_.pop_front();
        return received;
    }

    std::string exchange() { return error_of(client.exchange(kResponse)); }

    eap::RadiusClient client;
    std::vector<Octets> requests;
    Endpoint sender = kServer;

private:
    Server server_;
    std::deque<Octets> queue_;
};

Link::Server answering(const std::function<Octets(Bytes)>& answer) {
    return [answer](Bytes request) { return std::vector<Octets>{answer(request)}; };
}

TEST(Radius, SignsItsRequestsSplitsEapAndEchoesTheState) {
    Link link(answering([](Bytes request) { return challenge(request); }));
    EXPECT_EQ(octets(must(link.client.exchange(kResponse))), octets(kStart));
    must(link.client.exchange(Octets(300, 7)));

    Octets request = link.requests.at(1);
    EXPECT_NE(request[1], link.requests[0][1]);
    EXPECT_TRUE(text_of(request).ends_with(
        text_of(joined({attribute(24, bytes_of("state")), attribute(79, Octets(253, 7)),
                        attribute(79, Octets(47, 7))}))));
    const Octets tag = octets(Bytes(request).subspan(22, 16));
    std::fill_n(request.begin() + 22, 16, 0);
    EXPECT_EQ(tag, hmac(kSecret, request));
}

TEST(Radius, SendsTheSameBytesAgainUntilTheyAreAnswered) {
    int losses = 3;
    Link link([&](Bytes request) {
        return losses-- > 0 ? std::vector<Octets>{} : std::vector<Octets>{challenge(request)};
    });
    EXPECT_EQ(link.exchange(), "");
    EXPECT_THAT(link.requests, AllOf(::testing::SizeIs(4), ::testing::Each(link.requests[0])));
    EXPECT_EQ(link.client.traffic().retransmissions, 3U);
    EXPECT_EQ(link.client.traffic().round_trips, 1U);
    losses = 5;
    EXPECT_THAT(link.exchange(), HasSubstr("stopped answering"));
}

TEST(Radius, SilenceSuggestsTheSecretAndTheDeadlineHolds) {
    const auto silent = [](Bytes) { return std::vector<Octets>{}; };
    EXPECT_THAT(Link(silent).exchange(), HasSubstr("the shared secret is wrong"));
    EXPECT_THAT(Link(silent, 0).exchange(), HasSubstr("within its deadline"));
}

TEST(Radius, PassesOverForgeriesAndDuplicates) {
    Link link([](Bytes request) {
        return std::vector{reply_to(request, kReject, {}, {"guess", std::nullopt}), Octets(3),
                           challenge(request), challenge(request)};
    });
    for (int round = 0; round < 2; ++round)
        EXPECT_EQ(octets(must(link.client.exchange(kResponse))), octets(kStart));
    EXPECT_EQ(link.client.traffic().discarded, 5U);
}

TEST(Radius, WantsBothSignaturesAndTheServersAddress) {
    for (const Signing& signing :
         {Signing{"guess", kSecret}, Signing{kSecret, "guess"}, Signing{kSecret, std::nullopt}}) {
        Link link(answering([&](Bytes request) { return challenge(request, signing); }));
        EXPECT_THAT(link.exchange(), HasSubstr("signed with our shared secret"));
    }
    Link link(answering([](Bytes request) { return challenge(request); }));
    ++link.sender.port;
    EXPECT_THAT(link.exchange(), HasSubstr("no RADIUS reply"));
}

TEST(Radius, OnlyAnAcceptCarriesSuccess) {
    const auto with = [](std::size_t code) {
        return answering(
            [=](Bytes request) { return reply_to(request, code, attribute(79, kEapSuccess)); });
    };
    EXPECT_THAT(Link(with(kAccessChallenge)).exchange(), HasSubstr("contradicts"));
    Link rejecting(with(kReject));
    EXPECT_EQ(must(rejecting.client.exchange(kResponse))[0], 4);
    Link keyless(with(kAccept));
    EXPECT_EQ(keyless.exchange(), "");
    EXPECT_THAT(error_of(keyless.client.confirm({})), HasSubstr("lacks an MS-MPPE key"));
}

RC_GTEST_PROP(Radius, ConfirmsTheMskAndNoOther, (eap::Msk msk)) {
    Link link(answering([&](Bytes request) {
        return reply_to(
            request, kAccept,
            joined({attribute(79, kEapSuccess), mppe_key(17, Bytes(msk).first(32), request),
                    mppe_key(16, Bytes(msk).last(32), request)}));
    }));
    RC_ASSERT(!link.client.confirm(msk));
    RC_ASSERT(link.exchange().empty());
    RC_ASSERT(error_of(link.client.confirm(msk)).empty());
    msk[*rc::gen::inRange<std::size_t>(0, msk.size())] ^= 1U;
    RC_ASSERT(!link.client.confirm(msk));
}

RC_GTEST_PROP(Radius, NoChangedByteGoesUnnoticed, ()) {
    const std::size_t at =
        *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, challenge(Octets(20)).size()));
    const std::uint8_t change = *rc::gen::nonZero<std::uint8_t>();
    Link link(answering([&](Bytes request) {
        Octets reply = challenge(request);
        reply[at] ^= change;
        return reply;
    }));
    RC_ASSERT(!link.exchange().empty());
}

RC_GTEST_PROP(Radius, JoinsTheEapAttributesOfAnyReply, (const Octets& padding)) {
    const auto pieces =
        *rc::gen::resize(30, rc::gen::arbitrary<std::vector<std::pair<bool, Octets>>>());
    Octets attributes;
    Octets expected;
    for (const auto& [is_eap, piece] : pieces) {
        attributes = joined({attributes, attribute(is_eap ? 79 : 18, piece)});
        if (is_eap) expected = joined({expected, piece});
    }
    Octets datagram = joined({reply_to(Octets(20), kAccessChallenge, attributes), padding});
    Octets room(eap::radius::kMaxPacketSize);
    RC_ASSERT(octets(must(eap::radius::parse_reply(datagram, room)).eap) == expected);
    datagram.resize(*rc::gen::inRange<std::size_t>(0, datagram.size() - padding.size()));
    RC_ASSERT(!eap::radius::parse_reply(datagram, room));
}

}  // namespace
}  // namespace espbench::test
