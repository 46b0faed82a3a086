// What the Wi-Fi cases measure, on a scripted radio.
#include <map>

#include "device/wifi_fixture.hpp"
#include "suites/wifi/pem.hpp"
#include "support/octets.hpp"
#include "support/property.hpp"

namespace espbench::test::wifi_cases {
namespace {

TEST_F(Wifi, EveryAssociationIsAFullExchangeOfItsOwnKind) {
    provision();
    for (const auto& [name, security, identity] :
         {std::tuple{"wpa2-psk", WifiSecurity::psk, ""},
          {"wpa3-sae", WifiSecurity::sae, ""},
          {"eap-tls-rsa2048", WifiSecurity::eap_tls, "tls-rsa2048"},
          {"eap-tls-p256", WifiSecurity::eap_tls, "tls-p256"},
          {"ttls-pap", WifiSecurity::ttls_pap, "ttls"},
          {"ttls-mschapv2", WifiSecurity::ttls_mschapv2, "ttls"},
          {"peap-mschapv2", WifiSecurity::peap_mschapv2, "peap"}}) {
        const Row row = measure(CaseId("wifi.assoc.", name));
        ASSERT_EQ(row.outcome, Outcome::ok) << name << ": " << row.reason.c_str();
        EXPECT_EQ(std::exchange(radio.full_exchanges, 0), kIterations);
        EXPECT_EQ(radio.security, security);
        EXPECT_EQ(radio.identity, identity);
        EXPECT_THAT(names(row.phases), ElementsAre("connect", "dhcp"));
        EXPECT_THAT(names(row.counters), ElementsAre("dropped"));
        EXPECT_EQ(
            condition(row, "rssi_dbm") + condition(row, "channel") + condition(row, "power_saving"),
            "-6111off");
        EXPECT_FALSE(radio.is_on);
    }
    EXPECT_EQ(radio.cached_exchanges, 0);
    EXPECT_EQ(radio.hasty_attempts, 0);
    EXPECT_EQ(radio.ssid, "Café \"corp\"");
}

// The first vector of IEEE 802.11i, as hostap's crypto_module_tests.c has it.
TEST_F(Wifi, TheStoredKeyIsWpa2s) {
    EXPECT_EQ(reason("wifi.assoc.wpa2-psk-stored-key"), "");
    EXPECT_EQ(radio.password, "f42c6fc52df0ebef9ebb4b90b38a5f902e83fe1b135a70e23aed762e9710a12e");
}

TEST_F(Wifi, ANetworkWithNoPasswordIsJoinedAsAnOpenOne) {
    EXPECT_THAT(reason("wifi.assoc.open"), HasSubstr("not an open one"));
    set("wifi-password", "");
    for (const char* id : {"tls.some", "wifi.assoc.open", "wifi.reassoc.static-ip"}) {
        EXPECT_EQ(reason(id), "");
        EXPECT_EQ(radio.security, WifiSecurity::open);
    }
    EXPECT_EQ(measure("wifi.assoc.wpa2-psk").outcome, Outcome::skipped);

    set("wifi-password", "of another network");
    set("wifi-mode", "open");
    EXPECT_EQ(condition(measure("wifi.assoc.open"), "mode"), "open");
    EXPECT_EQ(radio.password, "");
}

TEST_F(Wifi, AnotherModeGivesNoFigure) {
    radio.imposed_mode = WifiMode::wpa3_sae;
    const Row row = measure("wifi.assoc.wpa2-psk");
    EXPECT_EQ(row.outcome, Outcome::skipped);
    EXPECT_THAT(row.reason.c_str(), HasSubstr("it was WPA3-SAE"));
}

TEST_F(Wifi, FaultsComeInWords) {
    for (const auto& [code, outcome, words] :
         {std::tuple{15, Outcome::failed, "associating: the key handshake timed out: the password"},
          {201, Outcome::failed, "no access point has this SSID"},
          {211, Outcome::skipped, "does not offer this kind"},
          {99, Outcome::failed, "99"}}) {
        start_run();
        radio.refusal = static_cast<std::uint16_t>(code);
        const Row row = measure("wifi.assoc.wpa2-psk");
        EXPECT_EQ(row.outcome, outcome);
        EXPECT_THAT(row.reason.c_str(), HasSubstr(words));
    }
    radio.refusal = 0;
    radio.has_dhcp = false;
    EXPECT_THAT(reason("wifi.assoc.wpa2-psk"), HasSubstr("waiting for DHCP: no answer"));
    radio.answers = false;
    EXPECT_THAT(reason("wifi.assoc.wpa2-psk"), HasSubstr("associating: no answer"));
    EXPECT_THAT(reason("wifi.assoc.ttls-pap"), HasSubstr("ssid-eap"));
    EXPECT_EQ(reason("wifi.scan.passive"), "");
    radio.access_points = 0;
    EXPECT_THAT(reason("wifi.scan.active"), HasSubstr("no access point was heard"));
}

TEST_F(Wifi, AFullExchangeCannotPassForACachedOne) {
    provision();
    EXPECT_EQ(reason("wifi.reassoc.pmksa"), "");
    EXPECT_EQ(radio.full_exchanges, 1);
    EXPECT_EQ(radio.cached_exchanges, kIterations);
    radio.caches_keys = false;
    EXPECT_THAT(reason("wifi.reassoc.pmksa"), HasSubstr("does the access point cache"));
}

TEST_F(Wifi, ShortcutsSpareTheScanAndDhcpAndDoNotOutliveTheirRow) {
    EXPECT_EQ(reason("wifi.reassoc.known-channel"), "");
    EXPECT_EQ(radio.targeted_attempts, radio.attempts - 1);
    radio.leases = 0;
    EXPECT_THAT(names(measure("wifi.reassoc.static-ip").phases), ElementsAre("connect", "address"));
    EXPECT_EQ(radio.leases, 1);
    EXPECT_EQ(format_address(must(station.join())).view(), "192.0.2.7");
    EXPECT_EQ(radio.leases, 2);
}

TEST_F(Wifi, NetworkRowsShareOneAssociationAndCarryItsConditions) {
    EXPECT_EQ(condition(measure("crypto.some"), "radio"), "off");
    EXPECT_EQ(condition(measure("tls.some"), "rssi_dbm"), "-61");
    EXPECT_EQ(condition(measure("tls.some"), "power_saving"), "off");
    EXPECT_EQ(condition(measure("crypto.some"), "radio"), "idle");
    EXPECT_EQ(radio.attempts, 1);
}

TEST_F(Wifi, VariantsAreAskedForAndMoveNoOtherCase) {
    provision();
    const auto ordinals = [&] {
        std::map<std::string, int> found;
        visit([&](const Case& subject) {
            found[fmt::format("{}{}", subject.id, subject.variant)] = subject.ordinal;
        });
        return found;
    };
    const auto before = ordinals();
    set("wifi-variants", "all");
    EXPECT_EQ(ordinals().size(), before.size() + 2);
    EXPECT_THAT(ordinals(), ::testing::IsSupersetOf(before));

    const Row busy = measure("crypto.some", "radio-busy");
    EXPECT_THAT(names(busy.counters), ElementsAre("radio_bytes_per_s")) << busy.reason.c_str();
    other_operation = [&] { return require(radio.saves_power, nullptr, "power saving is off"); };
    EXPECT_EQ(condition(measure("tls.some", "power-save"), "power_saving"), "on");
    EXPECT_FALSE(radio.saves_power);
}

TEST_F(Wifi, WakeCyclesPostToTheLabAndAreReportedOnce) {
    provision();
    EXPECT_THAT(reason("wifi.wake.full"), HasSubstr("type 'wifi wake'"));
    EXPECT_FALSE(wifi::continue_waking(station, sleep));
    set("may-sleep", "yes");
    measure("wifi.wake.full");
    radio.full_exchanges = radio.derived_keys = 0;
    EXPECT_TRUE(wake_until_done());
    EXPECT_EQ(radio.derived_keys, 1);
    EXPECT_FALSE(radio.has_stored_key);
    EXPECT_EQ(radio.hasty_attempts, 0);
    EXPECT_EQ(radio.full_exchanges, 2 * (kSamples + 1));

    for (const char* id : {"wifi.wake.full", "wifi.wake.resumed"}) {
        const Row row = measure(id);
        ASSERT_EQ(row.outcome, Outcome::ok) << row.reason.c_str();
        EXPECT_EQ(row.summary.count, kSamples);
        EXPECT_THAT(names(row.phases),
                    ElementsAre("boot", "association", "dhcp", "tls", "request"));
        // The scripted clock reads 1, 4, 9, 16 and 25.
        EXPECT_EQ(row.summary.median, 25);
        EXPECT_EQ(row.phases[3].value, 7);
    }
    EXPECT_FALSE(sleep.is_asleep);
    EXPECT_FALSE(wifi::continue_waking(station, sleep));
}

TEST_F(Wifi, LentSettingsLastThroughTheSleepsAndAreThenWiped) {
    provision();
    set("may-sleep", "yes");
    measure("wifi.wake.full");
    EXPECT_TRUE(settings::are_overrides_kept());
    settings::begin_run();  // A sleep empties the memory.
    EXPECT_TRUE(wake_until_done());
    EXPECT_FALSE(settings::are_overrides_kept());
    EXPECT_EQ(reason("wifi.wake.full"), "");
}

TEST_F(Wifi, AStartAfterALossOfPowerWipesWhatTheSleepsKept) {
    provision();
    set("may-sleep", "yes");
    measure("wifi.wake.full");
    wifi::continue_waking(station, sleep);
    ASSERT_TRUE(radio.has_stored_key);
    std::ranges::fill(sleep.retained(), 0);
    EXPECT_FALSE(wifi::continue_waking(station, sleep));
    EXPECT_FALSE(settings::are_overrides_kept());
    EXPECT_FALSE(radio.has_stored_key);
}

TEST_F(Wifi, AFailedWakeCycleEndsTheSleeping) {
    provision();
    set("may-sleep", "yes");
    measure("wifi.wake.full");
    servers.reset();
    EXPECT_TRUE(wake_until_done());
    EXPECT_THAT(reason("wifi.wake.full"), HasSubstr("connecting"));
    EXPECT_THAT(reason("wifi.wake.resumed"), HasSubstr("connecting"));
}

TEST_F(Wifi, TheCommandShowsTheConnectionAndNoSecret) {
    provision();
    EXPECT_THAT(type({"status"}), HasSubstr("Not connected"));
    EXPECT_THAT(type({"connect", "wep"}), HasSubstr("the modes are open, psk"));
    EXPECT_THAT(type({"connect", "PEAP"}),
                AllOf(HasSubstr("Café \"corp\", WPA2-Enterprise, PEAP/MSCHAPv2"),
                      HasSubstr("-61 dBm on channel 11"), HasSubstr("192.0.2.7"),
                      Not(HasSubstr("pass word"))));
    radio.drop(4);
    EXPECT_THAT(type({"status"}), HasSubstr("dropped us as inactive"));
    EXPECT_THAT(type({"scan"}), AllOf(HasSubstr("?[2Jnext door"), HasSubstr("2 heard")));
    must(port::store("wifi-mode", {}));
}

TEST(Pem, IsWhatOpenSslWrites) {
    const lab::Pki& pki = shared_pki();
    for (const std::string_view type : lab::kChainTypes) {
        const lab::Chain chain = pki.identity(type, "client").chain;
        EXPECT_EQ(text_of(must(wifi::certificates_to_pem(bytes_of(lab::to_der(chain))))),
                  lab::to_pem(chain) + '\0');
    }
}

RC_GTEST_PROP(Pem, HoldsAnyContentAndRefusesWhatIsCut, (const Octets& content)) {
    const Octets der = joined({kHex<"3082">, number(content.size(), 2), content});
    std::string expected(der.size() * 2 + 4, '\0');
    expected.resize(
        static_cast<std::size_t>(EVP_EncodeBlock(reinterpret_cast<unsigned char*>(expected.data()),
                                                 der.data(), static_cast<int>(der.size()))));
    std::string pem(text_of(must(wifi::certificates_to_pem(der))));
    std::erase(pem, '\n');
    RC_ASSERT(pem.find("-" + expected + "-") != std::string::npos);
    RC_ASSERT(!wifi::certificates_to_pem(Bytes(der).first(der.size() - 1)));
}

}  // namespace
}  // namespace espbench::test::wifi_cases
