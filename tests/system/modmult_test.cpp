// The provider modmult, through the tool.
#include "support/rows.hpp"

namespace espbench::test {
namespace {

TEST(ModmultRows, OnAPcAreCheckedAndSayThatSoftwareStandsIn) {
    const Measured run = measure({"crypto.ecdh", "crypto.ecdsa", "crypto.eddsa", "crypto.rsa.2048",
                                  "--provider", "modmult"});
    std::size_t ok = 0;
    for (const results::Row& row : run.file.rows) {
        EXPECT_NE(row.status, Outcome::failed) << row.id << ": " << row.reason;
        if (row.status != Outcome::ok) continue;
        EXPECT_THAT(condition(row, "differs"), HasSubstr("software stands in")) << row.id;
        ++ok;
    }
    EXPECT_EQ(ok, 8U);
    EXPECT_THAT(run.out, AllOf(HasSubstr("software stands in"), Not(HasSubstr("unit wins"))));
}

TEST(ModmultRows, OnAVirtualChipArePricedAsTheUnit) {
    const std::string id = "crypto.ecdh.x25519.agree";
    const TemporaryFolder folder;
    const Finished finished = run(espbench({"run", id, "--provider", "modmult,libsodium", "--chip",
                                            "esp32c3,esp32c2", "-o", folder / "chips"}));
    ASSERT_EQ(finished.status, 0) << finished.err;
    EXPECT_THAT(finished.out, AllOf(HasSubstr("esp32c3: The RSA unit wins at X25519 agree"),
                                    HasSubstr("esp32c2: This chip has no RSA unit")));
    const results::Row row = results::load(folder / "chips/esp32c3.json").rows.at(1);
    ASSERT_EQ(row.provider, "modmult");
    EXPECT_EQ(condition(row, "differs"), "");
    // The stand-in's multiplications are dropped. The ladder has 10 products for each of 255 bits
    // and the inversion about 330, at about 4.4 µs each.
    EXPECT_EQ(figure(row.costs, "multiplying"), 0);
    EXPECT_NEAR(figure(row.costs, "accelerators") / (2880 * 4400), 1, 0.05);
    EXPECT_EQ(results::load(folder / "chips/esp32c2.json").rows.at(1).reason,
              "this chip has no RSA unit");
}

}  // namespace
}  // namespace espbench::test
