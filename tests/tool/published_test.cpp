// The published figures that the tool carries.
#include "results/published.hpp"

#include <filesystem>
#include <map>

#include "results/chips.hpp"
#include "support/errors.hpp"
#include "support/expect.hpp"
#include "support/schema.hpp"

namespace espbench::test {
namespace {

using results::published;

// Worked out here, apart from the importer's arithmetic.
double nanoseconds_quoted_in(const results::Row& row, double mhz) {
    const double number = std::stod(row.quoted);
    const auto bytes = static_cast<double>(row.bytes.value_or(0));
    const std::map<std::string, double> by_unit{
        {"ms", number * 1e6},
        {"us", number * 1e3},
        {"ns", number},
        {"op/s", 1e9 / number},
        {"cycles", number * 1e3 / mhz},
        {"cycles/byte", number * bytes * 1e3 / mhz},
        {"kB/s", bytes * 1e6 / number},
        {"MB/s", bytes * 1e3 / number},
        {"Mbit/s", bytes * 8e3 / number},
        {"KiB/s", bytes * 1e9 / 1024 / number},
        {"MiB/s", bytes * 1e9 / 1024 / 1024 / number},
    };
    return by_unit.at(row.quoted.substr(row.quoted.find(' ') + 1));
}

TEST(Published, EveryFileIsCarriedAndFollowsTheSchema) {
    std::vector<std::string> paths;
    for (const auto& entry : std::filesystem::directory_iterator(in_project("data/published")))
        paths.push_back(entry.path());
    EXPECT_EQ(published().size(), paths.size());
    EXPECT_EQ(schema_errors(paths), "");
}

TEST(Published, EveryFigureIsWhatItsSourceQuotedOnAKnownChipClockAndLibrary) {
    for (const auto& [run, rows, unknown] : published()) {
        SCOPED_TRACE(run.source);
        EXPECT_EQ(run.evidence, Evidence::published);
        EXPECT_EQ(results::chip_named(run.target), run.target);
        ASSERT_TRUE(run.cpu_mhz.has_value());
        for (const results::Row& row : rows) {
            EXPECT_TRUE(row.provider == "platform" ||
                        results::find_named(run.libraries, row.provider))
                << row.id;
            if (row.status == Outcome::failed) continue;
            EXPECT_NEAR(row.median.value(), nanoseconds_quoted_in(row, *run.cpu_mhz), 1e-3)
                << row.id;
        }
    }
}

TEST(Published, AChipHasEitherSpellingAndAnotherNameGetsTheKnownOnes) {
    const std::vector<results::ResultFile> files = published("ESP32-C3");
    EXPECT_EQ(files.size(), published("esp32c3").size());
    for (const results::ResultFile& file : files) EXPECT_EQ(file.run.target, "esp32c3");
    EXPECT_THAT([] { published("esp8266"); },
                testing::ThrowsMessage<BadInput>(HasSubstr("esp32c61")));
    EXPECT_THAT(
        [] { published("ESP32-C2"); },
        testing::ThrowsMessage<BadInput>(AllOf(HasSubstr("no published"), HasSubstr("esp32s3"))));
}

}  // namespace
}  // namespace espbench::test
