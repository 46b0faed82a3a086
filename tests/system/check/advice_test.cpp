// The changes that `espbench check` advises, held against checking again once they are made.
#include "sdk/component.hpp"
#include "system/check/checked.hpp"

namespace espbench::test {
namespace {

// The curves then take a fraction of the instructions, and the tests of the time.
constexpr const char* kQuickCurves =
    "CONFIG_COMPILER_OPTIMIZATION_PERF=y\nCONFIG_MBEDTLS_ECP_FIXED_POINT_OPTIM=y\n";

// Null if there is none of that topic.
const results::Json* change_of(const Checked& checked, std::string_view topic,
                               std::size_t chip = 0) {
    for (const results::Json& change : checked.chip(chip).at("advice").at("changes")) {
        if (change.at("topic") == topic) return &change;
    }
    return nullptr;
}

double time_with(const Checked& checked, const char* changes) {
    return checked.chip().at("advice").at(changes).at("times").at("full").at("ns");
}

TEST(CheckAdvice, ItsFragmentGivesWhatItPromisesAndIsNotAdvisedAgain) {
    const TestChain chain("p256", "p256", "p256");
    const std::string fragment = chain.file("");
    const Command question = about(chain) + Command{"--chip", "esp32c6"};
    const Checked before = check_with_advice(question + Command{"--fragment", fragment});
    EXPECT_THAT(slurp(fragment), HasSubstr("\nCONFIG_MBEDTLS_TUNING_P256_VERIFY=y\n"));
    EXPECT_EQ(before.chip().at("advice").at("changes").front().at("topic"), "component");
    EXPECT_LT(time_with(before, "with_fragment"), before.time("full") / 2);

    const Checked after = check_with_advice(question + Command{"--sdkconfig", fragment});
    EXPECT_EQ(after.status, 0);
    EXPECT_NEAR(after.time("full") / time_with(before, "with_fragment"), 1, 0.05);
    for (const results::Json& change : after.chip().at("advice").at("changes"))
        EXPECT_EQ(change.at("lines").size(), 0U) << change;
}

TEST(CheckAdvice, NamesOnlyWhatTheVersionHas) {
    const TestChain chain("p256", "p256", "p256");
    // The component then leaves the key exchange to Mbed TLS, whose level so still matters.
    const std::string on_p256 = chain.file("CONFIG_MBEDTLS_ECP_DP_CURVE25519_ENABLED=n");
    const auto lines_for = [&](const char* version) {
        return check_with_advice(about(chain) + Command{"--chip", "esp32", "--idf", version,
                                                        "--sdkconfig", on_p256})
            .chip()
            .at("advice")
            .at("changes")
            .dump();
    };
    EXPECT_THAT(lines_for("6.0"), AllOf(HasSubstr("CONFIG_MBEDTLS_COMPILER_OPTIMIZATION_PERF=y"),
                                        HasSubstr("CONFIG_ESP_DEFAULT_CPU_FREQ_MHZ_240=y")));
    EXPECT_THAT(lines_for("4.4"), AllOf(HasSubstr("CONFIG_COMPILER_OPTIMIZATION_PERF=y"),
                                        HasSubstr("CONFIG_ESP32_DEFAULT_CPU_FREQ_240=y"),
                                        Not(HasSubstr("TLS1_3")), Not(HasSubstr("TUNING"))));
}

TEST(CheckAdvice, WithoutTheComponentAnEccUnitIsGivenTheKeyExchange) {
    const TestChain chain("p256", "p256", "p256");
    const Checked found =
        check_with_advice(about(chain) + Command{"--chip", "esp32c6", "--idf", "5.3"});
    EXPECT_THAT(found.chip().at("advice").at("changes").front().at("lines").dump(),
                HasSubstr("CONFIG_MBEDTLS_ECP_DP_CURVE25519_ENABLED=n"));
}

TEST(CheckAdvice, EachPartOfTheComponentSpeedsUpItsOwnWork) {
    const TestChain chain("p256", "p384", "rsa4096");
    std::string lines;
    double before = check(chain, {"--chip", "esp32"}).time("full");
    for (const std::string_view hook :
         {"SMALL_PRODUCTS", "P384_VERIFY", "P256_VERIFY", "X25519", "RSA_VERIFY"}) {
        lines += fmt::format("CONFIG_MBEDTLS_TUNING_{}=y\n", hook);
        const double after =
            check(chain, {"--chip", "esp32", "--sdkconfig", chain.file(lines)}).time("full");
        EXPECT_LT(after, 0.95 * before) << hook;
        before = after;
    }
}

// The stand-in's signature is false, and so is that of a root which is not given.
TEST(CheckAdvice, WithTheComponentAStandInCostsWhatTheServerDoes) {
    for (const char* curve : {"p256", "p384"}) {
        const TestChain chain(curve, curve, curve);
        Server server;
        serve(server, chain, {"-tls1_2", "-groups", "X25519:P-256:P-384"});
        const Command device{"--chip", "esp32c3", "--sdkconfig",
                             chain.file(fmt::to_string(fmt::join(sdk::component_lines(), "\n")))};
        const double real =
            check(device + Command{"--server", server.address()}).time("validation");
        const Checked stood_in = check(chain, device);
        EXPECT_NEAR(stood_in.time("validation") / real, 1, 0.1) << curve;
        EXPECT_LT(stood_in.time("longest_step"), 1.2 * stood_in.time("validation")) << curve;
    }
}

TEST(CheckAdvice, AsksTheServerBeforeItAdvisesAGroupOrResuming) {
    const TestChain chain("p256", "p256", "p256");
    Server server;
    serve(server, chain, {"-tls1_3", "-groups", "X25519"});
    const Checked found = check_with_advice(
        {"--server", server.address(), "--chip", "esp32c6", "--sdkconfig",
         chain.file("CONFIG_MBEDTLS_SSL_PROTO_TLS1_3=y\nCONFIG_COMPILER_OPTIMIZATION_PERF=y")});
    EXPECT_EQ(change_of(found, "group"), nullptr);
    EXPECT_EQ(change_of(found, "version"), nullptr);
    EXPECT_NE(change_of(found, "resumption"), nullptr);
}

TEST(CheckAdvice, KeepsToTheVersionThatResumesWithoutAKeyExchange) {
    const TestChain chain("p256", "p256", "p256");
    Server server;
    serve(server, chain, {});
    const auto with_tls13 = [&](const std::string& value) {
        return check_with_advice(
            {"--server", server.address(), "--chip", "esp32c3", "--round-trip", "300",
             "--sdkconfig",
             chain.file(kQuickCurves + ("CONFIG_MBEDTLS_SSL_PROTO_TLS1_3=" + value))});
    };
    EXPECT_THAT(with_tls13("n").chip().at("advice").at("kept").dump(), HasSubstr("TLS 1.2"));
    const Checked newer = with_tls13("y");
    EXPECT_NE(change_of(newer, "version"), nullptr);
    EXPECT_LT(newer.chip().at("advice").at("with_all").at("times").at("resumed").at("ns"),
              newer.time("resumed") / 4);
}

TEST(CheckAdvice, TrustsTheEcdsaRootThatRsa4096CrossSigned) {
    const TestChain chain("p256", "p256", "p256");
    const lab::Identity retired = TestChain::make({.common_name = "Retired"}, "rsa4096", nullptr);
    const Checked found = check_with_advice(
        {"--chain",
         chain.file(slurp(chain.chain_file()) + cross_signed(chain.root, "Root", retired)), "--ca",
         chain.file(TestChain::pem(retired)), "--chip", "esp32c3", "--sdkconfig",
         chain.file(kQuickCurves), "--client-cert",
         chain.file(TestChain::pem(TestChain::make_leaf("rsa2048", chain.root)))});
    EXPECT_THAT(found.said("accelerator"), AllOf(HasSubstr("Trust Root (ECDSA, P-256) itself"),
                                                 Not(HasSubstr("use an ECDSA chain"))));
    ASSERT_NE(change_of(found, "anchor"), nullptr);
    EXPECT_THAT(change_of(found, "anchor")->value("title", ""),
                HasSubstr("Trust the ECDSA root Root"));
    ASSERT_NE(change_of(found, "key"), nullptr);
    EXPECT_LT(time_with(found, "with_all"), 0.8 * found.time("full"));
}

TEST(CheckAdvice, PutsHeapFirstWhereItIsShort) {
    const TestChain chain("p256", "p256", "p256");
    const Checked found =
        check_with_advice(about(chain) + Command{"--chip", "esp32c6", "--heap", "28kB",
                                                 "--sdkconfig", chain.file(kQuickCurves)});
    EXPECT_EQ(found.status, 1);
    EXPECT_EQ(found.chip().at("advice").at("changes").front().at("topic"), "buffers");
    EXPECT_LT(found.chip().at("advice").at("with_fragment").at("heap").at("peak"), 24000);
}

}  // namespace
}  // namespace espbench::test
