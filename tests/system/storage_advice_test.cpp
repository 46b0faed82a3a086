// The findings on storage, from real runs.
#include "support/rows.hpp"

namespace espbench::test {
namespace {

// A terminal breaks its lines anywhere.
std::string on_one_line(std::string text) {
    std::ranges::replace(text, '\n', ' ');
    const auto are_spaces = [](char one, char next) { return one == ' ' && next == ' '; };
    text.erase(std::unique(text.begin(), text.end(), are_spaces), text.end());
    return text;
}

TEST(StorageAdvice, ARealRunIsAnsweredInAScreenfulForTheUsersRate) {
    const TemporaryFolder folder;
    const std::string file = folder / "run.json";
    const Finished ran = run(espbench({"run", "storage", "--samples", "1", "--dir", folder.path(),
                                       "-o", file, "--brief", "--data-rate", "0.5B/s"}));
    EXPECT_EQ(ran.status, 0) << ran.err;
    EXPECT_LE(std::ranges::count(ran.out, '\n'), 55);
    EXPECT_THAT(
        on_one_line(ran.out),
        AllOf(HasSubstr("Block size In the PC's folder"), HasSubstr("Flushing In the PC's folder"),
              HasSubstr("Buffer In the PC's folder"), HasSubstr("[published] On the SD card"),
              testing::ContainsRegex("At 0.5 B/s, .* 64 B: littlefs .* years, FAT")));
    EXPECT_THAT(
        on_one_line(run(espbench({"report", file, "--brief", "--data-rate", "2MB/s"})).out),
        HasSubstr("It cannot sustain 2 MB/s: its best is 1.55 MB/s. That holds on esp32s3."));

    const Finished refused = run(espbench({"report", file, "--data-rate", "2MB"}));
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr("says bits or bytes"));
}

}  // namespace
}  // namespace espbench::test
