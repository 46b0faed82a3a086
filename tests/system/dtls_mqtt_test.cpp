// DTLS against the lab, and MQTT against mosquitto.
#include <gmock/gmock.h>

#include "support/rows.hpp"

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

TEST(Mqtt, ConnectsResumesAndPublishesToMosquitto) {
    const Measured measured = measure({"mqtt"});
    ASSERT_EQ(measured.status, 0) << measured.out;
    EXPECT_EQ(figure(measured.row("mqtt.connect.new").counters, "round_trips"), 4);
    EXPECT_EQ(figure(measured.row("mqtt.connect.resumed").counters, "round_trips"), 3);
    EXPECT_EQ(condition(measured.row("mqtt.connect.resumed"), "resumed"), "yes");
    EXPECT_EQ(measured.row("mqtt.publish.qos0/256").status, Outcome::ok);
    EXPECT_EQ(measured.row("mqtt.publish.qos1/256").status, Outcome::ok);
}

}  // namespace
}  // namespace espbench::test
