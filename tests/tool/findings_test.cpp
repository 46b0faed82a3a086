// What follows from a run's figures, and what must not.
#include "report/findings/findings.hpp"

#include <algorithm>
#include <tuple>

#include "report/wording.hpp"
#include "support/expect.hpp"
#include "support/made_up.hpp"

namespace espbench::test {
namespace {

using report::Finding;
using results::ResultFile;
using results::Row;
using testing::IsEmpty;

constexpr const char* kServer = "The server's certificate";
constexpr const char* kRsaHandshake = "tls.handshake.tls12.rsa2048.full";
constexpr const char* kEcdsaHandshake = "tls.handshake.tls12.p256.full";

report::Conclusions conclude(const ResultFile& file) {
    return report::conclude({{{"", file}}, {}});
}

std::vector<Finding> findings(const ResultFile& file, const std::string& title) {
    for (const report::Topic& topic : conclude(file).topics) {
        if (topic.title == title) return topic.findings;
    }
    return {};
}

// The advice and its grounds, from the run's own figures alone.
std::string said(const ResultFile& file, const std::string& title) {
    std::string text;
    for (const Finding& finding : findings(file, title)) {
        if (finding.evidence != file.run.evidence) continue;
        text += finding.advice;
        for (const report::Ground& ground : finding.grounds) text += ' ' + in_words(ground);
        text += ' ' + finding.caveat;
    }
    return text;
}

ResultFile counted(Medians medians) {
    ResultFile file = made_up_run(medians, "emulated");
    for (Row& row : file.rows) {
        row.unit = "instructions";
        row.n = 1;
        row.ci95.reset();
    }
    return file;
}

// Each may be from two thirds of its figure to half as much again.
ResultFile estimated(Medians medians) {
    ResultFile file = made_up_run(medians, "estimated");
    for (Row& row : file.rows) {
        row.n.reset();
        row.ci95.reset();
        row.range = {row.median.value_or(0) / 1.5, row.median.value_or(0) * 1.5};
    }
    return file;
}

void set_traffic(Row& row, double round_trips, double bytes) {
    row.counters = {{"round_trips", round_trips}, {"bytes_received", bytes}};
}

struct Pair {
    const char* topic;
    const char* first_id;
    const char* first_advice;
    const char* second_id;
    const char* second_advice;
};

constexpr Pair kPairs[] = {
    {kServer, kRsaHandshake, "server an RSA", kEcdsaHandshake, "server an ECDSA"},
    {kServer, "crypto.rsa.2048.verify-cold", "an RSA", "crypto.ecdsa.p256.verify", "an ECDSA"},
    {kServer, "crypto.rsa.2048.verify", "an RSA", "crypto.ecdsa.p256.verify", "an ECDSA"},
    {"The device's certificate", "tls.client-cert.tls13.rsa2048", "device an RSA",
     "tls.client-cert.tls13.p256", "device an ECDSA"},
    {"The device's certificate", "crypto.rsa.2048.sign-cold", "an RSA", "crypto.ecdsa.p256.sign",
     "an ECDSA"},
    {"Key exchange group", "tls.group.tls12.x25519", "with X25519", "tls.group.tls12.p256",
     "with P-256"},
    {"Cipher", "crypto.aead.aes128-gcm.seal/1024", "with AES-128-GCM",
     "crypto.aead.chacha20-poly1305.seal/1024", "with ChaCha20"},
    {"TLS version", "tls.handshake.tls12.rsa2048.resumed", "resume in TLS 1.2",
     "tls.handshake.tls13.rsa2048.resumed", "resume in TLS 1.3"},
    {"Resumption", "tls.handshake.tls12.rsa2048.resumed", "with a session ticket", kRsaHandshake,
     "with a full"},
    {"Resumption", "tls.handshake.tls13.rsa2048.resumed", "with a session ticket",
     "tls.handshake.tls13.rsa2048.full", "with a full"},
    {"Resumption", "wifi.wake.resumed", "with a session ticket", "wifi.wake.full", "with a full"},
    {"Keep-alive", "https.post.keepalive/256", "on a kept", "https.post.new/256", "on a new"},
    {"EAP method", "eap.tls12.ttls-pap", "with TTLS/PAP", "eap.tls12.tls-p256",
     "with EAP-TLS/P-256"},
    {"HMAC or CMAC", "crypto.mac.hmac-sha256/64", "with HMAC", "crypto.mac.cmac-aes128/64",
     "with AES-CMAC"},
    {"The WPA2 key", "wifi.assoc.wpa2-psk-stored-key", "the stored key", "wifi.assoc.wpa2-psk",
     "the passphrase"},
    {"Deriving an SNMP key", "snmp.key.sha256.derive-4096", "4 KiB", "snmp.key.sha256.derive-64",
     "64 B"},
};

TEST(Findings, SwappingTheFiguresTurnsEachChoiceRoundAndATieDecidesNothing) {
    for (const Pair& pair : kPairs) {
        SCOPED_TRACE(pair.first_id);
        const auto with = [&](double first, double second) {
            return findings(made_up_run({{pair.first_id, first}, {pair.second_id, second}}),
                            pair.topic);
        };
        const Finding finding = with(100, 250).at(0);
        EXPECT_THAT(finding.advice, HasSubstr(pair.first_advice));
        EXPECT_EQ(finding.evidence, "silicon");
        EXPECT_EQ(finding.grounds.at(0).ratio, 2.5);
        EXPECT_THAT(finding.grounds.at(0).rows, ElementsAre(pair.first_id, pair.second_id));
        EXPECT_THAT(with(250, 100).at(0).advice, HasSubstr(pair.second_advice));
        EXPECT_THAT(with(100, 104), IsEmpty());
    }
}

TEST(Findings, EachKindOfSpreadCanPutADifferenceWithinNoise) {
    const ResultFile clear = made_up_run({{kRsaHandshake, 100}, {kEcdsaHandshake, 150}});
    ASSERT_NE(said(clear, kServer), "");
    for (const auto widen : std::initializer_list<void (*)(Row&)>{
             [](Row& row) { row.ci95 = {90, 160}; }, [](Row& row) { row.range = {90, 160}; },
             [](Row& row) {
                 std::tie(row.ci95, row.min, row.max) = std::tuple(std::nullopt, 90, 160);
             }}) {
        ResultFile file = clear;
        widen(file.rows.front());
        EXPECT_EQ(said(file, kServer), "");
    }
}

TEST(Findings, OptionsThatTieAreNamedTogetherAndTheRatioHoldsForBoth) {
    const ResultFile file = made_up_run({{"tls.group.tls13.x25519", 102},
                                         {"tls.group.tls13.p256", 100},
                                         {"tls.group.tls13.p384", 204}});
    EXPECT_THAT(said(file, "Key exchange group"),
                AllOf(HasSubstr("with X25519 or P-256."), HasSubstr("P-384 204 ns (2.00x)"),
                      HasSubstr("No figure for P-521")));
}

TEST(Findings, AdviceThatTurnsWithSizeSaysWhereItHolds) {
    const ResultFile file = made_up_run({{"crypto.mac.hmac-sha256/64", 20},
                                         {"crypto.mac.cmac-aes128/64", 10},
                                         {"crypto.mac.hmac-sha256/1024", 50},
                                         {"crypto.mac.cmac-aes128/1024", 100}});
    EXPECT_THAT(said(file, "HMAC or CMAC"),
                AllOf(HasSubstr("with AES-CMAC (64 B)."), HasSubstr("with HMAC-SHA256 (1 KiB).")));
}

TEST(Findings, AdviceThatTiesAtAnotherSizeSaysWhereItHolds) {
    ResultFile file = made_up_run({{"crypto.mac.hmac-sha256/1024", 50},
                                   {"crypto.mac.cmac-aes128/1024", 100},
                                   {"crypto.mac.hmac-sha256/64", 10},
                                   {"crypto.mac.cmac-aes128/64", 10}});
    EXPECT_THAT(said(file, "HMAC or CMAC"), HasSubstr("with HMAC-SHA256 (1 KiB)."));
    file.rows.pop_back();
    EXPECT_THAT(said(file, "HMAC or CMAC"), HasSubstr("with HMAC-SHA256."));
}

TEST(Findings, EstimatesDecideOnlyWhereTheirRangesPartAndShowThem) {
    EXPECT_EQ(said(estimated({{kRsaHandshake, 150}, {kEcdsaHandshake, 300}}), kServer), "");
    const ResultFile file = estimated({{kRsaHandshake, 150}, {kEcdsaHandshake, 600}});
    EXPECT_THAT(said(file, kServer), HasSubstr("RSA-2048 about 150 ns [100 ns to 225 ns]"));
    EXPECT_THAT(conclude(file).notes, ElementsAre(HasSubstr("not measurements")));
    EXPECT_THAT(said(estimated({{"crypto.kdf.wpa2-pmk", 600 * kMs}}), "The WPA2 key"),
                AllOf(HasSubstr("takes about 600 ms"), HasSubstr("[400 ms to 900 ms]")));
    EXPECT_EQ(said(estimated({{"a/64", 6000}, {"a/16384", 99000}}), "Fixed cost and cost per byte"),
              "");
}

TEST(Findings, TheWatchdogHeedsAnEstimatesWholeRange) {
    const auto at = [](double ms) {
        return said(estimated({{"crypto.rsa.4096.sign", ms * kMs}}), "Watchdog");
    };
    EXPECT_EQ(at(1600), "");
    EXPECT_THAT(at(2000), HasSubstr("may take over half of it in 1 case."));
    EXPECT_THAT(at(6000), HasSubstr("takes over half of it in 1 case."));
    EXPECT_THAT(at(7800), HasSubstr("and outlasts it in 1."));
}

TEST(Findings, ALogThatNamesNoChipMayBeAPcs) {
    ResultFile file = made_up_run({{"crypto.kdf.wpa2-pmk", 7 * kMs}}, "published");
    EXPECT_THAT(said(file, "The WPA2 key"), HasSubstr("7.00 ms"));
    file.run.target = "unknown";
    EXPECT_THAT(said(file, "The WPA2 key"), Not(HasSubstr("7.00 ms")));
    EXPECT_THAT(conclude(file).notes.at(0), HasSubstr("--chip"));
}

TEST(Findings, FewerRoundTripsNeverRecommendWhatIsKnownToBeSlower) {
    ResultFile file = made_up_run({{"eap.tls12.tls-p256", 300},
                                   {"eap.tls12.ttls-pap", 100},
                                   {"eap.tls12.peap-mschapv2", 100}});
    file.rows[1].ci95 = {90, 400};
    for (Row& row : file.rows) set_traffic(row, &row == file.rows.data() ? 6 : 8, 1000);
    EXPECT_EQ(said(file, "EAP method"), "");
}

TEST(Findings, VariantsFailedRowsAndOtherLibrariesAreNotCompared) {
    for (const auto spoil : std::initializer_list<void (*)(Row&)>{
             [](Row& row) { row.variant = "psram"; },
             [](Row& row) { row.status = Outcome::failed; },
             [](Row& row) { row.provider = "wolfssl"; }, [](Row& row) { row.unit = "cycles"; },
             [](Row& row) { row.median = 0; }}) {
        ResultFile file = made_up_run({{kRsaHandshake, 100}, {kEcdsaHandshake, 300}});
        spoil(file.rows.back());
        EXPECT_EQ(said(file, kServer), "");
    }
}

TEST(Findings, TimesOfAPcOrAnEmulatorGiveWayToBytesAndToPublishedFigures) {
    for (const char* evidence : {"host", "emulated", "hearsay"}) {
        ResultFile file =
            made_up_run({{kRsaHandshake, 9000 * kMs}, {kEcdsaHandshake, 90000 * kMs}}, evidence);
        set_traffic(file.rows[0], 2, 3000);
        set_traffic(file.rows[1], 2, 1500);
        EXPECT_THAT(said(file, kServer),
                    AllOf(HasSubstr("For less traffic, give the server an ECDSA"),
                          Not(HasSubstr("9.00 s"))));
        const report::Conclusions conclusions = conclude(file);
        EXPECT_THAT(conclusions.notes.at(0), HasSubstr("would mislead"));
        const Finding beside = conclusions.topics.at(0).findings.at(1);
        EXPECT_EQ(beside.evidence, "published");
        EXPECT_THAT(beside.origin, HasSubstr("esp32 at 240 MHz"));
        EXPECT_NE(beside.source, "");
        EXPECT_THAT(findings(file, "HMAC or CMAC"), IsEmpty());
    }
}

TEST(Findings, AChipsOwnTimesNeedNoPublishedOnes) {
    EXPECT_EQ(findings(made_up_run({{kRsaHandshake, 1}, {kEcdsaHandshake, 2}}), kServer).size(),
              1U);
}

TEST(Findings, CountsAreExactUnlessTheRowSaysNotAndAreSoftwareOnly) {
    ResultFile file = counted({{kRsaHandshake, 100e6}, {kEcdsaHandshake, 103e6}});
    EXPECT_THAT(said(file, kServer),
                AllOf(HasSubstr("For fewer instructions"), HasSubstr("103 M instructions (1.03x)"),
                      HasSubstr("accelerators can reverse")));
    for (Row& row : file.rows) row.conditions = {{"exact", "false"}};
    EXPECT_EQ(said(file, kServer), "");
}

TEST(Findings, APriceIsTheDifferenceAndIsNeverAdviceToGoWithout) {
    const char* unverified = "tls.handshake.tls12.rsa2048.unverified";
    EXPECT_THAT(said(made_up_run({{unverified, 300 * kMs}, {kRsaHandshake, 360 * kMs}}),
                     "Certificate validation"),
                AllOf(HasSubstr("adds 60.0 ms"), HasSubstr("1.20x")));
    EXPECT_EQ(
        said(made_up_run({{unverified, 360}, {kRsaHandshake, 300}}), "Certificate validation"), "");
    EXPECT_THAT(said(made_up_run({{"crypto.x509.rsa2048.verify-depth1", 10 * kMs},
                                  {"crypto.x509.rsa2048.verify-hostname", 12 * kMs}}),
                     "Certificate validation"),
                HasSubstr("the name adds 2.00 ms"));
    EXPECT_THAT(said(made_up_run({{"https.plain-post.new/256", 20 * kMs},
                                  {"https.post.new/256", 420 * kMs}}),
                     "HTTPS against HTTP"),
                AllOf(HasSubstr("HTTPS adds 400 ms"), HasSubstr("21.0x")));
}

TEST(Findings, StoringAKeySavesItsDerivation) {
    const ResultFile file = made_up_run({{"crypto.kdf.wpa2-pmk", 650 * kMs},
                                         {"snmp.message.sha256.aes128", kMs},
                                         {"snmp.key.sha256.derive-4096", 99 * kMs},
                                         {"snmp.key.sha256.localize", kMs}});
    EXPECT_THAT(said(file, "The WPA2 key"), HasSubstr("takes 650 ms"));
    EXPECT_THAT(said(file, "SNMP keys"), AllOf(HasSubstr("takes 100 ms"), HasSubstr("(100x)")));
}

TEST(Findings, AHashFarSlowerThanItsKinIsInSoftwareIfThereIsAShaUnit) {
    ResultFile file = made_up_run({{"crypto.hash.sha224/1024", 800},
                                   {"crypto.hash.sha256/1024", 100},
                                   {"crypto.hash.sha512/1024", 200}});
    EXPECT_EQ(said(file, "Hashes in software"), "");
    file.run.accelerators = {{"sha", true}};
    EXPECT_THAT(said(file, "Hashes in software"),
                AllOf(HasSubstr("Avoid SHA-224:"), HasSubstr("SHA-224 800 ns (8.00x)")));
}

TEST(Findings, ASweepGivesItsFixedAndPerByteCostsUnlessItBends) {
    const ResultFile file = made_up_run({{"a/64", 5000 + 640},
                                         {"a/1024", 5000 + 10240},
                                         {"a/4096", 5000 + 40960},
                                         {"b/64", 640},
                                         {"b/1024", 10240},
                                         {"c/64", 640},
                                         {"c/1024", 30000},
                                         {"c/4096", 40960},
                                         {"flat/64", 100},
                                         {"flat/1024", 101}});
    std::vector<std::string> lines;
    const Finding finding = findings(file, "Fixed cost and cost per byte").at(0);
    for (const report::Grid::Line& line : finding.grid.lines) {
        lines.emplace_back();
        for (const report::Cell& cell : line.cells) lines.back() += cell.text + '|';
    }
    EXPECT_THAT(lines, ElementsAre("a|5.00 us|10.0 ns|500 B|", "b|in the noise|10.0 ns||",
                                   "c|not linear|||"));
}

TEST(Findings, TheHeapToReserveIsTheGreediestRowsRoundedUp) {
    ResultFile file = made_up_run({{kRsaHandshake, 1}, {kEcdsaHandshake, 1}});
    file.rows[0].heap_peak = 40001;
    file.rows[1].heap_peak = 30000;
    file.rows[1].heap_largest = 16100;
    EXPECT_THAT(said(file, "Memory"), HasSubstr("reserve 41 kB of heap, 17 kB of it"));
}

TEST(Findings, AConnectionsHeadroomIsWhatTheNetworkLeaves) {
    ResultFile file = made_up_run({{kRsaHandshake, 1}});
    file.rows[0].heap_peak = 40000;
    file.run.heap_free = 200000;
    EXPECT_THAT(said(file, "Memory"), Not(HasSubstr("were free")));
    file.run.heap_free_connected = 120000;
    EXPECT_THAT(said(file, "Memory"), HasSubstr("with the network up are 3.00x the peak"));
    file.rows[0].id = "crypto.rsa.2048.sign";
    EXPECT_THAT(said(file, "Memory"), HasSubstr("at the start are 5.00x the peak"));
}

TEST(Findings, TheWatchdogCountsComputingAndNotWaiting) {
    ResultFile file = made_up_run({{"crypto.rsa.4096.sign", 6000 * kMs},
                                   {"crypto.rsa.2048.sign", 2000 * kMs},
                                   {"wifi.scan.passive", 9000 * kMs},
                                   {kEcdsaHandshake, 9000 * kMs}});
    file.rows.back().counters = {{"longest_step", 3000 * kMs}};
    EXPECT_THAT(
        said(file, "Watchdog"),
        AllOf(HasSubstr("half of it in 2 cases, and outlasts it in 1."),
              HasSubstr(
                  "crypto.rsa.4096.sign 6.00 s (1.20x), tls.handshake.tls12.p256.full 3.00 s.")));
    file.run.evidence = "emulated";
    EXPECT_EQ(said(file, "Watchdog"), "");
}

TEST(Findings, ADisturbedCaseNeedsEnoughSamplesForAP95) {
    ResultFile file = made_up_run({{"crypto.a", 100},
                                   {"crypto.few", 100},
                                   {"crypto.keygen.rsa2048", 100},
                                   {"crypto.calm", 290}});
    for (Row& row : file.rows) {
        row.p95 = 300;
        row.n = row.id == "crypto.few" ? 19 : 20;
    }
    EXPECT_THAT(
        said(file, "Scheduling"),
        AllOf(HasSubstr("in 1 case."), HasSubstr("crypto.a 300 ns against 100 ns (3.00x)")));
}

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
    for (const report::Ground& ground : design.grounds) steps.push_back(ground.step);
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
    file.run.evidence = "emulated";
    for (Row& row : file.rows) row.unit = "instructions";
    EXPECT_THAT(steps_of(file), testing::Each(Not(testing::ContainsRegex("certificate|encrypt"))));
}

TEST(Logger, AFewOfItsCasesMakeNoDesign) {
    EXPECT_THAT(conclude(made_up_run({{"https.post.keepalive/256", 1}, {"https.post.new/256", 9}}))
                    .recommendations,
                IsEmpty());
}

TEST(Wording, IdsAreAbbreviatedAtWholeParts) {
    EXPECT_EQ(report::abbreviated({"a.sha1/64", "a.sha256/64"}), "a.{sha1,sha256}/64");
    EXPECT_EQ(report::abbreviated({"a.b.c", "a.c"}), "a.{b.c,c}");
    EXPECT_EQ(report::abbreviated({"a.b", "c.b"}), "a.b, c.b");
}

}  // namespace
}  // namespace espbench::test
