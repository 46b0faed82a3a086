// `espbench estimate`, and the counts and prices that it carries.
#include <filesystem>
#include <regex>

#include <fmt/core.h>

#include "results/published.hpp"
#include "support/files.hpp"
#include "support/rows.hpp"
#include "support/schema.hpp"

namespace espbench::test {
namespace {

constexpr const char* kRenew = "The model is stale. Run 'make model', and renew docs/estimate.md.";

Measured estimate(Command arguments) {
    const TemporaryFolder folder;
    arguments.insert(arguments.begin(), {"estimate", "-o", folder / "estimate.json"});
    const Finished finished = run(espbench(arguments));
    if (finished.status != 0) throw std::runtime_error(finished.err);
    return {finished, results::load(folder / "estimate.json")};
}

double time_of(const std::string& id, Command arguments) {
    arguments.insert(arguments.end(), {"--only", id});
    return estimate(arguments).row(id).median.value_or(0);
}

TEST(Estimate, GivesEveryRowATimeOrAReason) {
    for (const std::string chip : {"", "s2", "s3", "c2", "c3", "c5", "c6", "c61", "h2", "p4"}) {
        const Measured estimated = estimate({"--chip", "esp32" + chip});
        EXPECT_EQ(estimated.file.run.evidence, Evidence::estimated);
        EXPECT_THAT(estimated.out, HasSubstr("No time here was measured"));
        int figures = 0;
        for (const results::Row& row : estimated.file.rows) {
            SCOPED_TRACE("esp32" + chip + ' ' + row.id);
            EXPECT_EQ(row.reason.empty(), row.status == Outcome::ok);
            if (row.median > 0.0 && row.range) ++figures;
        }
        EXPECT_GT(figures, 100) << chip;
    }
}

Measured estimate_like(const results::Run& real) {
    const TemporaryFolder folder;
    const bool has_tables = results::find_named(real.options, "ECP_FIXED_POINT_OPTIM") == "true";
    write_file(
        folder / "sdkconfig",
        fmt::format("CONFIG_COMPILER_OPTIMIZATION_{}=y\nCONFIG_MBEDTLS_ECP_FIXED_POINT_OPTIM={}",
                    real.optimization == "-Os" ? "SIZE" : "DEBUG", has_tables ? 'y' : 'n'));
    return estimate({"--chip", real.target, "--sdkconfig", folder / "sdkconfig", "--cpu-mhz",
                     std::to_string(std::lround(real.cpu_mhz.value_or(0))), "--accelerators",
                     results::find_named(real.accelerators, "mpi") == false ? "off" : "on"});
}

// The fit has seen these figures, so this holds the way from a command line to a time, and not how
// well the model carries over to others.
TEST(Estimate, AgreesWithRealChipsThatRanTheSameSdk) {
    int figures = 0;
    for (const results::ResultFile& real : results::published()) {
        if (!real.run.sdk.starts_with("ESP-IDF v5.5")) continue;
        const Measured estimated = estimate_like(real.run);
        for (const results::Row& row : real.rows) {
            if (row.provider != "mbedtls" || !condition(row, "differs").empty()) continue;
            SCOPED_TRACE(real.run.source + ": " + row.id);
            const results::Row& ours = estimated.row(row.id);
            const double time = row.median.value_or(0);
            const auto [low, high] = ours.range.value_or(std::array{0.0, 0.0});
            EXPECT_THAT(time, AllOf(testing::Gt(low), testing::Lt(high)));
            EXPECT_NEAR(ours.median.value_or(0) / time, 1, 0.3);
            ++figures;
        }
    }
    EXPECT_GE(figures, 19);
}

TEST(Estimate, IsAnOrdinaryResultFile) {
    const TemporaryFolder folder;
    for (const char* units : {"on", "off"})
        ASSERT_EQ(run(espbench({"estimate", "--chip", "ESP32-C3", "--accelerators", units, "-o",
                                folder / units}))
                      .status,
                  0);
    EXPECT_EQ(schema_errors({folder / "on"}), "");
    EXPECT_THAT(run(espbench({"report", folder / "on"})).out, HasSubstr("are a model's"));
    EXPECT_THAT(run(espbench({"compare", folder / "off", folder / "on"})).out,
                HasSubstr("a model's gains"));
}

TEST(Estimate, FollowsAnSdkconfig) {
    const TemporaryFolder folder;
    const auto with = [&](const std::string& id, const std::string& lines) {
        write_file(folder / "sdkconfig", lines);
        return time_of(id, {"--chip", "esp32s3", "--sdkconfig", folder / "sdkconfig"});
    };
    const std::string software = "# CONFIG_MBEDTLS_HARDWARE_MPI is not set\r\n";
    const std::string sign = "crypto.ecdsa.p256.sign";
    const double plain = with(sign, software);
    EXPECT_NEAR(with(sign, software + "CONFIG_ESP_DEFAULT_CPU_FREQ_MHZ_80=y") / plain, 2, 0.03);
    EXPECT_LT(with(sign, software + "CONFIG_COMPILER_OPTIMIZATION_PERF=y"), 0.9 * plain);
    EXPECT_LT(with(sign, software + "CONFIG_MBEDTLS_ECP_FIXED_POINT_OPTIM=y"), 0.6 * plain);
    EXPECT_EQ(with(sign, "CONFIG_OPTIMIZATION_LEVEL_RELEASE=y"),
              with(sign, "CONFIG_COMPILER_OPTIMIZATION_SIZE=y"));
    EXPECT_THROW(with(sign, "#\u00a0CONFIG_MBEDTLS_HARDWARE_MPI\u00a0is\u00a0not\u00a0set"),
                 std::runtime_error);
    const std::string file = folder / "sdkconfig";
    write_file(file, software);
    EXPECT_EQ(
        run(espbench({"estimate", "--chip", "esp32", "--sdkconfig", file, "-o", file})).status, 2);

    const std::string rsa = "crypto.rsa.2048.sign";
    EXPECT_GT(with(rsa, software), 3 * with(rsa, "CONFIG_MBEDTLS_HARDWARE_SHA=n"));
    EXPECT_EQ(with(rsa, software),
              time_of(rsa, {"--chip", "esp32s3", "--accelerators", "aes,sha"}));
}

TEST(Estimate, HasTheApplicationsAndTheirMemory) {
    const Measured c3 = estimate({"--chip", "esp32c3"});
    for (const char* id : {"https.post.new/256", "mqtt.connect.new", "eap.tls13.peap-mschapv2"}) {
        EXPECT_GT(figure(c3.row(id).phases, "waiting"), 0) << id;
        EXPECT_GT(c3.row(id).heap_peak, 30'000U) << id;
    }
    EXPECT_THAT(c3.row("crypto.keygen.rsa2048").reason, HasSubstr("run --chip"));
}

TEST(Estimate, EndsInFindings) {
    EXPECT_THAT(estimate({"--chip", "esp32c3"}).out,
                testing::ContainsRegex("\nFindings\n.*Server cert +.*RSA-2048"));
}

TEST(Estimate, SkipsWhatACaseOnlyNegotiatesOrComputes) {
    const TemporaryFolder folder;
    const auto without = [&](const std::string& option, const std::string& id) {
        write_file(folder / "sdkconfig", "CONFIG_MBEDTLS_" + option + "=n");
        const Measured estimated =
            estimate({"--chip", "esp32c3", "--sdkconfig", folder / "sdkconfig", "--only", id});
        EXPECT_THAT(estimated.row(id).reason, HasSubstr("CONFIG_MBEDTLS_" + option + "=y")) << id;
    };
    without("CHACHA20_C", "tls.handshake.tls12.any.full");
    without("SSL_PROTO_TLS1_2", "mqtt.publish.qos0/256");
    without("KEY_EXCHANGE_ECDHE_RSA", "https.post.new/256");
    without("ECDSA_C", "crypto.x509.p256.verify-depth1");
    without("ECP_DP_CURVE25519_ENABLED", "tls.handshake.tls13.rsa2048.hello-retry");
}

TEST(Estimate, TakesTheSdkAndItsLevelFromTheFile) {
    const TemporaryFolder folder;
    write_file(folder / "sdkconfig",
               "CONFIG_IDF_INIT_VERSION=\"6.0.1\"\nCONFIG_MBEDTLS_KEY_EXCHANGE_RSA=y\n"
               "CONFIG_COMPILER_OPTIMIZATION_DEBUG=y\n"
               "CONFIG_MBEDTLS_COMPILER_OPTIMIZATION_SIZE=y\n");
    const Measured six = estimate({"--chip", "esp32c3", "--sdkconfig", folder / "sdkconfig"});
    EXPECT_EQ(six.file.run.optimization, "-Os");
    EXPECT_THAT(six.out, HasSubstr("ESP-IDF v6.0.1"));

    const std::string id = "tls.handshake.tls13.p256.full";
    EXPECT_THAT(estimate({"--chip", "esp32c3", "--idf", "4.4", "--only", id}).row(id).reason,
                HasSubstr("ESP-IDF 4.4.8 has no option for it"));
}

TEST(Estimate, ReadsAnSdkconfigHAndItsChip) {
    const TemporaryFolder folder;
    write_file(folder / "sdkconfig.h",
               "#pragma once\n#define CONFIG_IDF_TARGET \"esp32c3\"\n"
               "#define CONFIG_COMPILER_OPTIMIZATION_SIZE 1\n");
    const Command file{"--sdkconfig", folder / "sdkconfig.h", "--only", "crypto.hash"};
    const results::Run own = estimate(file).file.run;
    EXPECT_EQ(own.target, "esp32c3");
    EXPECT_EQ(own.optimization, "-Os");
    EXPECT_THAT(own.notes, testing::Contains(HasSubstr("names no version")));
    EXPECT_THAT(estimate(file + Command{"--chip", "esp32"}).out, HasSubstr("for the esp32c3"));
    EXPECT_THAT(run(espbench({"estimate"})).err, HasSubstr("--chip"));
}

TEST(Estimate, HandshakesUseTheGroupThatTheBuildHas) {
    const TemporaryFolder folder;
    write_file(folder / "sdkconfig", "# CONFIG_MBEDTLS_ECP_DP_CURVE25519_ENABLED is not set\n");
    const Measured c6 = estimate({"--chip", "esp32c6", "--sdkconfig", folder / "sdkconfig"});
    for (const std::string version : {"tls12", "tls13"}) {
        const results::Row& usual = c6.row("tls.handshake." + version + ".rsa2048.full");
        const results::Row& p256 = c6.row("tls.group." + version + ".p256");
        EXPECT_EQ(results::find_named(usual.conditions, "group"), R"("p256")");
        EXPECT_NEAR(usual.median.value_or(0) / p256.median.value_or(0), 1, 0.03);
        EXPECT_NEAR(static_cast<double>(usual.heap_peak.value_or(0)),
                    static_cast<double>(p256.heap_peak.value_or(0)), 500);
        EXPECT_EQ(figure(usual.counters, "bytes_sent"), figure(p256.counters, "bytes_sent"));
        EXPECT_EQ(c6.row("tls.group." + version + ".x25519").status, Outcome::skipped);
    }
    for (const char* id : {"https.post.new/256", "mqtt.publish.qos0/256", "eap.tls12.ttls-pap"})
        EXPECT_EQ(c6.row(id).status, Outcome::ok) << id;
}

TEST(Estimate, AnotherChipsDefaultsDoNotCarryOver) {
    const TemporaryFolder folder;
    write_file(folder / "sdkconfig",
               "CONFIG_IDF_TARGET=\"esp32c3\"\nCONFIG_MBEDTLS_LARGE_KEY_SOFTWARE_MPI=y\n"
               "CONFIG_ESPTOOLPY_FLASHFREQ_80M=y\nCONFIG_PM_ENABLE=y\n");
    const std::string id = "crypto.rsa.2048.verify";
    const Measured esp32 =
        estimate({"--chip", "esp32", "--sdkconfig", folder / "sdkconfig", "--only", id});
    EXPECT_EQ(esp32.row(id).median, time_of(id, {"--chip", "esp32"}));
    EXPECT_THAT(esp32.file.run.notes,
                testing::IsSupersetOf({HasSubstr("for the esp32c3"), HasSubstr("PM_ENABLE")}));
}

TEST(Estimate, NamesTheOptionsThatItsCountsLack) {
    EXPECT_THAT(
        estimate({"--chip", "esp32c3", "--sdkconfig", in_project("firmware/sdkconfig.tuned")})
            .file.run.notes,
        testing::Contains(
            AllOf(HasSubstr("CONFIG_MBEDTLS_TUNING_X25519=y"), HasSubstr("run --chip"))));
}

TEST(Estimate, GivesNoStockFigureForWhatTheComponentChanges) {
    const TemporaryFolder folder;
    write_file(folder / "sdkconfig", "CONFIG_MBEDTLS_TUNING_P256_VERIFY=y\n");
    const Measured tuned = estimate({"--chip", "esp32c3", "--sdkconfig", folder / "sdkconfig"});
    for (const char* id : {"tls.handshake.tls13.p256.full", "crypto.ecdsa.p256.verify"})
        EXPECT_THAT(tuned.row(id).reason, HasSubstr("try 'run --chip'")) << id;
    for (const char* id : {"tls.handshake.tls13.rsa2048.full", "crypto.ecdsa.p384.verify"})
        EXPECT_EQ(tuned.row(id).status, Outcome::ok) << id;

    write_file(folder / "sdkconfig", "CONFIG_MBEDTLS_TUNING_SMALL_PRODUCTS=y\n");
    const Measured small = estimate({"--chip", "esp32c3", "--sdkconfig", folder / "sdkconfig"});
    EXPECT_THAT(small.row("crypto.bignum.mul.256").reason, HasSubstr("try 'run --chip'"));
}

TEST(Estimate, TakesTheUsersOwnCounts) {
    const TemporaryFolder folder;
    const Command chip{"--chip", "esp32c3", "--accelerators", "off", "--cpu-mhz", "80"};
    const auto from_counts = [&](const std::string& id, const Command& image) {
        results::save(measure_fully(Command{"--target", "rv32", id} + image).file,
                      folder / "counts");
        return time_of(id, Command{folder / "counts"} + chip);
    };
    const std::string hash = "crypto.hash.sha256/16384";
    EXPECT_NEAR(from_counts(hash, {}) / time_of(hash, chip), 1, 0.02);
    // No count that ships is of libsodium's X25519, which is several times as fast.
    const std::string x25519 = "crypto.ecdh.x25519.agree";
    EXPECT_LT(from_counts(x25519, {"--profile", "tuned"}) / time_of(x25519, chip), 0.5);

    // It is 2^21 instructions. The C3 finishes at most one in a cycle, and a taken branch in three.
    const double ns =
        from_counts("probe.long", {"--program", in_project("build-rv32/bin/probes.elf")});
    EXPECT_THAT(ns * 0.080 / (1 << 21), AllOf(testing::Gt(1), testing::Lt(3)));

    results::ResultFile counts = results::load(folder / "counts");
    counts.run.target = "linux";
    results::save(counts, folder / "counts");
    EXPECT_THAT(run(espbench({"estimate", folder / "counts", "--chip", "esp32"})).err,
                HasSubstr("--target rv32"));
}

TEST(Estimate, TakesTheMemoryOfTheUsersOwnCounts) {
    const TemporaryFolder folder;
    results::ResultFile counts = measure_fully({"--target", "rv32", "crypto.x509.p256.parse"}).file;
    const auto estimated_heap = [&] {
        results::save(counts, folder / "counts");
        run(espbench({"estimate", folder / "counts", "--chip", "esp32c3", "-o", folder / "out"}));
        return results::load(folder / "out").rows.at(0).heap_peak.value();
    };
    const std::uint64_t stock = estimated_heap();
    counts.rows.at(0).heap_peak.value() += 5000;
    EXPECT_EQ(estimated_heap(), stock + 5000);
}

// One build stands for the six, which differ in nothing but their options, and a few cases for each
// kind of work.
TEST(Model, ItsCountsAreThoseOfTodaysCode) {
    const Measured shipped = estimate({"--chip", "esp32c3"});
    const Measured fresh = measure_fully(
        {"--chip", "esp32c3", "crypto.hash", "crypto.mac", "crypto.*/64", "crypto.x509.rsa2048",
         "crypto.ecdsa.p256", "crypto.rsa.2048.sign", "crypto.recipe", "snmp.message", "snmp.udp",
         "tls.handshake.tls13.rsa2048.full", "https.post.resumed/256", "mqtt.publish.qos1/256",
         "syslog.format", "eap.tls12.peap-mschapv2"});
    EXPECT_GT(fresh.file.rows.size(), 100U);
    for (const results::Row& row : fresh.file.rows) {
        // A handshake's work moves with the server's keys and randomness.
        const double tolerance = only_computes(row.traits.role) ? 0.03 : 0.08;
        const double time = row.median.value_or(0);
        EXPECT_NEAR(shipped.row(row.id).median.value_or(0), time, tolerance * time)
            << row.id << ": " << kRenew;
    }
}

TEST(Model, ItsPricesAndItsStatedErrorsAreThoseOfTheFit) {
    const TemporaryFolder folder;
    for (const char* file : {"data/model/figures.json", "data/model/prices.txt"})
        std::filesystem::copy(in_project(file), folder.path());
    const Finished fitted = run(espbench({"fit-model", folder.path()}));
    ASSERT_EQ(fitted.status, 0) << fitted.err;
    EXPECT_EQ(slurp(folder / "fitted.txt"), slurp(in_project("data/model/fitted.txt"))) << kRenew;
    EXPECT_THAT(slurp(in_project("docs/estimate.md")), HasSubstr(fitted.out)) << kRenew;

    // Renewing the files makes any fit pass so far. Its error on unseen sources is what may not
    // grow.
    std::smatch all;
    ASSERT_TRUE(
        std::regex_search(fitted.out, all, std::regex(R"(All .* (\d+) \| (\d+) % \| (\d+))")));
    const int estimated = std::stoi(all[1]);
    EXPECT_GE(estimated, 130);
    EXPECT_LE(std::stoi(all[2]), 10) << "the median error, in percent";
    EXPECT_GE(std::stoi(all[3]), 0.9 * estimated) << "those inside their range";
}

}  // namespace
}  // namespace espbench::test
