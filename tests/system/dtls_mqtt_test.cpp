// DTLS against the lab, and MQTT against mosquitto.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "core/lab_ports.hpp"
#include "lab/broker.hpp"
#include "support/rows.hpp"
#include "support/servers.hpp"

namespace espbench::test {
namespace {

TEST(Dtls, ShakesHandsWithACookieAndDeliversRecords) {
    const Measured measured = measure({"dtls"});
    ASSERT_EQ(measured.status, 0) << measured.out;
    const results::Row& psk = measured.row("dtls.handshake.dtls12.psk.full");
    const results::Row& p256 = measured.row("dtls.handshake.dtls12.p256.full");
    EXPECT_EQ(figure(psk.counters, "round_trips"), 3);
    EXPECT_EQ(condition(psk, "group"), "none");
    EXPECT_EQ(condition(p256, "group"), "x25519");
    EXPECT_GT(figure(p256.counters, "bytes_received"),
              figure(psk.counters, "bytes_received") + 700);
    EXPECT_EQ(measured.row("dtls.record.aes128-gcm.send/1024").status, Outcome::ok);
}

TEST(Dtls, ALostAnswerIsNoLostMessage) {
    const TemporaryFolder folder;
    run(Command{"env", "LD_PRELOAD=" + built("lossy-dtls.so"),
                "ASAN_OPTIONS=verify_asan_link_order=0"} +
        espbench({"run", "dtls.record.aes128-gcm.send/64", "--samples", "1", "-o",
                  folder / "run.json"}));
    const results::Row row = results::load(folder / "run.json").rows.at(0);
    EXPECT_EQ(row.status, Outcome::ok) << row.reason;
    EXPECT_GT(figure(row.counters, "timeouts"), 0);
    EXPECT_EQ(figure(row.counters, "lost"), 0);
}

TEST(Mqtt, ConnectsResumesAndPublishesToMosquitto) {
    const Measured measured = measure({"mqtt"});
    ASSERT_EQ(measured.status, 0) << measured.out;
    EXPECT_EQ(figure(measured.row("mqtt.connect.new").counters, "round_trips"), 4);
    EXPECT_EQ(figure(measured.row("mqtt.connect.resumed").counters, "round_trips"), 3);
    EXPECT_EQ(condition(measured.row("mqtt.connect.resumed"), "resumed"), "yes");
    EXPECT_EQ(measured.row("mqtt.publish.qos0/256").status, Outcome::ok);
    EXPECT_EQ(measured.row("mqtt.publish.qos1/256").status, Outcome::ok);
}

// The return code of the broker's CONNACK: 0 lets a client in, and 5 does not.
int answer_to_login(std::uint16_t port, const std::string& password) {
    using namespace std::string_literals;
    const auto field = [](const std::string& text) {
        return std::string{'\0', static_cast<char>(text.size())} + text;
    };
    std::string body = field("MQTT") + (password.empty() ? "\x04\x02\0\0"s : "\x04\xc2\0\0"s);
    body += field("test") + (password.empty() ? "" : field("espbench") + field(password));
    const Process client(
        {"openssl", "s_client", "-quiet", "-connect", fmt::format("127.0.0.1:{}", port)});
    client.type(std::string{'\x10', static_cast<char>(body.size())} + body);
    return eventually([&] { return client.out().size() >= 4; }) ? client.out()[3] : -1;
}

TEST(Mqtt, OnANetworkTheBrokerWantsThePasswordThatTheLabPrints) {
    // Away from the blocks that other tests' labs take.
    constexpr std::uint16_t kBlock = 19480;
    // The preload keeps what listens on loopback all the same.
    const Process server(
        Command{"env", "LD_PRELOAD=" + built("loopback-only.so"),
                "ASAN_OPTIONS=verify_asan_link_order=0"} +
        espbench({"lab", "--listen", "0.0.0.0", "--address", "127.0.0.1", "--first-port",
                  std::to_string(kBlock), "--pki", shared_pki().folder()}));
    ASSERT_TRUE(server.await_output("The lab is listening")) << server.err();
    const std::string password = lab::Broker::password(shared_pki());
    EXPECT_THAT(server.out(), testing::ContainsRegex("mosquitto_sub .* -P " + password));
    const std::uint16_t port = lab_port(kBlock, LabService::mqtt);
    EXPECT_EQ(answer_to_login(port, ""), 5);
    EXPECT_EQ(answer_to_login(port, "guess"), 5);
    EXPECT_EQ(answer_to_login(port, password), 0);
}

}  // namespace
}  // namespace espbench::test
