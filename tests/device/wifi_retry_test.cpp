// What the Wi-Fi cases do when joining fails, on a scripted radio.
#include "device/wifi_fixture.hpp"

namespace espbench::test::wifi_cases {
namespace {

// The driver's reasons.
constexpr std::uint16_t kExpired = 2;
constexpr std::uint16_t kHandshakeTimeout = 15;
constexpr std::uint16_t kEapFailed = 23;
constexpr std::uint16_t kNoBeacons = 200;
constexpr std::uint16_t kNoAccessPoint = 201;
constexpr std::uint16_t kAuthenticationFailed = 202;
constexpr std::uint16_t kOtherSecurity = 210;

double dropped(const Row& row) {
    EXPECT_EQ(row.outcome, Outcome::ok) << row.reason.c_str();
    const auto* found = std::ranges::find(row.counters, kDropped, &NamedFigure::name);
    return found == row.counters.end() ? -1 : found->value;
}

TEST_F(Wifi, AJoinIsTriedAgainAfterAPause) {
    radio.luck = {kExpired, kNoAccessPoint};
    EXPECT_EQ(reason("tls.some"), "");
    EXPECT_EQ(radio.attempts, 3);
    EXPECT_EQ(radio.hasty_attempts, 0);
}

TEST_F(Wifi, ATimedRowDropsAndCountsEachFailedAttempt) {
    EXPECT_EQ(dropped(measure("wifi.assoc.wpa3-sae")), 0);
    radio.full_exchanges = 0;
    // In the first call, among the samples, and in the memory pass.
    radio.luck = {kExpired, 0, 0, kAuthenticationFailed, kHandshakeTimeout, 0, 0, kExpired};
    const Row row = measure("wifi.assoc.wpa2-psk");
    EXPECT_EQ(dropped(row), 4);
    EXPECT_EQ(row.summary.count, kSamples);
    EXPECT_EQ(radio.full_exchanges, kIterations);
    EXPECT_EQ(radio.hasty_attempts, 0);
}

TEST_F(Wifi, AFailedReturnDoesNotMakeTheNextSampleAFullExchange) {
    radio.luck = {0, 0, kExpired};
    EXPECT_EQ(dropped(measure("wifi.reassoc.pmksa")), 1);
    EXPECT_EQ(radio.cached_exchanges, kIterations);
}

TEST_F(Wifi, RetryingEnds) {
    radio.refusal = kExpired;
    EXPECT_THAT(reason("wifi.assoc.wpa2-psk"), HasSubstr("(error 2)"));
    EXPECT_EQ(std::exchange(radio.attempts, 0), 3);
    radio.luck = {0};
    EXPECT_THAT(reason("wifi.assoc.wpa2-psk"), HasSubstr("(error 2)"));
    EXPECT_EQ(std::exchange(radio.attempts, 0), 1 + 10);
    for (int i = 0; i < 50; ++i) radio.luck.insert(radio.luck.end(), {0, kExpired});
    EXPECT_THAT(reason("wifi.reassoc.pmksa"), HasSubstr("(error 2)"));
    EXPECT_EQ(radio.attempts, 2 * 4);
}

TEST_F(Wifi, AWrongPasswordIsShownOnceInARun) {
    provision();
    set("ssid-eap", "");
    radio.refusal = kHandshakeTimeout;
    for (const char* id : {"tls.some", "tls.some", "wifi.assoc.wpa2-psk",
                           "wifi.assoc.wpa2-psk-stored-key", "wifi.assoc.wpa3-sae",
                           "wifi.reassoc.pmksa", "wifi.reassoc.static-ip", "wifi.wake.full"}) {
        const Row row = measure(id);
        EXPECT_EQ(row.outcome, Outcome::failed);
        EXPECT_THAT(row.reason.c_str(), HasSubstr("the password")) << id;
        settings::begin_contact_round();  // As between the rounds of a soak.
    }
    EXPECT_EQ(radio.attempts, 1);
    EXPECT_EQ(reason("crypto.some"), "");

    radio.refusal = 0;
    start_run();
    EXPECT_EQ(reason("tls.some"), "");
}

TEST_F(Wifi, APasswordThatStopsWorkingIsGivenUp) {
    EXPECT_EQ(reason("tls.some"), "");
    radio.refusal = kAuthenticationFailed;
    radio.drop(kExpired);
    for (int i = 0; i < 3; ++i) EXPECT_THAT(reason("tls.some"), HasSubstr("password"));
    EXPECT_EQ(radio.attempts, 1 + 3);
}

TEST_F(Wifi, ARefusedAccountIsNotShownByAnotherMethod) {
    provision();
    radio.refusal = kEapFailed;
    EXPECT_THAT(reason("wifi.assoc.peap-mschapv2"), HasSubstr("802.1X failed"));
    for (const char* method : {"ttls-mschapv2", "ttls-pap"})
        EXPECT_THAT(reason(CaseId("wifi.assoc.", method)), HasSubstr("refused earlier"));
    EXPECT_EQ(radio.attempts, 1);
    radio.refusal = 0;
    EXPECT_EQ(reason("wifi.assoc.eap-tls-p256"), "");
}

TEST_F(Wifi, AMethodThatTheServerLacksCostsNoOtherItsRow) {
    provision();
    radio.refused_method = WifiSecurity::ttls_mschapv2;
    std::vector<std::string> failed;
    visit([&](const Case& subject) {
        const bool uses_eap = subject.needs == (Needs::radio | Needs::lab);
        if (uses_eap && !reason(subject.id).empty()) failed.emplace_back(subject.id);
    });
    EXPECT_THAT(failed, ElementsAre("wifi.assoc.ttls-mschapv2"));
    radio.attempts = 0;
    EXPECT_THAT(reason("wifi.assoc.ttls-mschapv2"), HasSubstr("not tried again"));
    EXPECT_EQ(radio.attempts, 0);
}

TEST_F(Wifi, ANetworkThatIsNotThereIsNotSoughtForEveryRow) {
    radio.refusal = kNoAccessPoint;
    EXPECT_THAT(reason("tls.some"), HasSubstr("no access point has this SSID"));
    EXPECT_EQ(radio.attempts, 3);
    for (int i = 0; i < 20; ++i) EXPECT_THAT(reason("tls.some"), HasSubstr("no access point"));
    EXPECT_LT(radio.attempts, 10);
}

TEST_F(Wifi, AnAccessPointThatVanishesAndReturnsCostsOnlyTheRowsBetween) {
    other_operation = [&] {
        if (std::exchange(radio.refusal, kNoAccessPoint) == 0) radio.drop(kNoBeacons);
        return Status{};
    };
    EXPECT_THAT(reason("tls.some"), HasSubstr("beacons stopped"));
    other_operation = [] { return Status{}; };
    radio.attempts = 0;
    for (int i = 0; i < 3; ++i) EXPECT_THAT(reason("tls.some"), HasSubstr("no access point"));
    EXPECT_EQ(radio.attempts, 10 + 1 + 1);

    radio.refusal = 0;
    const std::uint32_t round = settings::contact_round();
    EXPECT_EQ(reason("tls.some"), "");
    EXPECT_NE(settings::contact_round(), round);  // So the lab's silence is forgotten too.
}

TEST_F(Wifi, SilenceIsAnsweredWithOneNewJoin) {
    const auto silence = []() -> Status { return timed_out("reading"); };
    other_operation = silence;
    EXPECT_THAT(reason("tls.some"), HasSubstr("the access point may have restarted"));
    for (int i = 0; i < 3; ++i)
        EXPECT_EQ(reason("tls.some"), "reading: no answer within the deadline");
    EXPECT_EQ(radio.attempts, 2);

    other_operation = [] { return Status{}; };
    EXPECT_EQ(reason("tls.some"), "");
    other_operation = silence;
    EXPECT_THAT(reason("tls.some"), HasSubstr("may have restarted"));
}

TEST_F(Wifi, ALossBetweenTwoRowsIsNamedInTheSecond) {
    EXPECT_EQ(condition(measure("tls.some"), "rejoined_after"), "");
    radio.drop(kNoBeacons);
    EXPECT_EQ(condition(measure("tls.some"), "rejoined_after"),
              "the access point's beacons stopped");
    EXPECT_EQ(condition(measure("tls.some"), "rejoined_after"), "");
}

TEST_F(Wifi, TheUsualNetworkWithOtherSecurityFailsItsRows) {
    radio.refusal = kOtherSecurity;
    EXPECT_EQ(measure("tls.some").outcome, Outcome::failed);
    EXPECT_THAT(reason("tls.some"), HasSubstr("check wifi-mode"));
    start_run();
    set("wifi-password", "");
    EXPECT_THAT(reason("tls.some"), HasSubstr("the network is not open: set wifi-password"));
    EXPECT_EQ(radio.attempts, 2);
}

TEST_F(Wifi, AWakeThatFailsToJoinIsDroppedAndCounted) {
    provision();
    set("may-sleep", "yes");
    measure("wifi.wake.full");
    radio.luck = {0, kExpired, kAuthenticationFailed, 0, 0, 0, kExpired};
    EXPECT_TRUE(wake_until_done());
    EXPECT_EQ(dropped(measure("wifi.wake.full")), 2);
    const Row resumed = measure("wifi.wake.resumed");
    EXPECT_EQ(dropped(resumed), 1);
    EXPECT_EQ(resumed.summary.count, kSamples);
}

TEST_F(Wifi, WakingEndsWhenTheNetworkIsGoneOrRefuses) {
    provision();
    set("may-sleep", "yes");
    for (const auto& [code, attempts] : {std::pair{kNoAccessPoint, 4}, {kEapFailed, 1}}) {
        radio.refusal = 0;
        measure("wifi.wake.full");
        radio.refusal = code;
        radio.attempts = 0;
        EXPECT_TRUE(wake_until_done());
        EXPECT_EQ(radio.attempts, attempts);
        EXPECT_THAT(reason("wifi.wake.full"), HasSubstr(fmt::format("(error {})", code)));
    }
}

}  // namespace
}  // namespace espbench::test::wifi_cases
