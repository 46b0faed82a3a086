// `espbench check` on ESP-IDF's own ways: the bundle, dynamic buffers, PSRAM, and mutual TLS.
#include <filesystem>

#include "system/check/checked.hpp"

namespace espbench::test {
namespace {

const Command kOnC3{"--chip", "esp32c3", "--name", kHost};

class CrossSigned : public testing::Test {
protected:
    Checked with(const Command& more) {
        return check(kOnC3 + Command{"--chain", sent, "--ca", bundle}, more);
    }

    TestChain chain{"p256", "p256", "p256"};
    lab::Identity retired = TestChain::make({.common_name = "Retired"}, "p256", nullptr);
    std::string sent =
        chain.file(slurp(chain.chain_file()) + cross_signed(chain.root, "Root", retired));
    std::string bundle = chain.file(many_authorities(1) + TestChain::pem(chain.root));
};

TEST_F(CrossSigned, FailsWithABundleThatLacksTheRetiredRoot) {
    const Checked by_bundle = with({"--trust", "bundle"});
    EXPECT_EQ(by_bundle.status, 1);
    EXPECT_THAT(by_bundle.said("trust"),
                AllOf(HasSubstr("no: The bundle has Root"), HasSubstr("-0x3000"),
                      HasSubstr("Trust Root as PEM")));
    EXPECT_EQ(by_bundle.chip().at("trust"), "pem") << "the figures are those after the fix";
    EXPECT_EQ(with({"--trust", "pem"}).status, 0);

    const Checked untold = with({});
    EXPECT_EQ(untold.status, 3);
    EXPECT_EQ(untold.chip().at("trusts").at("bundle").at("verdict"), "no");
    EXPECT_EQ(untold.chip().at("trusts").at("pem").at("verdict"), "yes");
    EXPECT_EQ(with({"--sdkconfig", chain.file("CONFIG_MBEDTLS_CERTIFICATE_BUNDLE=n")}).status, 0);
}

TEST_F(CrossSigned, CostsABundleWithBothRootsAnotherVerification) {
    bundle = chain.file(slurp(bundle) + TestChain::pem(retired));
    const Checked by_bundle = with({"--trust", "bundle"});
    EXPECT_EQ(by_bundle.status, 0);
    EXPECT_NEAR(by_bundle.time("validation") / with({"--trust", "pem"}).time("validation"), 1.5,
                0.1);
}

TEST_F(CrossSigned, HasAnOptionOnlyInVersion6) {
    const std::string line = "CONFIG_MBEDTLS_CERTIFICATE_BUNDLE_CROSS_SIGNED_VERIFY=y";
    const Command by_bundle{"--trust", "bundle", "--idf", "6.0"};
    EXPECT_THAT(with(by_bundle).said("trust"), HasSubstr(line));
    EXPECT_EQ(with(by_bundle + Command{"--sdkconfig", chain.file(line)}).status, 0);
    EXPECT_THAT(with({"--trust", "bundle"}).said("trust"), Not(HasSubstr("CONFIG_")));
}

TEST(CheckBundle, IsTheLoadedSdksOwn) {
    const TestChain chain("p256", "p256", "p256");
    const TemporaryFolder sdk;
    const std::string folder = sdk / "components/mbedtls/esp_crt_bundle/";
    std::filesystem::create_directories(folder);
    write_file(folder + "cacrt_all.pem", "Common\n======\n" + many_authorities(1) +
                                             "\nRare\n====\n" + TestChain::pem(chain.root));
    write_file(folder + "cmn_crt_authorities.csv", "Owner,Name\r\nSomeone,Common\r\n");
    const auto status_with = [&](const std::string& idf_path, const std::string& lines) {
        return run(Command{"env", "IDF_PATH=" + idf_path} +
                   espbench(Command{"check", "--no-advice", "--trust", "bundle", "--chain",
                                    chain.chain_file(), "--sdkconfig", chain.file(lines)} +
                            kOnC3))
            .status;
    };
    const std::string common = "CONFIG_MBEDTLS_CERTIFICATE_BUNDLE_DEFAULT_CMN=y\n";
    EXPECT_EQ(status_with(sdk.path(), "CONFIG_MBEDTLS_CERTIFICATE_BUNDLE=y"), 0);
    EXPECT_EQ(status_with(sdk.path(), common), 1);
    EXPECT_EQ(status_with(sdk.path(),
                          common + "CONFIG_MBEDTLS_CUSTOM_CERTIFICATE_BUNDLE=y\n"
                                   "CONFIG_MBEDTLS_CUSTOM_CERTIFICATE_BUNDLE_PATH=\"own.pem\""),
              2);
    write_file(sdk / "own.pem", TestChain::pem(chain.root));
    EXPECT_EQ(status_with(sdk.path(), common +
                                          "CONFIG_MBEDTLS_CUSTOM_CERTIFICATE_BUNDLE=y\n"
                                          "CONFIG_MBEDTLS_CUSTOM_CERTIFICATE_BUNDLE_PATH=\"" +
                                          sdk / "own.pem" + '"'),
              0);
    EXPECT_EQ(status_with("", common), 3);
}

TEST(CheckHeap, PemCostsHeapForEveryCaAndTheBundleNone) {
    const TestChain chain("p256", "p256", "p256");
    const Command question =
        kOnC3 + Command{"--chain", chain.chain_file(),
                        "--heap",  "70kB",
                        "--ca",    chain.file(many_authorities(149) + slurp(chain.ca_file()))};
    const Checked parsed = check(question, {"--trust", "pem"});
    EXPECT_EQ(parsed.status, 1);
    EXPECT_THAT(parsed.said("heap"), AllOf(HasSubstr("no: "), HasSubstr("of these 150")));
    const Checked strangers =
        check(kOnC3, {"--chain", chain.chain_file(), "--heap", "70kB", "--trust", "pem", "--ca",
                      chain.file(many_authorities(150))});
    EXPECT_THAT(strangers.said("trust"), HasSubstr("no: "));
    EXPECT_THAT(strangers.said("heap"), HasSubstr("no: "));
    EXPECT_EQ(check(question, {"--trust", "bundle"}).status, 0);
    const Checked unasked =
        check(kOnC3, {"--chain", chain.chain_file(), "--trust", "pem", "--ca",
                      chain.file(many_authorities(300) + slurp(chain.ca_file()))});
    EXPECT_THAT(unasked.said("heap"), HasSubstr("more than an esp32c3 has free"));
}

// The figures are of esp-tls with such a chain, in ESP-IDF 5.5.3 on the emulated C3.
TEST(CheckHeap, IsWithinATenthOfTheFirmwares) {
    const TestChain chain("p384", "p256", "p256");
    const std::string dynamic = "CONFIG_MBEDTLS_DYNAMIC_BUFFER=y\n";
    const std::string tls13 = "CONFIG_MBEDTLS_SSL_PROTO_TLS1_3=y\n";
    for (const auto& [lines, peak, reading] : std::vector<std::tuple<std::string, double, double>>{
             {"CONFIG_MBEDTLS_DYNAMIC_BUFFER=n", 35644, 37300},
             {dynamic, 16676, 32748},
             {tls13, 40252, 43664},
             {tls13 + dynamic, 23016, 38856}}) {
        const Checked found =
            check(chain, {"--chip", "esp32c3", "--idf", "5.5.3", "--sdkconfig", chain.file(lines)});
        EXPECT_NEAR((found.heap("peak") + found.heap("network")) / peak, 1, 0.1) << lines;
        EXPECT_NEAR(found.heap("reading") / reading, 1, 0.1) << lines;
    }
}

TEST(CheckHeap, DynamicBuffersAndPsramHaveAVerdict) {
    const TestChain chain("p256", "p256", "p256");
    const auto with = [&](const char* chip, const char* option, const char* free) {
        return check(chain, {"--chip", chip, "--heap", free, "--sdkconfig", chain.file(option)});
    };
    const Checked short_of_it = with("esp32c3", "CONFIG_MBEDTLS_DYNAMIC_BUFFER=y", "5kB");
    EXPECT_EQ(short_of_it.status, 1);
    EXPECT_THAT(short_of_it.said("heap"), Not(HasSubstr("DYNAMIC_BUFFER"))) << "it is already so";
    EXPECT_EQ(with("esp32c3", "CONFIG_MBEDTLS_DYNAMIC_BUFFER=y", "60kB").status, 0);

    constexpr const char* kExternal = "CONFIG_MBEDTLS_EXTERNAL_MEM_ALLOC=y";
    const Checked external = with("esp32s3", kExternal, "20kB");
    EXPECT_EQ(external.status, 0);
    EXPECT_GT(external.heap("external"), 21000);
    EXPECT_EQ(with("esp32s3", kExternal, "5kB").status, 1);
    EXPECT_EQ(with("esp32c3", kExternal, "20kB").status, 1) << "it has no PSRAM";
}

TEST(CheckMutual, MbedTlsCannotParseADevicesCertificateThatEd25519Signed) {
    const TestChain chain("p256", "p256", "p256");
    const Checked found =
        check(chain, {"--chip", "esp32c3", "--client-cert",
                      chain.file(TestChain::pem(signed_with_ed25519(chain.root)))});
    EXPECT_EQ(found.status, 1);
    EXPECT_THAT(found.said("client"),
                AllOf(HasSubstr("no: "), HasSubstr("ED25519"), HasSubstr("-0x262E")));
}

TEST(CheckMutual, ARequestThatNames200CasExceedsTheInputBuffer) {
    const TestChain chain("p256", "p256", "p256");
    Server server;
    serve(server, chain,
          {"-Verify", "2", "-CAfile", chain.file(slurp(chain.ca_file()) + many_authorities(200))});
    const Checked found = check(kOnC3, {"--server", server.address(), "--ca", chain.ca_file(),
                                        "--client-cert", chain.chain_file()});
    EXPECT_EQ(found.status, 1);
    EXPECT_THAT(found.said("buffer"),
                AllOf(HasSubstr("no: "), HasSubstr("201 CAs"), HasSubstr("-0x7100")));
}

TEST(CheckMutual, ResumptionIsClaimedOnlyWhereItWasSeen) {
    const TestChain chain("p256", "p256", "p256");
    const Command mutual{"-Verify", "2", "-CAfile", chain.ca_file()};
    Server forgetful;
    serve(forgetful, chain, mutual + Command{"-no_ticket", "-no_cache"});
    Server mindful;
    serve(mindful, chain, mutual);
    const auto times_of = [&](const Server& server, const Command& key) {
        const Checked found =
            check(kOnC3 + key, {"--server", server.address(), "--client-cert", chain.chain_file()});
        EXPECT_EQ(found.status, 0) << found.out;
        return found.chip().at("times");
    };
    const Command key{"--client-key", chain.key_file()};
    for (const auto& [times, why] : {std::pair(times_of(forgetful, {}), "--client-key"),
                                     std::pair(times_of(mindful, {}), "--client-key"),
                                     std::pair(times_of(forgetful, key), "did not resume")}) {
        EXPECT_EQ(times.at("resumed"), "unknown");
        EXPECT_THAT(times.dump(), HasSubstr(why));
    }
    const results::Json seen = times_of(mindful, key);
    EXPECT_LT(seen.at("resumed").at("ns"), seen.at("full").at("ns").get<double>() / 10);
}

TEST(CheckServer, WithOnlyTheRsaKeyExchangeIsLostToVersion6) {
    const TestChain chain("p256", "p256", "rsa2048");
    Server server;
    serve(server, chain, {"-tls1_2", "-cipher", "AES128-GCM-SHA256"});
    const Command question = kOnC3 + Command{"--server", server.address(), "--ca", chain.ca_file()};
    EXPECT_EQ(check(question).status, 0);
    const Checked later =
        check(question, {"--sdkconfig", chain.file("CONFIG_IDF_INIT_VERSION=\"6.0.1\"\n"
                                                   "CONFIG_MBEDTLS_KEY_EXCHANGE_RSA=y\n")});
    EXPECT_EQ(later.status, 1);
    EXPECT_THAT(later.said("negotiation"),
                AllOf(HasSubstr("the RSA key exchange"), HasSubstr("Mbed TLS 4"),
                      Not(HasSubstr("CONFIG_"))));
}

TEST(CheckServer, WithRsaAndOnlyTls12FailsOnlyWithMbedTls366) {
    const TestChain chain("p256", "p256", "rsa2048");
    Server server;
    serve(server, chain, {"-tls1_2"});
    const Command both =
        kOnC3 + Command{"--sdkconfig", chain.file("CONFIG_MBEDTLS_SSL_PROTO_TLS1_3=y")};
    const Command question = both + Command{"--server", server.address()};
    EXPECT_THAT(check(question).said("negotiation"),
                AllOf(HasSubstr("no: "), HasSubstr("-0x6600")));
    EXPECT_EQ(check(question, {"--tls-version", "1.2"}).status, 0);
    EXPECT_EQ(check(question, {"--idf", "5.5.3"}).status, 0);
    const Checked unserved = check(both, {"--chain", chain.chain_file()});
    EXPECT_EQ(unserved.status, 3);
    EXPECT_THAT(unserved.said("negotiation"), HasSubstr("RSA-PSS"));
    EXPECT_EQ(check(both, {"--chain", chain.chain_file(), "--tls-version", "1.3"}).status, 0);
}

TEST(CheckServer, ThatHangsUpMayNotSpeakTls) {
    Server server;
    server.start({"socat",
                  fmt::format("TCP-LISTEN:{},bind=127.0.0.1,reuseaddr,fork", server.port()),
                  "EXEC:true"});
    const Checked found = check(kOnC3, {"--server", server.address()});
    EXPECT_EQ(found.status, 1);
    EXPECT_THAT(found.said("negotiation"), HasSubstr("may not speak TLS"));
}

TEST(CheckServer, ThatSplitsItsChainOverrunsDynamicBuffers) {
    const TestChain chain("rsa2048", "rsa2048", "rsa2048");
    Server server;
    serve(server, chain, {"-max_send_frag", "512"});
    const Command question = kOnC3 + Command{"--server", server.address()};
    EXPECT_EQ(check(question).status, 0);
    EXPECT_THAT(check(question, {"--sdkconfig", chain.file("CONFIG_MBEDTLS_DYNAMIC_BUFFER=y")})
                    .said("buffer"),
                HasSubstr("no: The server splits a message"));
}

// OpenSSL's ticket holds the device's certificate, and in TLS 1.3 it follows the handshake.
TEST(CheckServer, WhoseTicketIsTooLongForTheBufferFails) {
    const TestChain chain("p256", "p256", "p256");
    const lab::Identity device =
        TestChain::make({kHost, lab::CertificateRequest::Use::client_and_server,
                         std::vector<std::string>(30, std::string(50, 'a') + ".example")},
                        "p256", &chain.root);
    Server server;
    serve(server, chain, {"-tls1_3", "-Verify", "2"});
    const Checked found = check(
        kOnC3,
        {"--server", server.address(), "--client-cert", chain.file(TestChain::pem(device)),
         "--client-key", chain.file(lab::to_pem(device.key.get())), "--sdkconfig",
         chain.file("CONFIG_MBEDTLS_SSL_PROTO_TLS1_3=y\nCONFIG_MBEDTLS_SSL_IN_CONTENT_LEN=1600")});
    EXPECT_EQ(found.status, 1) << found.out;
    EXPECT_THAT(found.said("buffer"), HasSubstr("no: "));
}

TEST(CheckServer, WhoseFirstEncryptedRecordIsLongOverrunsOlderDynamicBuffers) {
    const TestChain chain("p256", "p256", "p256");
    Server server;
    serve(server, chain, {"-record_padding", "1024"});
    const Command question =
        kOnC3 +
        Command{"--server", server.address(), "--sdkconfig",
                chain.file("CONFIG_MBEDTLS_DYNAMIC_BUFFER=y\nCONFIG_MBEDTLS_SSL_PROTO_TLS1_3=y")};
    EXPECT_THAT(check(question, {"--idf", "5.5.3"}).said("buffer"),
                HasSubstr("no: The server's first"));
    const Checked mended = check(question, {"--idf", "5.5.5"});
    EXPECT_EQ(mended.status, 0);
    EXPECT_GT(mended.heap("largest"), 16384);
}

}  // namespace
}  // namespace espbench::test
