// The handshake watcher and the TLS adapter, against the lab.
#include <vector>

#include "core/port.hpp"
#include "crypto/provider.hpp"
#include "device/default_provider.hpp"
#include "lab/lab.hpp"
#include "lab/tls_contexts.hpp"
#include "protocols/tls/handshake_watcher.hpp"
#include "suites/tls/plan.hpp"
#include "support/property.hpp"
#include "support/servers.hpp"

namespace espbench::test {
namespace {

using crypto::TlsGroup;
using crypto::TlsSuite;
using crypto::TlsVersion;

// A connection to the lab that keeps our hello, and what the server sends.
class Client final : Stream {
public:
    explicit Client(const lab::Lab& lab, crypto::Provider& provider = default_provider())
        : block_(lab.block()), provider_(provider) {
        heard.reserve(8192);
    }

    void shake_hands(LabService service, crypto::TlsOptions options) {
        heard.clear();
        hello.clear();
        options.trusted = bytes_of(root_);
        options.server_name = "localhost";
        tcp_ = must(port::connect({{127, 0, 0, 1}, lab_port(block_, service)}, 30'000));
        const auto tls = must(provider_.tls_connection(options, *this));
        must(tls->handshake({}));
        must(tls->shut_down());
        std::array<std::uint8_t, 1> nothing{};
        must(tls->read(nothing));
        session = must(tls->take_session());
        tcp_ = nullptr;
    }

    std::string hello;
    std::string heard;
    Owned<crypto::TlsSession> session;

private:
    Result<std::size_t> read(MutableBytes buffer) override {
        const std::size_t size = EB_TRY(tcp_->read(buffer));
        heard += text_of(buffer.first(size));
        return size;
    }
    Status write(Bytes data) override {
        if (heard.empty()) hello += text_of(data);
        return tcp_->write(data);
    }

    std::uint16_t block_;
    crypto::Provider& provider_;
    std::string root_ = lab::to_der(shared_pki().root("rsa2048"));
    Owned<Stream> tcp_;
};

tls::Negotiated watch(std::string_view bytes, std::size_t piece_size) {
    tls::HandshakeWatcher watcher;
    for (std::size_t at = 0; at < bytes.size(); at += piece_size)
        watcher.feed(bytes_of(bytes.substr(at, piece_size)));
    return watcher.negotiated();
}

TEST(HandshakeWatcher, ReadsRealHandshakesInPiecesOfAnySizeAndSurvivesDamage) {
    const lab::Lab lab(shared_pki(), "127.0.0.1", std::nullopt);
    Client client(lab);
    std::vector<std::pair<std::string, tls::Negotiated>> captures;
    const auto capture = [&](LabService service, const crypto::TlsOptions& options,
                             const tls::Negotiated& expected) {
        client.shake_hands(service, options);
        captures.emplace_back(client.heard, expected);
    };
    const auto rsa12 = TlsSuite::ecdhe_rsa_aes128_gcm;
    const auto aes13 = TlsSuite::tls13_aes128_gcm;
    const auto dhe = TlsSuite::dhe_rsa_aes128_gcm;
    const auto echo = LabService::echo_rsa2048;
    capture(echo, {.version = TlsVersion::tls12, .suite = rsa12, .group = TlsGroup::p384},
            {TlsVersion::tls12, rsa12, TlsGroup::p384});
    capture(echo, {.version = TlsVersion::tls12, .suite = rsa12, .resume = client.session.get()},
            {.version = TlsVersion::tls12, .suite = rsa12, .resumed = true});
    if (lab::offers_suite(static_cast<std::uint16_t>(dhe))) {
        capture(echo, {.version = TlsVersion::tls12, .suite = dhe},
                {.version = TlsVersion::tls12, .suite = dhe, .prime_bits = 2048});
    }
    capture(echo, {.suite = aes13, .group = TlsGroup::p521},
            {TlsVersion::tls13, aes13, TlsGroup::p521});
    capture(echo, {.suite = aes13, .resume = client.session.get()},
            {TlsVersion::tls13, aes13, TlsGroup::x25519, 0, false, true});
    // That service cannot read the other's tickets, so it refuses this one.
    capture(LabService::hello_retry, {.suite = aes13, .resume = client.session.get()},
            {TlsVersion::tls13, aes13, TlsGroup::p256, 0, true, false});

    for (const auto& [bytes, expected] : captures) {
        for (const std::size_t piece_size : {1U, 3U, 7U, 100U, 10'000U})
            EXPECT_EQ(watch(bytes, piece_size), expected);
    }
    EXPECT_TRUE(rc::check([&](char replacement) {
        std::string bytes = captures[*rc::gen::inRange<std::size_t>(0, captures.size())].first;
        bytes[*rc::gen::inRange<std::size_t>(0, 130)] = replacement;
        RC_ASSERT(watch(bytes, 1) == watch(bytes, 10'000));
    }));
}

TEST(Tls, ResumingWithoutAKeyExchangeGeneratesNoShare) {
    const lab::Lab lab(shared_pki(), "127.0.0.1", std::nullopt);
    const std::string x25519_share(text_of(kHex<"0024001d0020">));
    for (crypto::Provider* provider : crypto::providers().first(2)) {
        Client client(lab, *provider);
        crypto::TlsOptions options{.version = TlsVersion::tls13, .group = TlsGroup::x25519};
        client.shake_hands(LabService::echo_rsa2048, options);
        EXPECT_THAT(client.hello, HasSubstr(x25519_share)) << provider->name();
        options.psk_without_key_exchange = true;
        options.resume = client.session.get();
        client.shake_hands(LabService::echo_rsa2048, options);
        EXPECT_THAT(client.hello, Not(HasSubstr(x25519_share))) << provider->name();
        EXPECT_TRUE(watch(client.heard, 100).resumed) << provider->name();
    }
}

TEST(Tls, AThousandHandshakesLeaveTheHeapWhereItBegan) {
    const lab::Lab lab(shared_pki(), "127.0.0.1", std::nullopt);
    Client client(lab);
    // One full handshake in five, and the rest resumed.
    const auto five_handshakes = [&](int round) {
        for (int i = 0; i < 5; ++i) {
            client.shake_hands(
                LabService::echo_rsa2048,
                {.version = suites::kTlsVersions[static_cast<std::size_t>(round % 2)],
                 .resume = client.session.get()});
        }
        client.session = nullptr;
    };
    five_handshakes(1);  // PSA's table of keys is allocated once.
    std::vector<HeapMeter::Block> ledger(4096);
    HeapMeter meter(ledger);
    port::watch_heap(&meter);
    for (int round = 0; round < 200; ++round) five_handshakes(round);
    port::watch_heap(nullptr);
    EXPECT_FALSE(meter.lost_track());
    EXPECT_GT(meter.use().peak, 20'000U);
    EXPECT_EQ(meter.use().kept, 0U);
}

}  // namespace
}  // namespace espbench::test
