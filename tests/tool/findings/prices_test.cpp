// Costs that are not a choice between equals.
#include "tool/findings/said.hpp"

namespace espbench::test {
namespace {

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
    EXPECT_THAT(said(file, "The WPA2 key"), HasSubstr("mbedtls takes 650 ms"));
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

TEST(Findings, IdsThatMerelyEndInTheirSizesDigitsMakeNoSweep) {
    ResultFile file = made_up_run({{"frame.crc16", 3000}, {"frame.crc32", 5000}});
    file.rows[0].traits = {.role = Role::hash, .algorithm = "crc16", .size = 16};
    file.rows[1].traits = {.role = Role::hash, .algorithm = "crc32", .size = 32};
    EXPECT_THAT(findings(file, "Fixed cost and cost per byte"), IsEmpty());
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
    for (const results::Grid::Line& line : finding.grid.lines) {
        lines.emplace_back();
        for (const results::Cell& cell : line.cells) lines.back() += cell.text + '|';
    }
    EXPECT_THAT(lines, ElementsAre("a|5.00 us|10.0 ns|500 B|", "b|in the noise|10.0 ns||",
                                   "c|not linear|||"));
}

}  // namespace
}  // namespace espbench::test
