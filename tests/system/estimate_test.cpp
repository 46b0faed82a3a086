// `espbench estimate`, and the counts and constants that it carries.
#include <filesystem>

#include "model/counts.hpp"
#include "model/work.hpp"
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

TEST(Estimate, GivesEveryRowATimeInItsRangeOrAReason) {
    for (const std::string chip : {"", "s2", "s3", "c2", "c3", "c5", "c6", "c61", "h2", "p4"}) {
        const Measured estimated = estimate({"--chip", "esp32" + chip});
        EXPECT_EQ(estimated.file.run.evidence, Evidence::estimated);
        EXPECT_THAT(estimated.out, HasSubstr("No time here was measured"));
        int figures = 0;
        for (const results::Row& row : estimated.file.rows) {
            SCOPED_TRACE("esp32" + chip + ' ' + row.id);
            EXPECT_EQ(row.reason.empty(), row.status == Outcome::ok);
            if (row.status != Outcome::ok) continue;
            const auto [low, high] = row.range.value_or(std::array{0.0, 0.0});
            EXPECT_THAT(row.median.value_or(0), AllOf(testing::Gt(low), testing::Lt(high)));
            EXPECT_LE(high, 3 * low);
            ++figures;
        }
        EXPECT_GT(figures, 100) << chip;
    }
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

TEST(Estimate, SkipsWhatNoFigureSupports) {
    const Measured h2 = estimate({"--chip", "esp32h2"});
    EXPECT_THAT(h2.row("crypto.ecdsa.p256.verify").reason, HasSubstr("ECDSA unit"));
    EXPECT_THAT(h2.row("crypto.keygen.rsa2048").reason, HasSubstr("luck"));
}

TEST(Estimate, TakesTheUsersOwnCounts) {
    const TemporaryFolder folder;
    const std::string id = "crypto.hash.sha256/16384";
    results::ResultFile counts = measure_fully({"--target", "rv32", id}).file;
    results::save(counts, folder / "counts");
    const Command software{"--chip", "esp32c3", "--accelerators", "off"};
    const auto from_file = [&] {
        Command arguments = software;
        arguments.push_back(folder / "counts");
        return time_of(id, arguments);
    };
    EXPECT_NEAR(from_file() / time_of(id, software), 1, 0.02);

    for (results::Row& row : counts.rows) row.median = 2 * row.median.value_or(0);
    results::save(counts, folder / "counts");
    EXPECT_NEAR(from_file() / time_of(id, software), 2, 0.04);

    counts.run.target = "linux";
    results::save(counts, folder / "counts");
    EXPECT_THAT(run(espbench({"estimate", folder / "counts", "--chip", "esp32"})).err,
                HasSubstr("--target rv32"));
}

// One build stands for the six, which differ in nothing but their options.
TEST(Model, ItsCountsAreThoseOfTodaysCode) {
    const TemporaryFolder folder;
    const Finished counted = run(espbench({"count-work", folder.path(), "Og"}));
    ASSERT_EQ(counted.status, 0) << counted.err;
    const auto fresh = results::load(folder / "counts/Og.json").rows;
    const auto shipped = model::shipped_counts("-Og", false).rows;
    ASSERT_EQ(fresh.size(), shipped.size()) << kRenew;
    for (std::size_t i = 0; i < fresh.size(); ++i) {
        ASSERT_EQ(fresh[i].id, shipped[i].id) << kRenew;
        // A handshake's count moves with the server's keys and randomness.
        const double tolerance = fresh[i].counters.empty() ? 0.01 : 0.05;
        const double count = fresh[i].median.value_or(0);
        EXPECT_NEAR(shipped[i].median.value_or(0), count, tolerance * count + 50)
            << fresh[i].id << ": " << kRenew;
    }
}

TEST(Model, ItsConstantsAndItsStatedErrorsAreThoseOfTheFit) {
    const TemporaryFolder folder;
    std::filesystem::copy(in_project("data/model/figures.json"), folder.path());
    const Finished fitted = run(espbench({"fit-model", folder.path()}));
    ASSERT_EQ(fitted.status, 0) << fitted.err;
    EXPECT_EQ(slurp(folder / "constants.json"), slurp(in_project("data/model/constants.json")))
        << kRenew;
    EXPECT_THAT(slurp(in_project("docs/estimate.md")), HasSubstr(fitted.out)) << kRenew;
}

}  // namespace
}  // namespace espbench::test
