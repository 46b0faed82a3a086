// Mbed TLS's DTLS client against the lab's OpenSSL server, over a network that loses a datagram.
#include <deque>

#include <gtest/gtest.h>

#include "crypto/provider.hpp"
#include "lab/tls_contexts.hpp"
#include "protocols/tls/handshake_watcher.hpp"
#include "support/process.hpp"
#include "support/property.hpp"
#include "support/servers.hpp"

namespace espbench {
namespace {

class LossyNetwork final : public Stream {
public:
    LossyNetwork(const lab::Pki& pki, int lost) : server_(lab::dtls_context(pki)), lost_(lost) {}

    Result<std::size_t> read(MutableBytes buffer) override {
        if (arriving_.empty()) return timed_out("receiving");
        const std::size_t size =
            arriving_.front().copy(reinterpret_cast<char*>(buffer.data()), buffer.size());
        arriving_.pop_front();
        watcher.feed_datagram(buffer.first(size));
        return size;
    }

    Status write(Bytes data) override {
        if (datagrams++ == lost_) return {};
        for (const std::string& answer : server_.receive(text_of(data), "client")) {
            if (datagrams++ != lost_) arriving_.push_back(answer);
        }
        return {};
    }

    int datagrams = 0;
    tls::HandshakeWatcher watcher;

private:
    lab::DtlsServer server_;
    int lost_;
    std::deque<std::string> arriving_;
};

TEST(DtlsLoss, AHandshakeSurvivesTheLossOfAnyOneDatagram) {
    test::state_home();
    const lab::Pki& pki = test::shared_pki();
    const std::string root = lab::to_der(pki.root("p256"));
    const crypto::TlsOptions options{.version = crypto::TlsVersion::tls12,
                                     .suite = crypto::TlsSuite::ecdhe_ecdsa_aes128_gcm,
                                     .trusted = bytes_of(root),
                                     .server_name = "localhost",
                                     .is_datagram = true};
    const auto count_datagrams = [&](int lost) {
        LossyNetwork network(pki, lost);
        auto connection = crypto::providers()[0]->tls_connection(options, network);
        const Status shaken = (*connection)->handshake({});
        EXPECT_TRUE(shaken) << "without datagram " << lost << ": " << shaken.error().cause;
        EXPECT_EQ(network.watcher.negotiated(),
                  (tls::Negotiated{tls::kDtls12, options.suite, crypto::TlsGroup::x25519}));
        return network.datagrams;
    };
    const int needed = count_datagrams(-1);
    ASSERT_GE(needed, 6);
    for (int lost = 0; lost < needed; ++lost) EXPECT_GT(count_datagrams(lost), needed);
}

RC_GTEST_PROP(DtlsWatcher, LearnsNothingFromAnEncryptedRecord, (std::vector<std::uint8_t> body)) {
    body.insert(body.begin(), {22, 0xfe, 0xfd, 0, 1, 0, 0, 0, 0, 0, 0, 0xff, 0xff});
    tls::HandshakeWatcher watcher;
    watcher.feed_datagram(body);
    RC_ASSERT(watcher.negotiated() == tls::Negotiated{});
    body[4] = 0;  // In the clear, it must merely be harmless.
    watcher.feed_datagram(body);
}

}  // namespace
}  // namespace espbench
