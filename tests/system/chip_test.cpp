// `espbench run --chip`.
#include <filesystem>

#include "support/files.hpp"
#include "support/rows.hpp"
#include "support/schema.hpp"

namespace espbench::test {
namespace {

Measured on_chip(const std::string& chip, const Command& arguments) {
    return measure_fully(Command{"--chip", chip} + arguments);
}

double sum_of(const results::Named<double>& figures) {
    double sum = 0;
    for (const auto& [name, value] : figures) sum += value;
    return sum;
}

TEST(Chip, AHandshakeHasItsTimeRangePartsAndMemory) {
    const std::string id = "tls.handshake.tls12.rsa2048.full";
    const Measured measured = on_chip("ESP32-C3", {id, "--details"});
    ASSERT_EQ(measured.status, 0) << measured.err;
    EXPECT_EQ(measured.file.run.evidence, Evidence::estimated);
    EXPECT_EQ(measured.file.run.target, "esp32c3");
    const results::Row& row = measured.row(id);
    const double time = row.median.value_or(0);
    EXPECT_THAT(row.range.value_or(std::array{0.0, 0.0}),
                ElementsAre(testing::Lt(time), testing::Gt(time)));
    EXPECT_GT(figure(row.phases, "waiting"), 0);
    EXPECT_NEAR((figure(row.counters, "computing") + figure(row.phases, "waiting")) / time, 1,
                0.01);
    EXPECT_NEAR(sum_of(row.phases) / time, 1, 0.01);
    EXPECT_NEAR(sum_of(row.costs) / time, 1, 0.01);
    EXPECT_THAT(measured.out, AllOf(HasSubstr("mbedtls_mpi_core_mla"), HasSubstr("[MPI unit]")));
    // The firmware takes 38,573 bytes on the emulated C3.
    EXPECT_NEAR(static_cast<double>(row.heap_peak.value_or(0)) / 38'573, 1, 0.1);
}

TEST(Chip, SeveralChipsGetAFileEachFromOneRun) {
    const TemporaryFolder folder;
    const Finished finished =
        run(espbench({"run", "crypto.hash.sha512/1024", "snmp.udp.noauth", "--chip",
                      "esp32,esp32c3,ESP32", "-o", folder / "chips"}));
    ASSERT_EQ(finished.status, 0) << finished.err;
    EXPECT_THAT(finished.err, HasSubstr("2 of 2 chips"));
    EXPECT_EQ(schema_errors({folder / "chips/esp32.json", folder / "chips/esp32c3.json"}), "");
    const results::ResultFile esp32 = results::load(folder / "chips/esp32.json");
    const results::ResultFile c3 = results::load(folder / "chips/esp32c3.json");
    // Only the ESP32 has a unit for SHA-512.
    EXPECT_GT(figure(esp32.rows.at(0).costs, "accelerators"), 0);
    EXPECT_EQ(figure(c3.rows.at(0).costs, "accelerators"), 0);
    EXPECT_THAT(esp32.run.notes, testing::Contains(HasSubstr("Xtensa")));
    EXPECT_THAT(c3.run.notes, Not(testing::Contains(HasSubstr("Xtensa"))));
    // Four requests under way share each round trip.
    EXPECT_LT(figure(c3.rows.at(2).phases, "waiting"), figure(c3.rows.at(1).phases, "waiting") / 2);
}

// A hook that is not taken would give right answers slowly.
TEST(Chip, TheTunedProfileTakesEachHookAndLeavesAUnitWhatItDoesFaster) {
    const auto costliest = [](const Measured& measured, const std::string& id) {
        return measured.row(id).functions.at(0).name;
    };
    const Command cases{"--profile",
                        "tuned",
                        "crypto.ecdsa.p256",
                        "crypto.ecdsa.p384.verify",
                        "crypto.ecdh.x25519",
                        "crypto.rsa.2048.verify-pss",
                        "crypto.rsa.4096.verify"};
    const Measured c3 = on_chip("esp32c3", cases);
    EXPECT_THAT(costliest(c3, "crypto.ecdsa.p256.verify"), HasSubstr("mbedtls_tuning"));
    EXPECT_THAT(costliest(c3, "crypto.ecdsa.p384.verify"), HasSubstr("mbedtls_tuning"));
    EXPECT_THAT(costliest(c3, "crypto.ecdh.x25519.keygen"), HasSubstr("25519_"));
    EXPECT_THAT(costliest(c3, "crypto.ecdh.x25519.agree"), HasSubstr("25519_"));
    EXPECT_EQ(costliest(c3, "crypto.rsa.2048.verify-pss"), "[MPI unit]");
    EXPECT_THAT(costliest(c3, "crypto.rsa.4096.verify"), HasSubstr("mbedtls_tuning"));
    for (const results::FunctionCost& function : c3.row("crypto.ecdsa.p256.sign").functions)
        EXPECT_THAT(function.name, Not(AnyOf(HasSubstr("mbedtls_tuning"), "[MPI unit]")));

    const Measured h2 = on_chip("esp32h2", cases);
    EXPECT_EQ(costliest(h2, "crypto.ecdsa.p256.verify"), "[ECDSA unit]");
    EXPECT_THAT(costliest(h2, "crypto.ecdsa.p384.verify"), HasSubstr("mbedtls_tuning"));
}

// An application's task has the stack that Mbed TLS needs, and little to spare.
TEST(Chip, TheTunedProfileVerifiesOnNoMoreStackThanTheStockOne) {
    const Command cases{"crypto.x509.p256.verify*", "crypto.x509.p384.verify*",
                        "crypto.x509.rsa4096.verify*"};
    const Measured stock = on_chip("esp32c3", cases);
    const Measured tuned = on_chip("esp32c3", cases + Command{"--profile", "tuned"});
    for (const results::Row& row : stock.file.rows)
        EXPECT_LE(tuned.row(row.id).stack.value_or(UINT32_MAX), row.stack.value_or(0)) << row.id;
}

TEST(Chip, TheTunedProfileKeepsTheEccUnit) {
    const std::string id = "crypto.ecdh.p256.agree";
    const results::Row row = on_chip("esp32c6", {id, "--profile", "tuned"}).row(id);
    EXPECT_GT(figure(row.costs, "accelerators"), 0.9 * row.median.value_or(0));
}

TEST(Chip, SkipsWhatTheSdkconfigCompilesOut) {
    const TemporaryFolder folder;
    write_file(folder / "sdkconfig",
               "# Espressif IoT Development Framework (ESP-IDF) 5.4.1 Project Configuration\r\n"
               "# CONFIG_MBEDTLS_CHACHA20_C is not set\r\nCONFIG_MBEDTLS_SSL_PROTO_TLS1_3=n\r\n"
               "CONFIG_MBEDTLS_TLS_CLIENT_ONLY=y\r\n");
    const Measured measured =
        on_chip("esp32c6", {"crypto.aead.chacha20-poly1305.seal/64", "crypto.hash.sha3-256/16",
                            "tls.handshake.tls13.p256.full", "tls.server.tls12.p256.full",
                            "--sdkconfig", folder / "sdkconfig"});
    EXPECT_EQ(measured.status, 0);
    EXPECT_EQ(measured.file.run.sdk, "ESP-IDF v5.4.1");
    EXPECT_EQ(measured.row("crypto.hash.sha3-256/16").status, Outcome::ok);
    for (const auto& [id, cause] :
         {std::pair{"crypto.aead.chacha20-poly1305.seal/64", "CONFIG_MBEDTLS_CHACHA20_C=y"},
          {"tls.handshake.tls13.p256.full", "CONFIG_MBEDTLS_SSL_PROTO_TLS1_3=y"},
          {"tls.server.tls12.p256.full", "CONFIG_MBEDTLS_TLS_CLIENT_ONLY=n"}}) {
        EXPECT_EQ(measured.row(id).status, Outcome::skipped);
        EXPECT_THAT(measured.row(id).reason, HasSubstr(cause));
    }
}

TEST(Chip, ABuildWithoutX25519ShakesHandsWithP256) {
    const TemporaryFolder folder;
    write_file(folder / "sdkconfig", "# CONFIG_MBEDTLS_ECP_DP_CURVE25519_ENABLED is not set\n");
    const std::string usual = "tls.handshake.tls12.rsa2048.full";
    const std::string p256 = "tls.group.tls12.p256";
    const Measured measured =
        on_chip("esp32c6", {usual, p256, "--sdkconfig", folder / "sdkconfig"});
    EXPECT_NEAR(measured.row(usual).median.value_or(0) / measured.row(p256).median.value_or(0), 1,
                0.03);
}

TEST(Chip, TakesTheUsersOwnCasesAndATrapFailsOneRow) {
    const Measured probed =
        on_chip("esp32c3", {"probe.long", "probe.null", "probe.overdue", "probe.wide", "--cpu-mhz",
                            "80", "--program", in_project("build-rv32/bin/probes.elf")});
    EXPECT_EQ(probed.status, 1);
    EXPECT_TRUE(probed.file.run.complete);
    EXPECT_THAT(probed.row("probe.null").reason, HasSubstr("bad load"));
    EXPECT_THAT(probed.row("probe.overdue").reason, HasSubstr("hung"));
    // A turn is an addition and a taken branch, which are 4 cycles on a C3.
    EXPECT_NEAR(probed.row("probe.long").median.value_or(0) * 0.080 / (1 << 20), 4, 0.02);
    const results::FunctionCost& wide = probed.row("probe.wide").functions.at(0);
    EXPECT_THAT(wide.name, HasSubstr("pass_24_kib"));
    EXPECT_NEAR(static_cast<double>(wide.bytes), 24 * 1024, 16);
    // Its 768 lines take about 2 us each.
    EXPECT_NEAR(wide.iram_saves / 768, 1900, 200);
}

TEST(Chip, BadInputIsRefusedAndLeavesNoFile) {
    const TemporaryFolder folder;
    write_file(folder / "O0", "CONFIG_COMPILER_OPTIMIZATION_NONE=y\n");
    for (const auto& [arguments, cause] : std::initializer_list<std::pair<Command, const char*>>{
             {{"--chip", "esp32c3,esp8266"}, "esp32c6, esp32c61"},
             {{"--chip", "esp32", "--port", "auto"}, "--port"},
             {{"--chip", "esp32", "--target", "rv32"}, "--target"},
             {{"--chip", "esp32c3", "--cpu-mhz", "240"}, "80, 160"},
             {{"--chip", "esp32", "--idf", "4.3"}, "5.5, 6.0 or 6.1"},
             {{"--chip", "esp32c6", "--idf", "5.0"}, "Use 5.1.0 or later"},
             {{"--chip", "esp32", "--sdkconfig", folder / "O0"}, "-O0"},
             {{"--chip", "esp32", "--program", built("espbench-device")}, "no rv32 image"},
             {{"--chip", "esp32", "crypto.nothing"}, "crypto.nothing"},
             {{"--chip", "esp32", "--idf", "5.3", "--profile", "tuned"}, "ESP-IDF 5.3"},
             {{"--chip", "esp32", "--profile", "tuned", "--program",
               in_project("build-rv32/bin/probes.elf")},
              "stock profile"},
             {{"--cpu-mhz", "80"}, "--chip"}}) {
        const Finished finished =
            run(espbench(Command{"run", "-o", folder / "out.json"} + arguments));
        EXPECT_EQ(finished.status, 2) << cause;
        EXPECT_THAT(finished.err, HasSubstr(cause));
        EXPECT_FALSE(std::filesystem::exists(folder / "out.json")) << cause;
    }
}

TEST(Chip, NeverOverwritesTheSdkconfig) {
    const TemporaryFolder folder;
    const std::string file = folder / "sdkconfig";
    write_file(file, "CONFIG_MBEDTLS_HARDWARE_SHA=n\n");
    for (const char* output : {"-o", "--html"}) {
        EXPECT_EQ(
            run(espbench({"run", "harness", "--chip", "esp32", "--sdkconfig", file, output, file}))
                .status,
            2);
        EXPECT_EQ(slurp(file), "CONFIG_MBEDTLS_HARDWARE_SHA=n\n");
    }
}

}  // namespace
}  // namespace espbench::test
