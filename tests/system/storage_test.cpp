// `espbench run storage`, on a real folder and on the counting targets.
#include <csignal>
#include <filesystem>
#include <fstream>
#include <set>

#include <fmt/core.h>

#include "support/rows.hpp"

namespace espbench::test {
namespace {

class Storage : public testing::Test {
protected:
    static constexpr const char* kOneCase = "storage.file.write.durable/4096";

    void SetUp() override { std::ofstream(folder / "mine.txt") << "the user's"; }

    [[nodiscard]] std::set<std::string> contents() const {
        std::set<std::string> names;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(folder.path()))
            names.insert(entry.path().lexically_relative(folder.path()));
        return names;
    }
    [[nodiscard]] Measured measure_one() const {
        return measure_fully({kOneCase, "--samples", "1", "--dir", folder.path()});
    }
    // It would take minutes.
    void start_long_run() {
        tool.emplace(espbench({"run", kOneCase, "--samples", "1000", "--dir", folder.path(), "-o",
                               elsewhere / "results.json"}));
        ASSERT_TRUE(eventually(
            [&] { return std::filesystem::exists(folder / "espbench.tmp/ebench00.tmp"); }));
    }

    TemporaryFolder folder;
    TemporaryFolder elsewhere;
    std::optional<Process> tool;
};

TEST_F(Storage, EveryCasePassesAndLeavesNothingBehind) {
    const Measured measured = measure_fully({"storage", "--samples", "1", "--dir", folder.path()});
    EXPECT_EQ(measured.status, 0) << measured.err;
    EXPECT_LT(measured.err.find("This writes up to"), measured.err.find("[1/"));
    EXPECT_THAT(contents(), ElementsAre("mine.txt"));
    EXPECT_EQ(measured.file.rows.size(), 72U);
    for (const results::Row& row : measured.file.rows) {
        SCOPED_TRACE(row.id);
        if (row.traits.protocol == "nvs" || row.traits.protocol == "flash") {
            EXPECT_THAT(row.reason, HasSubstr("needs a board"));
            continue;
        }
        EXPECT_EQ(row.reason, "");
        if (row.traits.protocol != "file") continue;
        EXPECT_EQ(row.variant, "folder");
        EXPECT_EQ(figure(row.counters, "timed"), static_cast<double>(row.batch.value_or(0)));
        EXPECT_GE(figure(row.counters, "worst") * 1.001, figure(row.counters, "p99"));
        EXPECT_GT(figure(row.counters, "p99"), 0);
        EXPECT_EQ(condition(row, "cache").empty(), row.traits.action == "write");
    }
}

TEST_F(Storage, IsNoPartOfARunThatDoesNotNameIt) {
    EXPECT_THAT(run(espbench({"list", "*"})).out,
                AllOf(HasSubstr("crypto."), Not(HasSubstr("storage."))));
    EXPECT_THAT(run(espbench({"list", "storage"})).out, HasSubstr("storage.fat.mount"));
    EXPECT_THAT(measure({"storage.fat.mount"}).err, Not(HasSubstr("This writes")));
}

TEST_F(Storage, CtrlCRemovesTheFolder) {
    start_long_run();
    tool->signal(SIGINT);
    EXPECT_THAT(tool->finish().err, HasSubstr("interrupted"));
    EXPECT_THAT(contents(), ElementsAre("mine.txt"));
}

TEST_F(Storage, ASecondRunLeavesTheFirstAlone) {
    start_long_run();
    EXPECT_THAT(measure_one().row(kOneCase).reason, HasSubstr("another run is measuring it"));
    EXPECT_TRUE(std::filesystem::exists(folder / "espbench.tmp"));
    tool->signal(SIGINT);
    tool->finish();
}

TEST_F(Storage, WhatACrashHasLeftIsSweptAwayAndNothingElse) {
    std::filesystem::create_directory(folder / "espbench.tmp");
    for (const char* name : {"ebench00.tmp", "ebench99.tmp", "ebench100.tmp"})
        std::ofstream(folder / "espbench.tmp/" + name) << "left";
    EXPECT_THAT(measure_one().row(kOneCase).reason, HasSubstr("files that are not ours"));
    EXPECT_THAT(contents(), ElementsAre("espbench.tmp", "espbench.tmp/ebench100.tmp", "mine.txt"));

    std::filesystem::rename(folder / "espbench.tmp/ebench100.tmp",
                            folder / "espbench.tmp/ebench00.tmp");
    EXPECT_EQ(measure_one().status, 0);
    EXPECT_THAT(contents(), ElementsAre("mine.txt"));
}

TEST_F(Storage, ALinkInTheFoldersPlaceIsNotFollowed) {
    std::ofstream(elsewhere / "ebench00.tmp") << "kept";
    std::filesystem::create_directory_symlink(elsewhere.path(), folder / "espbench.tmp");
    EXPECT_THAT(measure_one().row(kOneCase).reason, HasSubstr("is a link"));
    EXPECT_EQ(slurp(elsewhere / "ebench00.tmp"), "kept");
}

TEST_F(Storage, AnOptionThatTheTargetCannotFollowIsRefused) {
    for (const auto& [arguments, complaint] : std::vector<std::pair<Command, std::string>>{
             {{"--dir", folder / "absent"}, "does not exist"},
             {{"--dir", folder.path(), "--target", "rv32"}, "a folder of this PC"},
             {{"--card", "spi,sck=6,mosi=7,miso=2,cs=10"}, "--card needs a board"},
             {{"--card", "spi,sck=6"}, "sck, mosi, miso and cs"},
             {{"--card-mhz", "80"}, "from 1 to 50"}}) {
        const Finished finished = run(espbench(Command{"run", "storage"} + arguments));
        EXPECT_EQ(finished.status, 2);
        EXPECT_THAT(finished.err, HasSubstr(complaint));
    }
}

TEST_F(Storage, ARunIsResumedOnlyOnTheSameMedium) {
    const auto run_in = [&](const std::string& dir) {
        return run(espbench({"run", kOneCase, "--samples", "1", "--resume", "--dir", dir, "-o",
                             elsewhere / "results.json"}));
    };
    ASSERT_EQ(run_in(folder.path()).status, 0);
    EXPECT_THAT(slurp(elsewhere / "results.json"), Not(HasSubstr(folder.path())));
    EXPECT_THAT(run_in(elsewhere.path()).err, HasSubstr("other values of --dir"));
    EXPECT_EQ(run_in(folder / ".").status, 0);
}

TEST_F(Storage, TheConsoleSaysWhatItWillWriteAndChecksItsSettings) {
    const std::string out =
        run({built("espbench-device")},
            "set card spi,cs=1\nset samples 1\nrun storage.file.read.random/512\n")
            .out;
    EXPECT_THAT(out, AllOf(HasSubstr("a signal has no GPIO"), HasSubstr("This writes up to 17 MB"),
                           HasSubstr("worst"), HasSubstr("1 ok")));
}

// The file has 12 sectors. A flush of FAT's writes the data's sector if that is not written yet,
// the folder's, and both tables if the file has gained a cluster.
TEST(CountedStorage, FatErasesWhatItsLayoutSays) {
    const Measured measured = measure({"storage.fat"});
    for (const auto& [id, sectors] : {std::pair{"append/64", (12 + 3) / 768.0},
                                      {"append/4096", (12 + 3) / 12.0},
                                      {"append-durable/64", 2 + 2 / 64.0},
                                      {"append-durable/4096", 4},
                                      {"read/512", 0}}) {
        const results::Row& row = measured.row(fmt::format("storage.fat.{}", id));
        EXPECT_EQ(figure(row.counters, "erased_bytes"), sectors * 4096) << id;
        EXPECT_EQ(figure(row.counters, "programmed_bytes"), sectors * 4096) << id;
    }
    EXPECT_EQ(figure(measured.row("storage.fat.mount").counters, "read_bytes"), 4096);
}

// It never programs a sector twice, so each flush copies the file's last one to a fresh one.
TEST(CountedStorage, LittlefsErasesASectorForEachFlush) {
    const Measured measured = measure({"storage.littlefs.append*/64"});
    EXPECT_NEAR(figure(measured.row("storage.littlefs.append-durable/64").counters, "erases"), 1.05,
                0.05);
    EXPECT_NEAR(figure(measured.row("storage.littlefs.append/64").counters, "erased_bytes"),
                13 * 4096 / 768.0, 0.001);
}

TEST(CountedStorage, Rv32CountsTheSameTwiceAndAsksTheSameOfTheFlashAsAPc) {
    const Command filters{"storage.littlefs", "storage.fat", "storage.sqlite"};
    const auto first = measure_fully(filters + Command{"--target", "rv32"}).file.rows;
    const auto second = measure_fully(filters + Command{"--target", "rv32"}).file.rows;
    const auto on_host = measure(filters).file.rows;
    ASSERT_EQ(first.size(), 24U);
    for (std::size_t i = 0; i < first.size(); ++i) {
        SCOPED_TRACE(first[i].id);
        EXPECT_GT(first[i].median, 0.0) << first[i].reason;
        EXPECT_EQ(first[i].median, second.at(i).median);
        EXPECT_EQ(first[i].counters, second.at(i).counters);
        EXPECT_EQ(first[i].counters, on_host.at(i).counters);
    }
}

TEST(CountedStorage, AVirtualChipPaysForTheFlashAsItsDatasheetSays) {
    const Measured measured = measure_fully(
        {"storage.fat.append-durable/4096", "storage.file.list-100", "--chip", "esp32c3"});
    const results::Row& row = measured.row("storage.fat.append-durable/4096");
    // Four sectors of 16 pages, and the sixteenth more that wear levelling moves.
    const double flash_ms = 4 * (1 + 1 / 16.0) * (70 + 16 * 0.8);
    EXPECT_NEAR(figure(row.costs, "flash") / 1e6, flash_ms, 0.02 * flash_ms);
    EXPECT_GE(row.median.value(), figure(row.costs, "flash"));
    EXPECT_LT(row.range.value()[0], 0.8 * row.median.value());
    EXPECT_THAT(measured.row("storage.file.list-100").reason, HasSubstr("a real medium"));
}

}  // namespace
}  // namespace espbench::test
