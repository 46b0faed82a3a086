// `espbench check`: failures that users have had, each with its fix.
#include "core/lab_ports.hpp"
#include "support/rows.hpp"
#include "system/check/checked.hpp"

namespace espbench::test {
namespace {

using results::Json;
using testing::Gt;
using testing::Lt;

TEST(Check, WhatWasAskedAndCannotBeToldIsNoPass) {
    const TestChain chain("p256", "p256", "p256");
    const Command question{"--chain", chain.chain_file(), "--chip", "esp32c3"};
    const Checked no_ca = check(question, {"--trust", "pem"});
    EXPECT_EQ(no_ca.json.at("verdict"), "unknown");
    EXPECT_EQ(no_ca.status, 3);

    // Its watchdog restarts the chip, and there is no time to hold against it.
    EXPECT_EQ(check(question, {"--sdkconfig", chain.file("CONFIG_COMPILER_OPTIMIZATION_NONE=y\n"
                                                         "CONFIG_ESP_TASK_WDT_PANIC=y\n")})
                  .status,
              3);

    const Finished unasked = run(espbench(Command{"check", "--no-advice"} + question));
    EXPECT_EQ(unasked.status, 0);
    EXPECT_THAT(unasked.out.substr(0, 200), AllOf(HasSubstr("yes"), HasSubstr("trust (no --ca)")));
}

TEST(Check, AP384IntermediateNeedsItsCurve) {
    const TestChain chain("p256", "p384", "p256");
    const std::string option = "CONFIG_MBEDTLS_ECP_DP_SECP384R1_ENABLED";
    const Checked without = check(
        chain, {"--chip", "esp32", "--sdkconfig", chain.file("# " + option + " is not set\n")});
    EXPECT_EQ(without.status, 1);
    EXPECT_THAT(without.said("key"), AllOf(HasSubstr("no: Intermediate has a key of type P-384"),
                                           HasSubstr(option + "=y")));
    EXPECT_EQ(without.chip().at("mended"), true);
    EXPECT_EQ(without.chip().at("advice").at("fixes"), Json::array({option + "=y"}));

    const Checked fixed =
        check(chain, {"--chip", "esp32", "--sdkconfig", chain.file(option + "=y")});
    EXPECT_EQ(fixed.status, 0) << fixed.out;
    EXPECT_THAT(fixed.said("mbedtls"), HasSubstr("ok: Mbed TLS accepts"));
    EXPECT_LT(fixed.time("validation"), fixed.time("full"));
    EXPECT_NEAR(without.time("full") / fixed.time("full"), 1, 0.05);
    EXPECT_EQ(fixed.chip().at("times").at("resumed"), "unknown") << "no server was seen to resume";
}

TEST(Check, AnRsa4096RootExceedsTheUnitOfAC3) {
    const TestChain chain("rsa4096", "rsa2048", "rsa2048");
    const std::string option = "CONFIG_MBEDTLS_LARGE_KEY_SOFTWARE_MPI";
    const Checked strict =
        check(chain, {"--chip", "ESP32-C3,esp32s3", "--sdkconfig", chain.file(option + "=n")});
    EXPECT_EQ(strict.status, 1);
    EXPECT_THAT(strict.said("accelerator"),
                AllOf(HasSubstr("no: Root has an RSA-4096 key"), HasSubstr(option + "=y")));
    EXPECT_EQ(strict.chip(1).at("verdict"), "yes");

    const Checked fixed = check(chain, {"--chip", "esp32c3,esp32s3"});
    EXPECT_EQ(fixed.status, 0) << fixed.out;
    EXPECT_THAT(fixed.said("accelerator"), HasSubstr("runs in software"));
    EXPECT_GT(fixed.time("validation"), 2 * fixed.time("validation", 1));
    // The C3's software takes heap that the S3's unit does not.
    EXPECT_GT(fixed.heap("peak"), fixed.heap("peak", 1) + 1000);
}

TEST(Check, AHeapOf40KbIsTooSmallForAnRsaChainWithAClientCertificate) {
    const TestChain chain("rsa2048", "rsa2048", "rsa2048");
    const Command device{"--chip", "esp32", "--client-cert", chain.chain_file()};
    const auto with_heap = [&](const char* free, const char* block) {
        Command arguments{"--heap", free, "--largest-block", block};
        arguments.insert(arguments.end(), device.begin(), device.end());
        return check(chain, arguments);
    };
    const Checked small = with_heap("40kB", "16KiB");
    EXPECT_EQ(small.status, 1);
    EXPECT_THAT(small.said("heap"), AllOf(HasSubstr("no: "), HasSubstr("40.0 kB is free")));
    // The input buffer is a record and its overhead.
    EXPECT_THAT(small.heap("largest"), AllOf(Gt(16384), Lt(17408)));
    EXPECT_THAT(small.said("block"), HasSubstr("no: "));
    EXPECT_EQ(with_heap("96kB", "20kB").status, 0);

    // The figure is the chain's own.
    EXPECT_LT(check(TestChain("p256", "p256", "p256"), {"--chip", "esp32"}).heap("peak"),
              small.heap("peak") - 4000);
}

TEST(Check, AnRsa4096ClientKeyInSoftwareOutlastsTheWatchdogAt80Mhz) {
    const TestChain server("p256", "p256", "p256");
    const auto with_key = [&](const std::string& type, const char* restarts) {
        return check(
            server, {"--chip", "esp32", "--cpu-mhz", "80", "--accelerators", "off", "--client-cert",
                     TestChain("p256", "p256", type).chain_file(), "--sdkconfig",
                     server.file(std::string("CONFIG_ESP_TASK_WDT_PANIC=") + restarts)});
    };
    const Checked slow = with_key("rsa4096", "y");
    EXPECT_EQ(slow.status, 1);
    EXPECT_THAT(slow.said("watchdog"),
                AllOf(HasSubstr("no: The longest step, client_certificate_verify"),
                      HasSubstr("give the device a P-256 key")));
    const Checked only_printed = with_key("rsa4096", "n");
    EXPECT_EQ(only_printed.status, 0);
    EXPECT_THAT(only_printed.said("watchdog"), HasSubstr("warning: The longest step"));
    EXPECT_THAT(with_key("p256", "y").said("watchdog"), Not(HasSubstr("no: ")));
}

TEST(Check, AServerWithOnlyTls13NeedsItCompiledIn) {
    const TestChain chain("p256", "p256", "p256");
    Server nginx;
    start_nginx(nginx, chain.chain_file(), chain.key_file(), "ssl_protocols TLSv1.3;");
    const Command question{"--server", nginx.address(), "--ca", chain.ca_file(), "--chip", "esp32"};
    const Checked stock = check(question);
    EXPECT_EQ(stock.status, 1);
    EXPECT_THAT(stock.said("negotiation"), HasSubstr("CONFIG_MBEDTLS_SSL_PROTO_TLS1_3=y"));

    EXPECT_EQ(check(question, {"--idf", "4.4"}).status, 1) << "it has none";

    const Checked fixed =
        check(question, {"--sdkconfig", chain.file("CONFIG_MBEDTLS_SSL_PROTO_TLS1_3=y\r\n")});
    EXPECT_EQ(fixed.status, 0) << fixed.out;
    EXPECT_THAT(fixed.json.value("handshake", ""), HasSubstr("TLS 1.3"));
    EXPECT_LT(fixed.time("resumed"), fixed.time("full"));
}

TEST(Check, AShortDownloadDoesNotHideAShortBuffer) {
    const TestChain chain("p256", "p256", "p256");
    const Checked found = check(chain, {"--chip", "esp32", "--download", "4kB", "--sdkconfig",
                                        chain.file("CONFIG_MBEDTLS_SSL_IN_CONTENT_LEN=4096")});
    EXPECT_THAT(found.said("buffer"), HasSubstr("records of 16,384 B"));
}

TEST(Check, AServerMustSendItsChainWholeAndInOrder) {
    TestChain chain("p256", "p256", "p256");
    const auto serve = [&](const std::string& sent) {
        Server nginx;
        start_nginx(nginx, chain.file(sent), chain.key_file(), "");
        return check({"--server", nginx.address(), "--ca", chain.ca_file(), "--chip", "esp32"});
    };
    const Checked partial = serve(TestChain::pem(chain.leaf));
    EXPECT_EQ(partial.status, 1);
    EXPECT_THAT(partial.said("trust"), HasSubstr("no: The chain is not whole"));

    const lab::Identity lower =
        TestChain::make({.common_name = "Lower"}, "p256", &chain.intermediate);
    chain.leaf = TestChain::make_leaf("p256", lower);
    const std::string leaf = TestChain::pem(chain.leaf);
    const std::string upper = TestChain::pem(chain.intermediate);
    EXPECT_THAT(serve(leaf + upper + TestChain::pem(lower)).said("order"),
                HasSubstr("no: The server sends Intermediate before"));
    EXPECT_EQ(serve(leaf + TestChain::pem(lower) + upper).status, 0);
}

TEST(Check, AServerThatInsistsOnAClientCertificateNeedsOne) {
    const TestChain chain("p256", "p256", "p256");
    const std::string sdkconfig = chain.file("CONFIG_MBEDTLS_SSL_PROTO_TLS1_3=y");
    for (const char* version : {"-tls1_2", "-tls1_3"}) {
        Server server;
        server.start({"openssl", "s_server", "-accept", server.address(), "-www", version,
                      "-Verify", "2", "-cert", chain.chain_file(), "-key", chain.key_file()});
        EXPECT_THAT(
            check({"--server", server.address(), "--chip", "esp32", "--sdkconfig", sdkconfig})
                .said("client"),
            HasSubstr("no: The server insists"))
            << version;
    }
}

TEST(Check, AsksOnlyForTheCurveThatAServersKeyNeeds) {
    const TestChain chain("p256", "p256", "p384");
    Server nginx;
    start_nginx(nginx, chain.chain_file(), chain.key_file(), "ssl_protocols TLSv1.2 TLSv1.3;");
    const Checked without = check({"--server", nginx.address(), "--chip", "esp32", "--sdkconfig",
                                   chain.file("CONFIG_MBEDTLS_ECP_DP_SECP384R1_ENABLED=n")});
    EXPECT_THAT(without.said("negotiation"), AllOf(HasSubstr("P-384"), Not(HasSubstr("TLS 1.3"))));
}

TEST(Check, SeesWhatElseABuildCannotDo) {
    TestChain chain("p256", "p256", "p256");
    using enum lab::CertificateRequest::Use;
    chain.leaf = TestChain::make({"any", server, {"*.local"}}, "p256", &chain.intermediate);
    const std::string stray =
        TestChain::pem(TestChain::make({.common_name = "Stray"}, "p384", nullptr));
    const Checked found =
        check({"--chain", chain.file(slurp(chain.chain_file()) + stray), "--name", "Pi.local",
               "--ca", chain.file(slurp(chain.ca_file()) + stray), "--chip", "esp32", "--sdkconfig",
               chain.file(
                   "CONFIG_MBEDTLS_ECP_DP_SECP384R1_ENABLED=n\nCONFIG_MBEDTLS_TLS_SERVER_ONLY=y")});
    EXPECT_THAT(found.said("key"), HasSubstr("no: Stray has a key of type P-384"));
    EXPECT_THAT(found.said("negotiation"), HasSubstr("no: No TLS client"));
    EXPECT_THAT(found.said("name"), HasSubstr("ok: "));
}

TEST(Check, NamesAWrongCaDateNameAndBuffer) {
    const TestChain chain("p256", "p256", "p256", std::chrono::days(-1));
    const Checked wrong = check(
        {"--chain", chain.chain_file(), "--name", "other.test", "--ca",
         TestChain("p256", "p256", "p256").ca_file(), "--chip", "esp32", "--sdkconfig",
         chain.file("CONFIG_MBEDTLS_SSL_IN_CONTENT_LEN=512\nCONFIG_MBEDTLS_HAVE_TIME_DATE=y")});
    EXPECT_EQ(wrong.status, 1);
    EXPECT_THAT(wrong.said("trust"), HasSubstr("no: "));
    EXPECT_THAT(wrong.said("dates"), HasSubstr("no: server.test expired"));
    EXPECT_THAT(wrong.said("name"), HasSubstr("not for other.test, but for server.test"));
    EXPECT_THAT(wrong.said("buffer"), HasSubstr("CONFIG_MBEDTLS_SSL_IN_CONTENT_LEN=16384"));
}

TEST(Check, DatesThatTheBuildDoesNotCheckOnlyWarn) {
    const Checked expired =
        check(TestChain("p256", "p256", "p256", std::chrono::days(-1)), {"--chip", "esp32"});
    EXPECT_EQ(expired.status, 0);
    EXPECT_THAT(expired.said("dates"), HasSubstr("warning: server.test expired"));
}

TEST(Check, OffersTheProtocolThatItIsGiven) {
    const TestChain chain("p256", "p256", "p256");
    Server server;
    serve(server, chain, {"-alpn", "mqtt"});
    const Command question{"--server", server.address(), "--chip", "esp32", "--alpn"};
    EXPECT_THAT(check(question, {"h2,mqtt"}).said("alpn"), HasSubstr("ok: "));
    const Checked other = check(question, {"h2"});
    EXPECT_EQ(other.status, 1);
    EXPECT_THAT(other.said("alpn"), HasSubstr("no: The server refuses the protocol h2"));
}

TEST(Check, AServerThatDoesNotTrustTheDeviceIsHeardWithoutItsKey) {
    const TestChain chain("p256", "p256", "p256");
    const std::string stranger = TestChain::pem(
        TestChain::make_leaf("p256", TestChain::make({.common_name = "Other"}, "p256", nullptr)));
    for (const char* version : {"-tls1_2", "-tls1_3"}) {
        Server server;
        serve(server, chain,
              {version, "-Verify", "2", "-verify_return_error", "-CAfile", chain.ca_file()});
        const Command question{"--server",     server.address(),
                               "--chip",       "esp32",
                               "--sdkconfig",  chain.file("CONFIG_MBEDTLS_SSL_PROTO_TLS1_3=y"),
                               "--client-cert"};
        EXPECT_EQ(check(question, {chain.chain_file()}).status, 0) << version;
        EXPECT_THAT(check(question, {chain.file(stranger)}).said("client"),
                    AllOf(HasSubstr("no: The server answers 'unknown CA'"),
                          HasSubstr("Other, which issued the device's certificate, is not among")));
    }
}

TEST(Check, TheDevicesOwnCertificateMustComeFirst) {
    const TestChain chain("p256", "p256", "p256");
    const Checked found =
        check(chain, {"--chip", "esp32", "--client-cert",
                      chain.file(TestChain::pem(chain.intermediate) + TestChain::pem(chain.leaf))});
    EXPECT_EQ(found.status, 1);
    EXPECT_THAT(found.said("client"), HasSubstr("no: The first certificate"));
}

TEST(Check, AKeyFitsOnlyTheUnitsThatAChipHas) {
    const TestChain chain("p256", "p256", "p256");
    const std::string rsa = TestChain::pem(TestChain::make_leaf("rsa2048", chain.root));
    const Checked ds = check(
        chain, {"--chip", "esp32c3,esp32", "--client-cert", chain.file(rsa), "--key-in", "ds"});
    EXPECT_EQ(ds.chip().at("verdict"), "yes");
    EXPECT_EQ(ds.chip().at("times").at("longest_step").contains("name"), true);
    EXPECT_THAT(ds.said("unit", 1), HasSubstr("no: The esp32 has no Digital Signature unit"));

    const Command with_p256{"--chip", "esp32h2", "--client-cert", chain.chain_file()};
    EXPECT_THAT(check(chain, with_p256 + Command{"--key-in", "ds"}).said("unit"),
                HasSubstr("no: The Digital Signature unit takes RSA keys"));
    EXPECT_THAT(check(chain, with_p256 + Command{"--key-in", "ecdsa"}).said("unit"),
                HasSubstr("CONFIG_MBEDTLS_HARDWARE_ECDSA_SIGN=y"));
}

TEST(Check, GivesNoYesThatTurnsOnAnOlderMbedTls) {
    const TestChain chain("p256", "p256", "p256");
    const Command by_address{"--chain",   chain.chain_file(), "--name",
                             "127.0.0.1", "--chip",           "esp32"};
    EXPECT_EQ(check(by_address).status, 0);
    EXPECT_THAT(check(by_address, {"--idf", "4.4"}).said("name"), HasSubstr("no: "));

    const Command with_tls13{"--chip", "esp32", "--sdkconfig",
                             chain.file("CONFIG_MBEDTLS_SSL_PROTO_TLS1_3=y")};
    EXPECT_EQ(check(chain, with_tls13 + Command{"--idf", "5.2.1"}).status, 3);
    EXPECT_THAT(check(chain, with_tls13 + Command{"--idf", "4.4"}).json.value("handshake", ""),
                HasSubstr("TLS 1.2"));
}

// The ESP32's cache is so sensitive to an image's layout that two can be a factor of two apart.
TEST(Check, PricesAVerificationAsEstimateDoes) {
    const TestChain chain("p256", "p256", "p256");
    for (const char* level : {"DEBUG", "SIZE", "PERF"}) {
        for (const char* tables : {"n", "y"}) {
            const Command project{"--chip",
                                  "esp32",
                                  "--accelerators",
                                  "off",
                                  "--sdkconfig",
                                  chain.file(fmt::format("CONFIG_COMPILER_OPTIMIZATION_{}=y\n"
                                                         "CONFIG_MBEDTLS_ECP_FIXED_POINT_OPTIM={}",
                                                         level, tables))};
            const std::string file = chain.file("");
            run(espbench(Command{"estimate", "--only", "crypto.ecdsa.p256.verify", "-o", file} +
                         project));
            const double each = results::load(file).rows.at(0).median.value();
            EXPECT_NEAR(check(chain, project).time("validation") / (2 * each), 1, 0.15)
                << level << tables;
        }
    }
}

TEST(Check, Version6ParsesNoRsaKeyOfAnOddLength) {
    const TestChain chain("p256", "rsa2052", "p256");
    EXPECT_EQ(check(chain, {"--chip", "esp32"}).status, 0);
    EXPECT_THAT(check(chain, {"--chip", "esp32", "--idf", "6.0"}).said("key"),
                HasSubstr("no: Intermediate has a key of type RSA-2052"));
}

TEST(Check, MbedTlsHasTheLastWordOnAChain) {
    const TestChain chain("p256", "p256", "p256");
    add_extension(chain.intermediate, chain.root, NID_name_constraints,
                  "critical,permitted;DNS:test");
    const Checked refused = check(chain, {"--chip", "esp32"});
    EXPECT_EQ(refused.status, 1);
    EXPECT_THAT(refused.said("mbedtls"), HasSubstr("no: Mbed TLS refuses the chain"));
    EXPECT_EQ(check({"--chain", chain.chain_file(), "--chip", "esp32"}).status, 1) << "with no CA";
}

}  // namespace
}  // namespace espbench::test
