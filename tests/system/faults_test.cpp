// The tool against boards with bad lines, crashes and loose cables, one and many.
#include <csignal>
#include <fstream>
#include <list>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "results/store.hpp"
#include "support/rows.hpp"
#include "support/servers.hpp"
#include "support/simulated_board.hpp"

namespace espbench::test {
namespace {

using testing::HasSubstr;

// What a line that loses nothing must deliver alike, whatever the times were.
auto timeless(const results::ResultFile& file) {
    std::vector<std::string> rows;
    for (const results::Row& row : file.rows) {
        std::vector<double> sorted = row.samples;
        std::ranges::sort(sorted);
        const bool is_whole = sorted.size() == 3 && row.min == sorted[0] &&
                              row.median == sorted[1] && row.max == sorted[2];
        rows.push_back(
            fmt::format("{} {} {} {}", row.id, row.reason, row.heap_largest.value_or(0), is_whole));
    }
    return rows;
}

Measured measure_on(const std::string& port, Command filters) {
    filters.insert(filters.end(), {"--port", port});
    return measure(filters);
}

TEST(Faults, NoiseAndChatterChangeNoRow) {
    const Command filters{"crypto.hash", "tls.handshake.tls12.rsa2048.full"};
    const SimulatedBoard board({.one_bad_byte_in = 1000, .chatters = true});
    const Measured noisy = measure_on(board.port(), filters);
    EXPECT_EQ(noisy.status, 0) << noisy.err;
    EXPECT_EQ(timeless(noisy.file), timeless(measure(filters).file));
    EXPECT_GT(board.bad_bytes(), 50U);
}

TEST(Faults, APanicFailsOneRowAndAnUnpluggedCableNone) {
    const SimulatedBoard board(
        {.panics_at = "crypto.hash.md5/64", .unplugged_at = "crypto.hash.md5/1024"});
    const Measured measured =
        measure_on(board.port(), {"crypto.hash.md5", "https.plain-post.new/256"});
    EXPECT_EQ(measured.status, 1);
    EXPECT_THAT(measured.row("crypto.hash.md5/64").reason, HasSubstr("panic'ed (LoadProhibited)"));
    EXPECT_EQ(std::ranges::count(measured.file.rows, Outcome::ok, &results::Row::status), 6)
        << measured.out;
    EXPECT_THAT(measured.err, HasSubstr("Waiting 20 s"));
}

TEST(Faults, ABoardThatKeepsRestartingLosesNoFinishedRow) {
    const SimulatedBoard board({.panics_at = "crypto.hash.md5/1024", .panics_again = true});
    const Measured measured =
        measure_on(board.port(), {"crypto.hash.md5", "tls.handshake.tls12.p256.full"});
    EXPECT_EQ(measured.status, 1);
    EXPECT_THAT(measured.err, testing::AllOf(HasSubstr("keeps restarting"), HasSubstr("--resume")));
    EXPECT_EQ(measured.row("crypto.hash.md5/256").status, Outcome::ok);
}

TEST(Faults, AHungBoardIsResetThroughRtsAndTheRunGoesOn) {
    SimulatedBoard board({.hangs_at = "crypto.hash.md5/64"});
    const TemporaryFolder folder;
    Process tool(Command{"env", "LD_PRELOAD=" + built("modem-lines.so"),
                         "ASAN_OPTIONS=verify_asan_link_order=0", "USB_VENDOR=10c4"} +
                 espbench({"run", "crypto.hash.md5", "--quick", "--port", board.port(), "-o",
                           folder / "run.json"}));
    ASSERT_TRUE(tool.await_output("[lower DTR][set RTS]")) << tool.err();
    board.reset();
    const Measured measured{tool.finish(), results::load(folder / "run.json")};
    EXPECT_EQ(measured.status, 1);
    EXPECT_TRUE(measured.file.run.complete);
    EXPECT_THAT(measured.row("crypto.hash.md5/64").reason, HasSubstr("has not answered for 15 s"));
    EXPECT_THAT(measured.out, HasSubstr("5 ok, 0 skipped, 1 failed"));
}

TEST(Faults, AProgramThatHangsOrEndsIsStartedAgain) {
    const Measured measured = measure({"--program", built("wayward")});
    EXPECT_EQ(measured.status, 1);
    EXPECT_THAT(measured.row("mine.hangs").reason, HasSubstr("has not answered"));
    EXPECT_EQ(measured.row("mine.ends").status, Outcome::failed);
    EXPECT_EQ(measured.row("mine.hoards").heap_peak, 5000U * 16);
}

TEST(Faults, NoiseIsMendedThroughSer2net) {
    const SimulatedBoard board({.one_bad_byte_in = 1000, .panics_at = "crypto.hash.sha1/16"});
    Server ser2net;
    std::ofstream(ser2net.file("ser2net.yaml")) << fmt::format(
        "connection: &board\n  accepter: tcp,127.0.0.1,{}\n"
        "  connector: serialdev(nouucplock),{},115200n81,local\n",
        ser2net.port(), std::filesystem::canonical(board.port()).string());
    ser2net.start({in_project(".deps/ser2net/usr/sbin/ser2net"), "-n", "-u", "-c",
                   ser2net.file("ser2net.yaml")});
    const Measured measured =
        measure_on("tcp://" + ser2net.address(), {"crypto.hash.md5", "crypto.hash.sha1"});
    EXPECT_THAT(measured.row("crypto.hash.sha1/16").reason, HasSubstr("Guru Meditation"));
    EXPECT_EQ(std::ranges::count(measured.file.rows, Outcome::ok, &results::Row::status), 11)
        << measured.out;
}

TEST(ManyBoards, ShareOneLabAndOutliveOneAnother) {
    const TemporaryFolder folder;
    std::list<SimulatedBoard> boards(3);
    boards.emplace_back(Faults{.dies_at = "crypto.hash.md5/256"});
    Command command{"run",
                    "crypto.hash.md5",
                    "https.post.new/256",
                    "eap.tls12.ttls-pap",
                    "--quick",
                    "-o",
                    folder / "rack",
                    "--port",
                    folder / "absent"};
    for (const SimulatedBoard& board : boards)
        command.insert(command.end(), {"--port", board.port()});
    const Finished finished = run(espbench(command));

    EXPECT_EQ(finished.status, 1);
    EXPECT_THAT(finished.err, HasSubstr("cannot open " + folder / "absent"));
    EXPECT_THAT(finished.err, HasSubstr("lost " + boards.back().port()));
    std::vector<std::size_t> rows;
    for (const auto& entry : std::filesystem::directory_iterator(folder / "rack")) {
        const results::ResultFile file = results::load(entry.path());
        rows.push_back(static_cast<std::size_t>(
            std::ranges::count(file.rows, Outcome::ok, &results::Row::status)));
    }
    EXPECT_THAT(rows, testing::UnorderedElementsAre(8, 8, 8, 2));
    EXPECT_THAT(finished.out, HasSubstr(boards.front().port()));
    EXPECT_EQ(
        std::ranges::count_if(std::filesystem::directory_iterator(state_home() / "espbench"),
                              [](const auto& entry) {
                                  return entry.path().filename().string().starts_with("radius-");
                              }),
        1);
}

TEST(ManyBoards, AnAbsentBoardsOldFileDoesNotPassForNew) {
    const TemporaryFolder folder;
    std::list<SimulatedBoard> boards(2);
    const Command command =
        espbench({"run", "crypto.hash.md5/64", "--quick", "-o", folder / "rack", "--port",
                  boards.front().port(), "--port", boards.back().port()});
    ASSERT_EQ(run(command).status, 0);
    boards.pop_back();
    EXPECT_EQ(run(command).status, 1);
    EXPECT_EQ(results::files_at(folder / "rack").size(), 1U);
}

TEST(ManyBoards, OnePortTwiceIsRefused) {
    const Finished finished = run(espbench({"run", "--port", "/dev/ttyX", "--port", "/dev/ttyX"}));
    EXPECT_EQ(finished.status, 2);
    EXPECT_THAT(finished.err, HasSubstr("named twice"));
}

TEST(Resume, FinishesWhatCtrlCLeftAndKeepsItsRows) {
    const TemporaryFolder folder;
    const std::string path = folder / "run.json";
    Process tool(
        espbench({"run", "crypto.hash.md5", "crypto.rsa.2048", "--samples", "5", "-o", path}));
    ASSERT_TRUE(eventually([&] { return slurp(path).find("md5/16384") != std::string::npos; }));
    tool.signal(SIGINT);
    EXPECT_THAT(tool.finish().err, HasSubstr("--resume"));
    const results::ResultFile part = results::load(path);
    ASSERT_FALSE(part.run.complete);

    const Finished resumed = run(espbench({"run", "crypto.hash.sha1/64", "--resume", "-o", path}));
    ASSERT_EQ(resumed.status, 0) << resumed.err;
    const results::ResultFile whole = results::load(path);
    EXPECT_TRUE(whole.run.complete);
    ASSERT_EQ(whole.rows.size(), 15U);
    EXPECT_EQ(whole.rows[0].samples.at(0), part.rows[0].samples.at(0));
    EXPECT_EQ(whole.rows[0].n, 5U);
    EXPECT_EQ(whole.rows.back().n, 5U);
}

TEST(Resume, RefusesAFileFromAnotherBuild) {
    const TemporaryFolder folder;
    const std::string path = folder / "run.json";
    ASSERT_EQ(run(espbench({"run", "--program", built("modbus"), "--quick", "-o", path})).status,
              0);
    const std::string before = slurp(path);
    const Finished refused = run(espbench({"run", "--resume", "-o", path}));
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr("cannot resume"));
    EXPECT_EQ(slurp(path), before);
}

TEST(Soak, FindsALeakAndARareFailure) {
    const Measured soaked = measure({"--program", built("ailing"), "--soak", "4s"});
    const results::Row& leaky = soaked.row("mine.leaky");
    const double rounds = figure(leaky.counters, "rounds");
    ASSERT_GE(rounds, 2);
    // The device's own table of rows changes by a few bytes.
    EXPECT_NEAR(figure(leaky.counters, "heap_drift") / (rounds - 1), 4096, 100);
    EXPECT_NEAR(figure(soaked.row("mine.sound").counters, "heap_drift") / (rounds - 1), 0, 100);
    EXPECT_EQ(leaky.n, 3 * rounds);
    EXPECT_THAT(soaked.row("mine.flaky").reason,
                HasSubstr(fmt::format("1 of {} rounds failed", rounds)));
    EXPECT_EQ(soaked.status, 1);
    EXPECT_THAT(soaked.out, HasSubstr("p99"));
}

TEST(Soak, BacksOffFromADeadServer) {
    const Server dead;
    const Measured soaked =
        measure({"tls.handshake.tls13.rsa2048.full", "--soak", "4s", "--server", dead.address(),
                 "--ca", shared_pki().certificate_file("rsa2048", "root")});
    EXPECT_THAT(soaked.file.rows.at(0).reason, testing::ContainsRegex("^[1-5] of [1-5] rounds"));
}

}  // namespace
}  // namespace espbench::test
