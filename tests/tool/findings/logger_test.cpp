// The design of a data logger.
#include "tool/findings/said.hpp"

namespace espbench::test {
namespace {

ResultFile logger_run(double tls12_resumed, double tls13_resumed) {
    return made_up_run({{"https.post.keepalive/256", 10},
                        {"https.post.resumed/256", 50},
                        {"https.post.new/256", 400},
                        {"tls.handshake.tls12.rsa2048.resumed", tls12_resumed},
                        {"tls.handshake.tls13.rsa2048.resumed", tls13_resumed},
                        {kRsaHandshake, 400},
                        {kEcdsaHandshake, 800},
                        {"tls.handshake.tls13.rsa2048.full", 800},
                        {"tls.handshake.tls13.p256.full", 400},
                        {"tls.client-cert.tls12.rsa2048", 900},
                        {"tls.client-cert.tls12.p256", 700},
                        {"tls.group.tls12.x25519", 400},
                        {"tls.group.tls12.p256", 401},
                        {"crypto.aead.aes128-gcm.seal/1024", 2},
                        {"crypto.aead.aes128-ccm.seal/1024", 1},
                        {"wifi.assoc.wpa2-psk", 900},
                        {"wifi.assoc.wpa2-psk-stored-key", 300}});
}

std::vector<std::string> steps_of(const ResultFile& file) {
    const Finding design = conclude(file).recommendations.at(0);
    std::vector<std::string> steps;
    for (const advice::findings::Ground& ground : design.grounds) steps.push_back(ground.step);
    return steps;
}

TEST(Logger, OneDesignFollowsFromTheFiguresOfTheVersionThatItChooses) {
    EXPECT_THAT(steps_of(logger_run(30, 270)),
                ElementsAre("post on a kept connection while awake",
                            "reconnect with a session ticket after sleep", "resume in TLS 1.2",
                            "give the server an RSA-2048 certificate",
                            "give the device an ECDSA P-256 certificate",
                            "encrypt with AES-128-CCM", "join Wi-Fi with the stored key"));
    EXPECT_THAT(conclude(logger_run(30, 270)).recommendations.at(0).caveat,
                HasSubstr("Left open: the group."));
    EXPECT_THAT(
        steps_of(logger_run(270, 30)),
        testing::IsSupersetOf({"resume in TLS 1.3", "give the server an ECDSA P-256 certificate"}));
}

TEST(Logger, CountsLeaveOpenWhatAcceleratorsDecide) {
    ResultFile file = logger_run(30, 270);
    file.run.evidence = Evidence::emulated;
    for (Row& row : file.rows) row.unit = Unit::instructions;
    EXPECT_THAT(steps_of(file), testing::Each(Not(testing::ContainsRegex("certificate|encrypt"))));
}

TEST(Logger, AFewOfItsCasesMakeNoDesign) {
    EXPECT_THAT(conclude(made_up_run({{"https.post.keepalive/256", 1}, {"https.post.new/256", 9}}))
                    .recommendations,
                IsEmpty());
}

TEST(Logger, TheRoomForASessionAndForTheHeapHasTheMargin) {
    ResultFile file = logger_run(30, 270);
    for (Row& row : file.rows) row.heap_peak = 40000;
    file.rows.emplace_back(made_up_row("tls.session.tls12.save", 1)).counters = {
        {"session_bytes", 400}};
    EXPECT_THAT(steps_of(file), testing::IsSupersetOf(
                                    {"keep the TLS 1.2 session through sleep, with room for 500 B",
                                     "reserve 50 kB of heap"}));
}

}  // namespace
}  // namespace espbench::test
