// What `run -o` does to a file that exists, is in use, or cannot be written.
#include <csignal>
#include <filesystem>

#include "results/rounds.hpp"
#include "support/made_up_runs.hpp"
#include "support/rows.hpp"
#include "support/servers.hpp"

namespace espbench::test {
namespace {

class OutputFile : public testing::Test {
protected:
    [[nodiscard]] Command command(const Command& arguments) const {
        return espbench(Command{"run", "-o", file} + arguments);
    }

    [[nodiscard]] Command against_server() const {
        return command({"tls.handshake.tls13.rsa2048.full", "--quick", "--server", server.address(),
                        "--ca", shared_pki().certificate_file("rsa2048", "root")});
    }

    TemporaryFolder folder;
    std::string file = folder / "run.json";
    Server server;
};

TEST_F(OutputFile, TheLastGoodRunOutlivesAnyNumberOfBadOnes) {
    ASSERT_EQ(run(command({"crypto.hash.md5", "--quick"})).status, 0);
    const std::string good = slurp(file);
    ASSERT_EQ(run(against_server()).status, 1);
    EXPECT_EQ(slurp(file + ".old"), good);
    for (int i = 0; i < 2; ++i) ASSERT_EQ(run(against_server()).status, 1);
    EXPECT_EQ(slurp(file + ".old.1"), good);
    EXPECT_FALSE(std::filesystem::exists(file + ".old.2"));
}

TEST_F(OutputFile, ARunOnOnePageIsNotResumedOnAnother) {
    ASSERT_EQ(run(against_server() + Command{"--path", "/small"}).status, 1);
    const Finished refused = run(against_server() + Command{"--path", "/big", "--resume"});
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr("other values of --name, --path"));
}

TEST_F(OutputFile, NeverReplacesAFileThatTheRunReads) {
    const std::string input = folder / "mine";
    write_file(input, "ssid = mine\n");
    const Command to_a_server{"--server", server.address()};
    for (const Command& reading :
         {Command{"--network", input}, to_a_server + Command{"--ca", input},
          to_a_server + Command{"--client-cert", input, "--client-key", input}}) {
        EXPECT_THAT(run(command(reading + Command{"tls", "--html", input})).err,
                    HasSubstr("replace its own input"));
        EXPECT_EQ(slurp(input), "ssid = mine\n");
    }
}

TEST_F(OutputFile, ATableThatIsLostIsAFailure) {
    const Finished finished = run(Command{"bash", "-c", R"(exec "$@" >/dev/full)", "-"} +
                                  command({"harness", "--quick"}));
    EXPECT_EQ(finished.status, 1);
    EXPECT_THAT(finished.err, HasSubstr("standard output"));
}

TEST_F(OutputFile, KeepsItsModeAndGoodRunsLeaveOneOldFile) {
    using std::filesystem::perms;
    const Command quick = command({"harness", "--quick"});
    ASSERT_EQ(run(quick).status, 0);
    const perms mode = perms::owner_read | perms::owner_write | perms::group_read;
    std::filesystem::permissions(file, mode);
    for (int i = 0; i < 2; ++i) ASSERT_EQ(run(quick).status, 0);
    EXPECT_EQ(std::filesystem::status(file).permissions(), mode);
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 2);
}

TEST_F(OutputFile, WithNoRoomTheRowsArePrintedAndTheOldFileStays) {
    ASSERT_EQ(run(command({"harness", "--quick"})).status, 0);
    const std::string before = slurp(file);
    // The limit is on files, so what is printed goes through a pipe.
    const Finished finished =
        run(Command{"bash", "-o", "pipefail", "-c", R"((ulimit -f 0; exec "$@" 2>&1) | cat)", "-"} +
            command({"crypto.hash.md5", "--quick"}));
    EXPECT_EQ(finished.status, 1);
    EXPECT_THAT(finished.out, AllOf(HasSubstr("6 ok, 0 skipped"), HasSubstr("not all saved")));
    EXPECT_EQ(slurp(file), before);
}

TEST_F(OutputFile, ASecondRunIsRefusedUntilTheFirstHasEnded) {
    Process first(command({"crypto.rsa.4096.sign", "--samples", "1000"}));
    ASSERT_TRUE(first.await_output("[1/1]"));
    const Command second = command({"harness", "--quick"});
    const Finished refused = run(second);
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr("another run is writing"));
    first.signal(SIGKILL);
    first.finish();
    EXPECT_EQ(run(second).status, 0);
}

TEST_F(OutputFile, ARetryThatFailsTooKeepsTheRoundsThatHadPassed) {
    ASSERT_EQ(run(against_server()).status, 1);
    results::ResultFile outage = results::load(file);
    outage.rows.at(0) = results::failed_after(row_with(outage.rows.at(0).id, {12'345}), "lost");
    results::save(outage, file);
    ASSERT_EQ(run(against_server() + Command{"--resume"}).status, 1);
    EXPECT_THAT(slurp(file), testing::ContainsRegex("refused.*passed_rounds.*12345"));
}

TEST_F(OutputFile, ResumingRetriesAFailedRowAndNoOther) {
    const Command both = against_server() + Command{"harness"};
    ASSERT_EQ(run(both).status, 1);
    const Measured first{{}, results::load(file)};
    start_nginx(server, shared_pki().certificate_file("rsa2048", "server"),
                shared_pki().key_file("rsa2048", "server"), "ssl_protocols TLSv1.3;");
    const Measured resumed{run(both + Command{"--resume"}), results::load(file)};
    EXPECT_EQ(resumed.status, 0) << resumed.out;
    EXPECT_EQ(resumed.file.rows.size(), 2U);
    EXPECT_EQ(resumed.row("harness.empty").samples, first.row("harness.empty").samples);
}

}  // namespace
}  // namespace espbench::test
