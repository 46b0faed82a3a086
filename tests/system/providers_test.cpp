// The optional libraries, through the tool.
#include <set>

#include "support/rows.hpp"
#include "support/servers.hpp"

namespace espbench::test {
namespace {

using testing::UnorderedElementsAre;

std::set<std::string> providers_in(const Measured& run) {
    std::set<std::string> names;
    for (const results::Row& row : run.file.rows) names.insert(row.provider);
    return names;
}

// Holds the rest to a reason, and returns how many rows are ok.
std::size_t count_ok(const Measured& run, const testing::Matcher<std::string>& skipped_id) {
    std::size_t count = 0;
    for (const results::Row& row : run.file.rows) {
        EXPECT_NE(row.status, Outcome::failed) << row.id << ": " << row.reason;
        if (row.status == Outcome::skipped) {
            EXPECT_THAT(row.id, skipped_id) << row.reason;
        }
        count += row.status == Outcome::ok ? 1 : 0;
    }
    return count;
}

TEST(ProviderChoice, IsTheDefaultLibraryUnlessOthersAreNamed) {
    const Command cases{"crypto.hash.sha256/64", "crypto.rng.platform"};
    const auto with = [&](Command arguments) {
        arguments.insert(arguments.begin(), cases.begin(), cases.end());
        return providers_in(measure(arguments));
    };
    EXPECT_THAT(with({}), UnorderedElementsAre("mbedtls", "platform"));
    EXPECT_THAT(with({"--provider", "wolfSSL"}), UnorderedElementsAre("wolfssl", "platform"));
    EXPECT_THAT(with({"--provider", "all"}),
                testing::IsSupersetOf({"mbedtls", "wolfssl", "libsodium", "platform"}));
}

TEST(ProviderChoice, SaysHowToGetALibraryThatIsNotBuiltIn) {
    const auto complaint = [](const char* provider) {
        const Finished finished =
            run(espbench({"list", "--program", built("modbus"), "--provider", provider}));
        EXPECT_EQ(finished.status, 2);
        return finished.err;
    };
    EXPECT_THAT(complaint("libsodium"),
                AllOf(HasSubstr("PROVIDERS=all"), HasSubstr("sdkconfig.libsodium")));
    EXPECT_THAT(complaint("mbedtls4"), HasSubstr("espbench-device-mbedtls4"));
    EXPECT_THAT(complaint("openssl"), AllOf(HasSubstr("Try one of: all"), HasSubstr("wolfssl")));
}

TEST(WolfSsl, ServesTheCryptoCasesAndItsAllocationsAreSeen) {
    const Measured run = measure({"crypto", "--provider", "wolfssl"});
    EXPECT_GT(count_ok(run, "crypto.rng.ctr-drbg/1024"), 200U);
    EXPECT_GT(run.row("crypto.mldsa.44.sign").heap_peak.value_or(0), 20'000U);
}

TEST(WolfSsl, ServesTheProtocolsAsAClient) {
    const Measured run =
        measure({"tls.handshake", "tls.session", "tls.server", "tls.record.*/64", "dtls", "mqtt",
                 "https.post", "eap", "snmp.message", "--provider", "wolfssl"});
    EXPECT_GT(count_ok(run, testing::ContainsRegex("^(tls.server|dtls)")), 70U);
    const auto certificate_time = [&](const char* id) {
        return figure(run.row(id).phases, "server_certificate");
    };
    EXPECT_GT(certificate_time("tls.handshake.tls13.rsa2048.full"), 0);
    EXPECT_EQ(certificate_time("tls.handshake.tls13.rsa2048.resumed"), 0);
}

TEST(WolfSsl, RefusesAServerOfAnotherCaOrName) {
    Server server;
    const lab::Pki& pki = shared_pki();
    start_nginx(server, pki.certificate_file("rsa2048", "server"),
                pki.key_file("rsa2048", "server"), "ssl_protocols TLSv1.2;");
    const auto reason = [&](const char* id, const char* chain, const char* name) {
        return measure({id, "--provider", "wolfssl", "--server", server.address(), "--ca",
                        pki.certificate_file(chain, "root"), "--name", name})
            .row(id)
            .reason;
    };
    const char* const tls12 = "tls.handshake.tls12.any.full";
    EXPECT_EQ(reason(tls12, "rsa2048", "localhost"), "");
    EXPECT_THAT(reason(tls12, "p256", "localhost"), HasSubstr("does not lead to the trusted CA"));
    EXPECT_THAT(reason(tls12, "rsa2048", "other.example"), HasSubstr("for another name"));
    EXPECT_THAT(reason(tls12, "rsa2048", "192.0.2.1"), HasSubstr("for another name"));
    EXPECT_THAT(reason("tls.handshake.tls13.any.full", "rsa2048", "localhost"),
                HasSubstr("does not offer this TLS version"));
}

TEST(Libsodium, SkipsWhatItLacksInEverySuite) {
    const Measured run = measure({"--provider", "libsodium"});
    EXPECT_GT(count_ok(run, testing::Not(testing::ContainsRegex("ed25519|ecdh.x25519|mlkem|ssh"))),
              60U);
    EXPECT_THAT(run.row("tls.handshake.tls13.rsa2048.full").reason, HasSubstr("has no TLS"));
}

TEST(Rv32Providers, AreThoseOfTheToolAndTheirCountsRepeat) {
    const Command cases{"crypto.ecdh.x25519",
                        "crypto.ecdsa.p256.sign",
                        "crypto.kem",
                        "--target",
                        "rv32",
                        "--provider",
                        "all"};
    const Measured first = measure(cases);
    const Measured second = measure(cases);
    EXPECT_EQ(count_ok(first, testing::ContainsRegex("ecdsa|kem")), 17U);
    ASSERT_EQ(first.file.rows.size(), second.file.rows.size());
    for (std::size_t i = 0; i < first.file.rows.size(); ++i)
        EXPECT_EQ(first.file.rows[i].samples, second.file.rows[i].samples) << first.file.rows[i].id;
}

TEST(MbedTls4, ServesWhatItHasNotDropped) {
    const std::string program = built("espbench-device-mbedtls4");
    if (!std::filesystem::exists(program)) GTEST_SKIP() << "Mbed TLS 4 is not installed";
    const Measured run =
        measure({"crypto", "tls.handshake", "dtls", "snmp.message", "--program", program});
    EXPECT_THAT(run.file.run.libraries,
                ElementsAre(testing::Pair("mbedtls", testing::StartsWith("4."))));
    EXPECT_GT(count_ok(run, testing::ContainsRegex("mac.poly1305|xts|crypto.dh|bignum|drbg|"
                                                   "ed25519|mlkem|mldsa|ssh")),
              220U);
    EXPECT_GT(run.row("crypto.ecdsa.p256.sign").heap_peak.value_or(0), 0U);
}

}  // namespace
}  // namespace espbench::test
