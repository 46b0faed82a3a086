// The espbench command, on the Linux port by each kind of line.
#include <algorithm>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <numeric>

#include <fmt/core.h>

#include "results/store.hpp"
#include "support/expect.hpp"
#include "support/process.hpp"

namespace espbench::test {
namespace {

class RunTest : public testing::Test {
protected:
    // The Linux port behind a TCP port, as a board is behind a serial server.
    std::string serve_on_tcp(const std::string& program = built("espbench-device")) {
        const std::uint16_t port = free_port();
        server.emplace(Command{"socat", fmt::format("TCP-LISTEN:{},bind=127.0.0.1,nodelay", port),
                               "EXEC:" + program + ",nofork"});
        EXPECT_TRUE(eventually([&] { return is_listening(port); }));
        return fmt::format("tcp://127.0.0.1:{}", port);
    }

    // Starts a run whose first row comes at once and whose second takes minutes.
    void start_long_run(const std::string& port) {
        tool.emplace(espbench({"run", "harness", "crypto.rsa.4096.sign", "--samples", "1000",
                               "--port", port, "-o", file}));
        ASSERT_TRUE(tool->await_output("[2/2]"));
    }

    void expect_partial_file(const std::string& message) {
        const Finished finished = tool->finish();
        EXPECT_EQ(finished.status, 1);
        EXPECT_THAT(finished.err, HasSubstr(message));
        EXPECT_THAT(finished.out, AllOf(HasSubstr("harness.empty"), HasSubstr("Incomplete")));
        EXPECT_FALSE(results::load(file).run.complete);
        EXPECT_EQ(results::load(file).rows.size(), 1U);
    }

    TemporaryFolder folder;
    std::string file = folder / "results.json";
    std::optional<Process> server;
    std::optional<Process> tool;
};

TEST_F(RunTest, MeasuresEveryCryptoCaseAndSavesFiguresThatFollowFromTheSamples) {
    const Finished finished = run(espbench({"run", "crypto", "--quick", "-o", file}));
    ASSERT_EQ(finished.status, 0) << finished.err;
    EXPECT_THAT(finished.err, HasSubstr("s left"));
    const results::ResultFile saved = results::load(file);
    EXPECT_EQ(saved.run.evidence, Evidence::host);
    EXPECT_TRUE(saved.run.complete);
    EXPECT_EQ(saved.rows.size(), 222U);
    for (results::Row row : saved.rows) {
        if (row.status == Outcome::skipped) {
            EXPECT_THAT(row.id, testing::ContainsRegex("25519|mlkem|mldsa"));
            continue;
        }
        ASSERT_EQ(row.samples.size(), 3U) << row.id;
        std::ranges::sort(row.samples);
        EXPECT_EQ(row.median, row.samples[1]);
        EXPECT_EQ(row.p95, row.samples[2]);
        EXPECT_TRUE(row.heap_peak && row.heap_largest && row.stack && row.first > 0.0) << row.id;
    }
    EXPECT_EQ(run(espbench({"report", file})).out, finished.out);
}

TEST_F(RunTest, APcsSamplesAreTakenInRoundsBesideTheReferenceLoad) {
    ASSERT_EQ(run(espbench({"run", "crypto.hash.sha2*/1024", "-o", file})).status, 0);
    const results::ResultFile saved = results::load(file);
    ASSERT_EQ(saved.rows.size(), 2U);
    for (const results::Row& row : saved.rows) {
        EXPECT_GE(row.rounds.size(), 11U);
        EXPECT_THAT(row.reference,
                    AllOf(testing::SizeIs(row.rounds.size()), testing::Each(testing::Gt(0))));
        EXPECT_EQ(std::reduce(row.rounds.begin(), row.rounds.end()), row.samples.size());
        EXPECT_EQ(row.running.size(), row.rounds.size());
        EXPECT_TRUE(row.ci95 && row.stack);
    }
}

TEST_F(RunTest, ReportWithNoFileShowsTheLastRun) {
    ASSERT_EQ(run(espbench({"run", "crypto.hash.md5", "crypto.rng", "--quick"})).status, 0);
    EXPECT_THAT(run(espbench({"report", "--only", "crypto.rng"})).out,
                AllOf(HasSubstr("ctr-drbg"), Not(HasSubstr("md5"))));
}

TEST_F(RunTest, ListNamesWhatRunWouldMeasure) {
    EXPECT_EQ(run(espbench({"list", "*.MD5/1*"})).out,
              "crypto.hash.md5/16\ncrypto.hash.md5/1024\ncrypto.hash.md5/16384\n");
    EXPECT_THAT(run(espbench({"list"})).out, HasSubstr("crypto.keygen.rsa3072\n"));
}

TEST_F(RunTest, ConsoleCarriesAScript) {
    const Finished finished =
        run(espbench({"console", "--port", serve_on_tcp()}), "run harness\r\ninfo\n");
    EXPECT_EQ(finished.status, 0);
    EXPECT_THAT(finished.out, HasSubstr("1 rows in"));
}

TEST_F(RunTest, WorksOverASerialPort) {
    const std::string terminal = folder / "tty";
    server.emplace(
        Command{"socat", "PTY,rawer,link=" + terminal, "EXEC:" + built("espbench-device")});
    ASSERT_TRUE(eventually([&] { return std::filesystem::exists(terminal); }));
    const Finished finished =
        run(espbench({"run", "crypto.mac", "--quick", "--port", terminal, "-o", file}));
    EXPECT_EQ(finished.status, 0) << finished.err;
    EXPECT_EQ(results::load(file).rows.size(), 18U);
}

TEST_F(RunTest, BadInputExitsWith2AndSparesTheOldFile) {
    std::ofstream(file) << "old";
    for (const auto& [arguments, advice] : std::initializer_list<std::pair<Command, std::string>>{
             {{"run", "crypto", "crypto.rssa", "-o", file}, "Did you mean 'crypto.rsa'"},
             {{"run", "--provider", "nothing", "-o", file}, "Try one of: all, mbedtls"},
             {{"run", "--port", folder / "ttyUSB9", "-o", file}, "heck the cable"},
             {{"run", "--port", fmt::format("tcp://127.0.0.1:{}", free_port()), "-o", file},
              "listens there"},
             {{"run", "--port", "tcp://127.0.0.1", "-o", file}, "tcp://HOST:PORT"},
             {{"run", "-o", folder / "missing/results.json"}, "cannot write"},
             {{"run", "-o", folder.path()}, "not a file"},
             {{"run", "--samples", "0"}, "espbench run --help"},
             {{"run", "--samples", "5", "--quick"}, "excludes"},
             {{"frobnicate"}, "espbench --help"},
             {{"report", file}, "not JSON"},
             {{"report", folder / "absent.json"}, "No such file"},
             {{"report", "/dev/zero"}, "64 MiB"}}) {
        const Finished finished = run(espbench(arguments));
        EXPECT_EQ(finished.status, 2) << advice;
        EXPECT_THAT(finished.err, HasSubstr(advice));
        EXPECT_EQ(finished.out, "");
    }
    EXPECT_EQ(slurp(file), "old");
}

TEST_F(RunTest, ATargetThatDiesLeavesTheFinishedRows) {
    start_long_run(serve_on_tcp());
    server->signal(SIGKILL);
    expect_partial_file("lost tcp://");
}

TEST_F(RunTest, ATargetThatGoesSilentLeavesTheFinishedRows) {
    start_long_run(serve_on_tcp());
    server->signal(SIGSTOP);
    expect_partial_file("during crypto.rsa.4096.sign");
}

TEST_F(RunTest, CtrlCLeavesTheFinishedRows) {
    start_long_run(serve_on_tcp());
    tool->signal(SIGINT);
    expect_partial_file("interrupted");
}

TEST_F(RunTest, SomeOtherFirmwareIsNoTarget) {
    const Finished finished = run(espbench({"run", "--port", serve_on_tcp("cat"), "-o", file}));
    EXPECT_EQ(finished.status, 1);
    EXPECT_THAT(finished.err, HasSubstr("no greeting"));
}

}  // namespace
}  // namespace espbench::test
