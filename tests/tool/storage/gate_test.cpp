#include "support/made_up_storage.hpp"
#include "tool/compare/weighing.hpp"

namespace espbench::test {
namespace {

Row steady_writes(const std::string& variant, const std::string& file_system = "FAT") {
    Row row = row_with("case.write/4096", {100, 100.1, 100.2, 100.1, 100});
    row.traits = written("durable", 4096, 1).traits;
    row.variant = variant;
    row.mean = 100;
    row.conditions = {{"file_system", '"' + file_system + '"'}};
    return row;
}

TEST(StorageGate, MoreWearFailsThoughTheTimeIsTheSame) {
    const Row before = appended("littlefs", 64, 1, 2000);
    EXPECT_THAT(failures(before, appended("littlefs", 64, 2, 2000), 5),
                ElementsAre(HasSubstr("erased_bytes 4096 -> 8192")));
    EXPECT_THAT(failures(before, appended("littlefs", 64, 1, 2200), 5), SizeIs(1));
    EXPECT_THAT(failures(before, appended("littlefs", 64, 1, 2050), 5), IsEmpty());
}

TEST(StorageGate, ACardIsJudgedOnlyAgainstItsLikeAndNotByItsMedianAlone) {
    const auto gated = [](const Row& after) {
        return table(run_of({steady_writes("sdmmc-20mhz")}), run_of({after}));
    };
    Row after = steady_writes("sdmmc-20mhz");
    EXPECT_THAT(gated(after), passes());
    EXPECT_THAT(gated(slowed(after, 1.5)), HasSubstr("FAILED at"));
    after.mean = 150;
    EXPECT_THAT(gated(after), cannot_tell("stalls"));
    after = steady_writes("sdmmc-20mhz");
    after.conditions.emplace_back("bus_bits", R"("4")");
    EXPECT_THAT(gated(after), cannot_tell("another file system"));
}

TEST(StorageGate, APcsFolderIsJudgedOnlyWhereItIsSaidToBeSteady) {
    const ResultFile before = run_of({steady_writes("folder")}, Evidence::host);
    const ResultFile slower = run_of({slowed(steady_writes("folder"), 10)}, Evidence::host);
    EXPECT_THAT(table(before, slower), cannot_tell("disk changes"));
    EXPECT_THAT(failures(before, slower, 10, {.steady = true}), SizeIs(1));
    const ResultFile in_ram = run_of({steady_writes("folder", "tmpfs")}, Evidence::host);
    EXPECT_EQ(judge(compare(before, in_ram, {.steady = true}), 10).outcome(),
              advice::Answer::unknown);
}

}  // namespace
}  // namespace espbench::test
