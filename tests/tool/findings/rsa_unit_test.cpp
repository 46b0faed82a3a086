// Curves on the RSA unit against software.
#include "advice/policy.hpp"
#include "tool/findings/said.hpp"

namespace espbench::test {
namespace {

constexpr const char* kRsaUnit = "Curves on the RSA unit";
constexpr const char* kX25519Keygen = "crypto.ecdh.x25519.keygen";
constexpr const char* kX25519Agree = "crypto.ecdh.x25519.agree";
constexpr const char* kP256Verify = "crypto.ecdsa.p256.verify";

ResultFile with_rows_of(const std::string& provider, Medians medians, ResultFile file) {
    file.run.libraries.emplace_back(provider, provider == "modmult" ? "(RSA unit)" : "1");
    file.run.optimization = "-O2";
    for (const auto& [id, median] : medians) file.rows.push_back(made_up_row(id, median, provider));
    return file;
}

// Mbed TLS takes 100 ns for each, and libsodium 20 for X25519.
ResultFile raced(double keygen, double agree, double verify) {
    return with_rows_of(
        "modmult", {{kX25519Keygen, keygen}, {kX25519Agree, agree}, {kP256Verify, verify}},
        with_rows_of("libsodium", {{kX25519Keygen, 20}, {kX25519Agree, 20}},
                     made_up_run({{kX25519Keygen, 100}, {kX25519Agree, 100}, {kP256Verify, 100}})));
}

TEST(Findings, TheRsaUnitMustBeatTheBestSoftwareOfItsOwnChipsRun) {
    ResultFile s3 = on("esp32s3", raced(20.1, 50, 50));
    const ResultFile c3 = on("esp32c3", raced(10, 10, 200));
    EXPECT_THAT(
        decided({c3, s3}, "RSA unit"),
        ElementsAre("silicon: esp32c3: The RSA unit wins at X25519. Software wins at P-256 verify.",
                    "silicon: esp32s3: The RSA unit wins at P-256 verify. Software wins at X25519 "
                    "agree. Too close to call at X25519 keygen.",
                    "silicon: Software is the best of mbedtls and libsodium, at -O2. modmult is "
                    "for measuring, and not for production."));
    s3.run.optimization = "-Og";
    EXPECT_THAT(decided({c3, s3}, "RSA unit"),
                ElementsAre(HasSubstr("at -O2. modmult is"), HasSubstr("at -Og. modmult is")));
    const ResultFile file = raced(10, 50, 50);
    EXPECT_THAT(said(file, kRsaUnit),
                HasSubstr("X25519 agree: libsodium in software 20.0 ns, modmult on the RSA unit "
                          "50.0 ns (2.50x)."));
    EXPECT_THAT(findings(file, kRsaUnit).at(0).origin, HasSubstr("libsodium"));
}

TEST(Findings, AnEstimatesRangeCanLeaveTheRsaUnitUndecided) {
    ResultFile file = estimated({{kX25519Agree, 100}, {kX25519Agree, 65}});
    file.rows[1].provider = "modmult";
    file = with_rows_of("modmult", {}, file);
    EXPECT_THAT(said(file, kRsaUnit), testing::StartsWith("Too close to call at X25519 agree."));
}

TEST(Findings, TheEccUnitIsNotSoftware) {
    ResultFile file = raced(10, 10, 200);
    file.run.accelerators = {{"ecc", true}};
    EXPECT_THAT(said(file, kRsaUnit),
                AllOf(HasSubstr("No software ran P-256 verify. The ECC unit beats the RSA unit at "
                                "P-256 verify."),
                      Not(HasSubstr("Software wins"))));
    file.run.options = {{"TUNING_P256_VERIFY", "true"}};
    EXPECT_THAT(said(file, kRsaUnit),
                AllOf(HasSubstr("Software wins at P-256 verify."), Not(HasSubstr("ECC unit"))));
    file.run.accelerators.emplace_back("ecdsa", true);
    EXPECT_THAT(said(file, kRsaUnit), HasSubstr("No software ran P-256 verify."));
}

TEST(Findings, AChipWithNoRsaUnitIsSaidToHaveNone) {
    ResultFile file = raced(10, 10, 10);
    file.run.accelerators_present = {{"sha", "ecc"}};
    EXPECT_EQ(said(file, kRsaUnit), "This chip has no RSA unit. ");
    std::erase_if(file.rows, [](const Row& row) { return row.provider == "modmult"; });
    EXPECT_EQ(said(file, kRsaUnit), "");
}

TEST(Findings, OnlyAChipsTimesSpeakOfTheRsaUnit) {
    for (const Evidence evidence : {Evidence::host, Evidence::emulated}) {
        ResultFile file = raced(10, 10, 10);
        file.run.evidence = evidence;
        EXPECT_THAT(findings(file, kRsaUnit), IsEmpty());
    }
    ResultFile file = raced(10, 10, 10);
    file.run.libraries.back().second = "(software stand-in)";
    EXPECT_THAT(findings(file, kRsaUnit), IsEmpty());
    std::vector<advice::Entrant> entrants;
    for (const Row& row : file.rows) {
        if (row.id == kX25519Agree) entrants.push_back({&file.run, &row});
    }
    const Row* winner = advice::winner_of(entrants);
    ASSERT_NE(winner, nullptr);
    EXPECT_EQ(winner->provider, "libsodium");
}

TEST(Findings, NoAdviceForAProductRestsOnModmult) {
    const auto alone = [](const char* provider) {
        return with_rows_of(provider,
                            {{kX25519Keygen, 10},
                             {kX25519Agree, 10},
                             {"crypto.ecdh.p256.keygen", 90},
                             {"crypto.ecdh.p256.agree", 90}},
                            made_up_run({}));
    };
    EXPECT_THAT(said(alone("wolfssl"), "Key exchange group"), HasSubstr("X25519"));
    EXPECT_THAT(topics_of(conclude(alone("modmult"))),
                ElementsAre(testing::Field(&advice::findings::Topic::title, kRsaUnit)));
    EXPECT_THAT(said(alone("modmult"), kRsaUnit),
                AllOf(HasSubstr("No software ran X25519"), HasSubstr("not for production")));
}

}  // namespace
}  // namespace espbench::test
