// `espbench check`: the files and options that it is given, and what it shows of them.
#include "core/lab_ports.hpp"
#include "lab/lab.hpp"
#include "support/rows.hpp"
#include "system/check/checked.hpp"

namespace espbench::test {
namespace {

using results::Json;

TEST(Check, ReadsAChainHoweverItWasSaved) {
    const TestChain chain("p256", "p384", "p256");
    const std::string leaf = TestChain::pem(chain.leaf);
    const std::string intermediate = TestChain::pem(chain.intermediate);
    std::string from_windows = "\xEF\xBB\xBF";
    for (const char letter : leaf + intermediate)
        from_windows += letter == '\n' ? "\r\n" : std::string(1, letter);
    const auto as_pkcs7 = [&](const char* form) {
        return run({"openssl", "crl2pkcs7", "-nocrl", "-certfile", chain.chain_file(), "-outform",
                    form})
            .out;
    };
    const std::string sdkconfig = chain.file("CONFIG_COMPILER_OPTIMIZATION_PERF=y");
    for (const std::string& text :
         {from_windows, TestChain::pem(chain.root) + leaf + intermediate,
          "CONNECTED(00000003)\n 0 s:CN = a\n" + intermediate + " 1 s:CN = b\n" + leaf + "---\n",
          lab::to_der(chain.intermediate.chain) + lab::to_der(chain.leaf.chain), as_pkcs7("PEM"),
          as_pkcs7("DER")}) {
        const Checked read = check({"--chain", chain.file(text), "--ca", chain.ca_file(), "--chip",
                                    "esp32", "--sdkconfig", sdkconfig});
        EXPECT_EQ(read.json.at("chain"),
                  Json({"server.test (P-256)", "Intermediate (P-384)", "Root (P-256)"}));
    }
}

TEST(Check, RefusesBadInputAndNeverPrintsAKey) {
    const TestChain chain("p256", "p256", "p256");
    const std::string key = slurp(chain.key_file());
    const std::string good = chain.chain_file();
    for (const auto& [arguments, message] : std::vector<std::pair<Command, std::string>>{
             {{"--chain", chain.key_file(), "--chip", "esp32"}, "private key"},
             {{"--chain", chain.file(lab::to_der(chain.leaf.key.get())), "--chip", "esp32"},
              "private key"},
             {{"--chain", good, "--chip", "esp8266"}, "esp32c3"},
             {{"--chain", good}, "--chip"},
             {{"--chain", good, "--chip", "esp32", "--sdkconfig", chain.file("CONFIG_COLOUR=y")},
              "no option"},
             {{"--chain", good, "--chip", "esp32", "--client-cert", chain.ca_file(), "--client-key",
               chain.key_file()},
              "does not belong"},
             {{"--chain", good, "--chip", "esp32c3", "--cpu-mhz", "240"}, "80, 160"},
             {{"--server", "127.0.0.1:" + std::to_string(free_port()), "--chip", "esp32"},
              "cannot reach"},
         }) {
        Command command = arguments;
        command.insert(command.begin(), "check");
        const Finished refused = run(espbench(command));
        EXPECT_EQ(refused.status, 2);
        EXPECT_THAT(refused.out + refused.err,
                    AllOf(HasSubstr(message), Not(HasSubstr(key.substr(40, 20)))));
    }
}

TEST(Check, AddsUpABoardsOwnTimesAndItsCharge) {
    results::ResultFile board;
    board.run.target = "esp32s3";
    board.run.evidence = Evidence::silicon;
    board.run.cpu_mhz = 240;
    board.run.optimization = "-O2";
    for (const auto& [id, ms] : results::Named<double>{{"crypto.ecdsa.p256.verify", 300},
                                                       {"crypto.ecdh.x25519.keygen", 40},
                                                       {"crypto.ecdh.x25519.agree", 60}}) {
        results::Row& row = board.rows.emplace_back();
        row.id = id;
        row.provider = "mbedtls";
        row.unit = Unit::ns;
        row.median = ms * 1e6;
    }
    const TestChain chain("p256", "p256", "p256");
    const std::string file = chain.file("");
    results::save(board, file);
    const Checked own =
        check(chain, {"--results", file, "--interval", "100", "--active-ma", "100", "--idle-ma",
                      "10", "--sleep-ma", "0", "--association", "2", "--round-trip", "250"});
    EXPECT_EQ(own.chip().at("times").at("evidence"), "silicon");
    EXPECT_EQ(own.chip().at("optimization"), "-O2");
    EXPECT_EQ(own.time("validation"), 600e6);
    EXPECT_EQ(own.time("full"), 1000e6);
    EXPECT_EQ(own.chip().at("times").at("resumed"), "unknown");
    // Awake for 2 s to join, 1 s to compute, and four round trips: 4 s in 100, at 100 mA.
    const Json& charge = own.chip().at("charge");
    EXPECT_EQ(charge.at("new_mah_per_day"), 96);
    EXPECT_EQ(charge.at("kept_mah_per_day"), 245.4);
    EXPECT_EQ(charge.at("sleeping_wins_from_s"), 37.75);
}

TEST(Check, ShowsTheLabsServerAsATable) {
    const lab::Lab lab(shared_pki(), "127.0.0.1", std::nullopt);
    const Finished shown = run(espbench(
        {"check", "--no-advice", "--server",
         fmt::format("127.0.0.1:{}", lab_port(lab.block(), LabService::echo_rsa2048)), "--ca",
         shared_pki().certificate_file("rsa2048", "root"), "--chip", "esp32,esp32c6"}));
    EXPECT_EQ(shown.status, 0) << shown.out << shown.err;
    EXPECT_THAT(shown.out, AllOf(HasSubstr("estimated, with its range"), HasSubstr("emulated rv32"),
                                 HasSubstr("yes on the esp32; yes on the esp32c6")));
}

}  // namespace
}  // namespace espbench::test
