// `espbench tune`, from the command line to the fragment. Each change of an option costs a build of
// Mbed TLS, so there is only one.
#include <filesystem>
#include <regex>

#include "support/files.hpp"
#include "support/rows.hpp"

namespace espbench::test {
namespace {

class Tune : public testing::Test {
protected:
    [[nodiscard]] Finished tune(const Command& arguments) const {
        return run(espbench(Command{"tune", "-o", fragment} + arguments));
    }

    static double number_in(const std::string& text, const char* pattern) {
        std::smatch found;
        if (!std::regex_search(text, found, std::regex(pattern)))
            throw std::runtime_error(pattern + (" is not in " + text));
        return std::stod(found[1]);
    }

    TemporaryFolder folder;
    std::string fragment = folder / "sdkconfig.tuned";
};

TEST_F(Tune, FindsTheHeapThatSmallerRecordsSaveAndWritesTheOption) {
    const Finished tuned = tune({"--goal", "heap", "--only", "of 4096", "--allow", "incoming-4k"});
    ASSERT_EQ(tuned.status, 0) << tuned.out << tuned.err;
    EXPECT_THAT(tuned.out, HasSubstr("1.  Incoming records of 4096 bytes"));
    const double stock = number_in(tuned.out, R"(Stock .* (\d+) B of peak heap)");
    EXPECT_NEAR(number_in(tuned.out, R"(Result .* (\d+) B of peak heap)"), stock - (16384 - 4096),
                100);
    EXPECT_THAT(slurp(fragment), testing::EndsWith("\nCONFIG_MBEDTLS_SSL_IN_CONTENT_LEN=4096\n"));

    const std::string id = "tls.handshake.tls13.p256.full";
    const Measured plain = measure({"--chip", "esp32c3", id});
    EXPECT_NEAR(stock, static_cast<double>(plain.row(id).heap_peak.value_or(0)), 100);
}

TEST_F(Tune, RanksACallAndKeepsItOutOfTheFragment) {
    const Finished tuned = tune({"--only", "resume with no key"});
    ASSERT_EQ(tuned.status, 0) << tuned.out << tuned.err;
    // What is left of a handshake without its public keys is some hashing.
    EXPECT_GT(number_in(tuned.out, R"(1\.  Resume .*: time -([\d.]+) %)"), 90);
    EXPECT_THAT(slurp(fragment),
                AllOf(HasSubstr("takes 1.00 of"), Not(HasSubstr("CONFIG_MBEDTLS"))));
}

TEST_F(Tune, RanksByTheTimeOfTheChipThatIsNamed) {
    const auto stock_ms = [&](const std::string& chip) {
        const Finished tuned = tune({"--only", "resume with no key", "--chip", chip});
        EXPECT_THAT(tuned.out, HasSubstr("on the " + chip));
        const bool is_in_seconds = tuned.out.find(" s of computing") != std::string::npos;
        return number_in(tuned.out, R"(Stock +([\d.]+))") * (is_in_seconds ? 1000 : 1);
    };
    // Their cores are alike, but the C6 has an ECC unit.
    EXPECT_LT(stock_ms("esp32c6"), stock_ms("esp32c3") / 2);
}

TEST_F(Tune, BadInputExitsWith2AndSparesTheUsersFile) {
    const Finished unknown = tune({"--only", "magic"});
    EXPECT_EQ(unknown.status, 2);
    EXPECT_THAT(unknown.err, HasSubstr("no change has 'magic'"));
    EXPECT_FALSE(std::filesystem::exists(fragment));

    const std::string own = "CONFIG_COMPILER_OPTIMIZATION_SIZE=y";
    write_file(fragment, own);
    EXPECT_EQ(tune({"--only", "resume"}).status, 2);
    EXPECT_EQ(slurp(fragment), own);
}

}  // namespace
}  // namespace espbench::test
