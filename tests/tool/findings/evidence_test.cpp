// What each kind of evidence may say.
#include "results/published.hpp"
#include "tool/findings/said.hpp"

namespace espbench::test {
namespace {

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

TEST(Findings, ALogThatNamesNoChipMayBeAPcs) {
    ResultFile file = made_up_run({{"crypto.kdf.wpa2-pmk", 7 * kMs}}, Evidence::published);
    EXPECT_THAT(said(file, "The WPA2 key"), HasSubstr("7.00 ms"));
    file.run.target = "unknown";
    EXPECT_THAT(said(file, "The WPA2 key"), Not(HasSubstr("7.00 ms")));
    EXPECT_THAT(conclude(file).notes.at(0), HasSubstr("--chip"));
}

TEST(Findings, TimesOfAPcOrAnEmulatorGiveWayToBytesAndToPublishedFigures) {
    for (const Evidence evidence : {Evidence::host, Evidence::emulated}) {
        ResultFile file =
            made_up_run({{kRsaHandshake, 9000 * kMs}, {kEcdsaHandshake, 90000 * kMs}}, evidence);
        set_traffic(file.rows[0], 2, 3000);
        set_traffic(file.rows[1], 2, 1500);
        EXPECT_THAT(said(file, kServer),
                    AllOf(HasSubstr("For less traffic, give the server an ECDSA"),
                          Not(HasSubstr("9.00 s"))));
        const advice::findings::Conclusions conclusions = conclude(file);
        EXPECT_THAT(conclusions.notes.at(0), HasSubstr("would mislead"));
        const Finding beside = conclusions.topics.at(0).findings.at(1);
        EXPECT_EQ(beside.evidence, Evidence::published);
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

// The origins of the published findings beside a PC's run of one library.
std::vector<std::string> origins_beside(const std::string& library, bool was_asked_for) {
    ResultFile file = made_up_run({}, Evidence::host);
    file.run.libraries = {{library, "1"}};
    for (const char* id : {kRsaHandshake, "tls.client-cert.tls12.p256", "tls.group.tls12.p256",
                           "crypto.aead.aes128-gcm.seal/1024"})
        file.rows.push_back(made_up_row(id, 1, library));
    std::vector<results::Source> published;
    if (was_asked_for) {
        for (const ResultFile& source : results::published()) published.push_back({"", source});
    }
    std::vector<std::string> origins;
    for (const advice::findings::Topic& topic :
         advice::findings::conclude({{"", file}}, published).topics) {
        for (const Finding& finding : topic.findings) {
            if (finding.evidence == Evidence::published) origins.push_back(finding.origin);
        }
    }
    return origins;
}

TEST(Findings, BesideARunOnlyItsOwnLibrarysPublishedFiguresAdvise) {
    for (const bool was_asked_for : {false, true}) {
        for (const char* library : {"mbedtls", "wolfssl"}) {
            EXPECT_THAT(origins_beside(library, was_asked_for),
                        AllOf(Not(IsEmpty()), testing::Each(HasSubstr(library))));
        }
        EXPECT_THAT(origins_beside("libsodium", was_asked_for), IsEmpty());
    }
}

}  // namespace
}  // namespace espbench::test
