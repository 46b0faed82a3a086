// The verdict against a real handshake: a client of tests/reference, and OpenSSL's server. Chains,
// settings and servers come from a seed. ESPBENCH_SEEDS=N tries that many for each build.
#include <filesystem>
#include <random>

#include "core/frame.hpp"
#include "support/os.hpp"
#include "system/check/checked.hpp"

namespace espbench::test {
namespace {

class Setting {
public:
    explicit Setting(unsigned seed) : random_(seed) {
        make_chain();
        make_trust();
        make_client();
        make_server();
    }

    // Whether the reference connects, and whether `check` says so.
    std::pair<Finished, Checked> outcomes(const std::string& build, const Command& project) {
        Server server;
        serve(server, chain_, chain_.leaf, issuers_, options_);
        const std::string ca = chain_.file(trusted_);
        const Finished real = run({built("reference-" + build), std::to_string(server.port()),
                                   name_, trust_, ca, protocol_, own_chain_, own_key_});
        Command arguments{"--chip", "esp32s3", "--name", name_, "--trust", trust_, "--ca", ca};
        const bool chain_tells_all = is_plain_server_ && own_chain_.empty() && protocol_.empty();
        arguments = arguments +
                    (chain_tells_all && one_in(2)
                         ? Command{"--chain", chain_.file(TestChain::pem(chain_.leaf) + issuers_)}
                         : Command{"--server", server.address()});
        if (!protocol_.empty()) arguments = arguments + Command{"--alpn", protocol_};
        if (!own_chain_.empty()) arguments = arguments + Command{"--client-cert", own_chain_};
        if (!own_chain_.empty() && one_in(2))
            arguments = arguments + Command{"--client-key", own_key_};
        story += fmt::format("\n{}\n{}", fmt::join(options_, " "), fmt::join(arguments, " "));
        return {real, check(arguments, project)};
    }

    std::string story;

private:
    bool one_in(unsigned count) { return random_() % count == 0; }
    bool happens(unsigned once_in, const char* what) {
        const bool does = !is_tidy_ && one_in(once_in);
        if (does) story += fmt::format("{}; ", what);
        return does;
    }
    std::string any_of(std::initializer_list<const char*> choices) {
        return choices.begin()[random_() % choices.size()];
    }
    std::string any_key() {
        if (is_tidy_) return any_of({"p256", "p256", "rsa2048"});
        return one_in(12) ? any_of({"rsa1024", "brainpoolP256r1", "p521"})
                          : any_of({"p256", "p256", "p256", "p384", "rsa2048"});
    }

    void make_chain() {
        using std::chrono::days;
        chain_.root = TestChain::make({.common_name = "Root"}, any_key(), nullptr);
        chain_.intermediate =
            TestChain::make({.common_name = "Intermediate",
                             .lifetime = days(happens(20, "an old issuer") ? -1 : 99)},
                            any_key(), &chain_.root);
        chain_.leaf =
            TestChain::make_leaf(any_of({"p256", "p256", "p384", "rsa2048", "rsa2048"}),
                                 chain_.intermediate, days(happens(10, "expired") ? -1 : 99));
        if (happens(25, "for clients"))
            add_extension(chain_.leaf, chain_.intermediate, NID_ext_key_usage, "clientAuth");
        if (happens(25, "constrained"))
            add_extension(chain_.intermediate, chain_.root, NID_name_constraints,
                          "critical,permitted;DNS:test");
        if (happens(25, "no CA"))
            add_extension(chain_.intermediate, chain_.root, NID_basic_constraints, "CA:FALSE");
        for (const auto& [subject, issuer] : {std::pair(&chain_.leaf, &chain_.intermediate),
                                              std::pair(&chain_.intermediate, &chain_.root)}) {
            const std::string hash =
                !is_tidy_ && one_in(4) ? any_of({"SHA384", "SHA512", "SHA1"}) : "SHA256";
            X509_sign(subject->chain.front().get(), issuer->key.get(),
                      EVP_get_digestbyname(hash.c_str()));
        }
        issuers_ = TestChain::pem(chain_.intermediate);
        if (happens(5, "cross-signed")) {
            issuers_ += cross_signed(chain_.root, "Root", retired_);
        } else if (happens(6, "sends its root")) {
            issuers_ += TestChain::pem(chain_.root);
        } else if (happens(15, "sends the leaf alone")) {
            issuers_.clear();
        } else if (happens(12, "sends a stray, or its root, too early")) {
            issuers_ = TestChain::pem(one_in(2) ? retired_ : chain_.root) + issuers_;
            is_plain_server_ = false;
        }
    }

    void make_trust() {
        trust_ = any_of({"pem", "bundle"});
        trusted_ = TestChain::pem(happens(15, "trusts the intermediate") ? chain_.intermediate
                                  : happens(15, "trusts another")        ? retired_
                                                                         : chain_.root);
        if (happens(4, "trusts the retired root too")) trusted_ += TestChain::pem(retired_);
        name_ = happens(15, "another name") ? "other.test"
                                            : any_of({kHost, "SERVER.test", "127.0.0.1"});
        if (one_in(5)) protocol_ = any_of({"mqtt", "h2"});
    }

    void make_client() {
        if (!one_in(3)) return;
        const lab::Identity& issuer = happens(5, "a stranger's device") ? retired_ : devices_;
        const lab::Identity device =
            happens(8, "Ed25519 signed the device")
                ? signed_with_ed25519(issuer)
                : TestChain::make_leaf(any_of({"p256", "p256", "p384", "rsa2048"}), issuer,
                                       std::chrono::days(happens(8, "an old device") ? -1 : 99));
        own_chain_ =
            chain_.file(TestChain::pem(device) + (one_in(3) ? TestChain::pem(issuer) : ""));
        own_key_ = chain_.file(lab::to_pem(device.key.get()));
    }

    void make_server() {
        const auto sometimes = [&](unsigned once_in, const Command& more) {
            if (!one_in(once_in)) return;
            options_ = options_ + more;
            is_plain_server_ = false;
        };
        std::string suites = "DEFAULT";
        if (one_in(6)) {
            suites = any_of({"kRSA", "CHACHA20", "ECDHE+AESGCM+AES256", "ECDHE+SHA1", "AESCCM"});
            sometimes(1, {"-tls1_2"});
        } else {
            sometimes(3, {any_of({"-tls1_2", "-tls1_2", "-tls1_3"})});
        }
        options_ = options_ + Command{"-cipher", suites + ":!kDHE:!aNULL:@SECLEVEL=0"};
        sometimes(6, {"-groups", any_of({"X25519", "P-256", "P-384", "P-521:P-256"})});
        sometimes(8, {"-max_send_frag", "512"});
        sometimes(5, {"-alpn", "mqtt"});
        sometimes(6, {"-no_ticket"});
        const std::string authorities =
            TestChain::pem(devices_) + many_authorities(one_in(4) ? (one_in(2) ? 200 : 30) : 0);
        sometimes(own_chain_.empty() ? 10 : 1,
                  {any_of({"-Verify", "-Verify", "-verify"}), "2", "-verify_return_error",
                   "-no-CApath", "-no-CAstore", "-CAfile", chain_.file(authorities)});
    }

    std::mt19937 random_;
    bool is_tidy_ = one_in(2);  // Half of the chains have no fault, so that enough connect.
    TestChain chain_{"p256", "p256", "p256"};
    lab::Identity retired_ = TestChain::make({.common_name = "Retired"}, "p256", nullptr);
    lab::Identity devices_ = TestChain::make({.common_name = "Devices"}, "p256", nullptr);
    std::string issuers_, trusted_, trust_, name_, protocol_, own_chain_, own_key_;
    Command options_;
    bool is_plain_server_ = true;
};

class CheckAgainst : public testing::TestWithParam<std::string> {};

TEST_P(CheckAgainst, ARealHandshake) {
    const std::string& build = GetParam();
    if (!std::filesystem::exists(built("reference-" + build)))
        GTEST_SKIP() << "it is not installed";
    const std::string fragment = in_project("tests/reference/sdkconfig." + build);
    const TemporaryFolder folder;
    // conda-forge's Mbed TLS 4 has about what the firmware's defaults give ESP-IDF 6.
    write_file(folder / "sdkconfig",
               slurp(in_project("firmware/sdkconfig.defaults")) +
                   (std::filesystem::exists(fragment) ? slurp(fragment) : "") +
                   "CONFIG_MBEDTLS_KEY_EXCHANGE_DHE_RSA=n\nCONFIG_COMPILER_OPTIMIZATION_PERF=y\n");
    const Command project{"--sdkconfig", folder / "sdkconfig", "--idf",
                          build == "mbedtls4" ? "6.0.2" : "5.5.5"};
    const unsigned count = parse_number<unsigned>(os::environment("ESPBENCH_SEEDS")).value_or(10);
    unsigned connected = 0;
    for (unsigned seed = 0; seed < count; ++seed) {
        Setting setting(crc32(build) + seed);
        const auto [real, checked] = setting.outcomes(build, project);
        ASSERT_LE(real.status, 1) << real.err;
        // Whether ESP-IDF's own Mbed TLS 4.1 has this fault of the reference's is not known.
        if (build == "mbedtls4" &&
            checked.said("negotiation").find("may offer it RSA-PSS") != std::string::npos) {
            EXPECT_EQ(real.status, 1);
            EXPECT_NE(checked.status, 0);
            continue;
        }
        // A chain does not show which versions its server has.
        if (checked.status == 3 && real.status == 0 &&
            checked.said("negotiation").starts_with("unknown: If the server has only TLS 1.2"))
            continue;
        EXPECT_EQ(checked.status, real.status)
            << "seed " << seed << ": " << setting.story << "\nreally: " << real.out
            << checked.chip().at("reasons").front();
        connected += real.status == 0 ? 1 : 0;
    }
    std::printf("%u of %u connected\n", connected, count);
    EXPECT_THAT(connected, AllOf(testing::Gt(0U), testing::Lt(count)));
}

INSTANTIATE_TEST_SUITE_P(CheckAgainstEachBuild, CheckAgainst,
                         testing::Values("usual", "narrow", "stock", "mbedtls4"),
                         [](const auto& named) { return named.param; });

}  // namespace
}  // namespace espbench::test
