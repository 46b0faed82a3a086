// espbench.exe under Wine, by itself in a folder, with the Linux port as its board.
#include <csignal>
#include <regex>

#include <gmock/gmock.h>

#include "shipping/board.hpp"
#include "support/chains.hpp"
#include "support/rows.hpp"
#include "support/simulated_board.hpp"

namespace espbench::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

// No one code page but UTF-8 has all of these letters.
const std::string kAwkward = "Zoë's 測定 & more";

// One Windows for all the tests, which ends with them.
class Wine {
public:
    Wine() {
        fs::create_directories(prefix_);
        run(command({"wineserver", "--persistent"}));
        const Finished booted = run(command({"wine", "wineboot", "--init"}));
        if (booted.status != 0) throw std::runtime_error("Wine does not start: " + booted.err);
        fs::create_directories(work());
        fs::copy_file(in_project("build-windows/bin/espbench.exe"), work() / "espbench.exe");
    }
    Wine(const Wine&) = delete;
    Wine& operator=(const Wine&) = delete;
    ~Wine() { run(command({"wineserver", "--kill"})); }

    // C:\ and kAwkward, where each command starts.
    [[nodiscard]] fs::path work() const { return prefix_ / "drive_c" / kAwkward; }

    [[nodiscard]] fs::path state() const {
        for (const auto& user : fs::directory_iterator(prefix_ / "drive_c/users")) {
            if (user.path().filename() != "Public") return user.path() / "AppData/Local/espbench";
        }
        throw std::runtime_error("Wine has no user");
    }

    [[nodiscard]] Command espbench(const Command& arguments) const {
        const std::string sdk = "C:\\" + kAwkward + "\\sdk";
        return Command{"env", "--chdir=" + work().string(), "IDF_PATH=" + sdk + "\\idf",
                       "IDF_PYTHON_ENV_PATH=" + sdk + "\\python", "STAND_IN_FOLDER=" + sdk} +
               command({"wine", "espbench.exe"}) + arguments;
    }

    void plug_in(const std::string& name, const std::string& terminal) const {
        fs::create_symlink(terminal, prefix_ / "dosdevices" / name);
    }

private:
    [[nodiscard]] Command command(const Command& words) const {
        return Command{"env",
                       "--unset=DISPLAY",
                       "LC_ALL=C.UTF-8",
                       "WINEDEBUG=-all",
                       "WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe=",
                       "WINEPREFIX=" + prefix_.string()} +
               words;
    }

    TemporaryFolder folder_;
    fs::path prefix_ = folder_ / "wine";
};

class Windows : public testing::Test {
protected:
    [[nodiscard]] Finished tool(const Command& arguments, const std::string& input = "") const {
        return run(wine.espbench(arguments), input);
    }

    [[nodiscard]] Measured measure_at(const std::string& port, const Command& filters) const {
        const Finished finished = tool(Command{"run", "--quick", "--port", port} + filters);
        if (finished.status != 0) throw std::runtime_error(finished.out + finished.err);
        return {finished, results::load(wine.state() / "last-run.json")};
    }

    static const Wine& the_wine() {
        state_home();  // First, so that it outlives Wine.
        static const Wine started;
        return started;
    }

    const Wine& wine = the_wine();
    TcpBoard board;
};

TEST_F(Windows, ItNeedsOnlyTheLibrariesOfWindows) {
    const std::string headers =
        run({"x86_64-w64-mingw32-objdump", "-p", wine.work() / "espbench.exe"}).out;
    const std::regex import("DLL Name: (\\S+)");
    const std::vector<std::string> names(
        std::sregex_token_iterator(headers.begin(), headers.end(), import, 1), {});
    EXPECT_THAT(names, AllOf(testing::Contains("KERNEL32.dll"),
                             testing::IsSubsetOf({"ADVAPI32.dll", "IPHLPAPI.DLL", "KERNEL32.dll",
                                                  "msvcrt.dll", "MSWSOCK.dll", "SETUPAPI.dll",
                                                  "USER32.dll", "WS2_32.dll"})));
}

TEST_F(Windows, ItDrivesABoardThroughTheTlsSection) {
    const Measured measured = measure_at(board.port(), {"tls", "https", "syslog", "dtls", "snmp"});
    EXPECT_GT(measured.file.rows.size(), 100U);
    for (const results::Row& row : measured.file.rows)
        EXPECT_EQ(row.status, Outcome::ok) << row.id << ": " << row.reason;
    EXPECT_GT(figure(measured.file.run.link, "round_trip_ns"), 0);
}

TEST_F(Windows, ItMeasuresThroughAComPort) {
    const SimulatedBoard serial;
    wine.plug_in("com16", serial.port());
    const std::string id = "tls.handshake.tls13.p256.full";
    EXPECT_EQ(measure_at("COM16", {id}).row(id).status, Outcome::ok);

    const Finished absent = tool({"run", "--port", "COM17"});
    EXPECT_EQ(absent.status, 2);
    EXPECT_THAT(absent.err,
                AllOf(HasSubstr("cannot open COM17"), HasSubstr("cable"), Not(HasSubstr(".."))));
}

TEST_F(Windows, TheConsoleTakesAScriptWithItsLineEnds) {
    const Finished finished = tool({"console", "--port", board.port()}, "info\r\nlist snmp\r\n");
    EXPECT_EQ(finished.status, 0) << finished.err;
    EXPECT_THAT(finished.out, AllOf(HasSubstr("snmp.key"), Not(HasSubstr("\r\r"))));
}

// Wine shows a file's access list as its mode.
TEST_F(Windows, KeysAreTheUsersAlone) {
    const Finished finished = tool({"pki", "--address", "192.0.2.7"});
    ASSERT_EQ(finished.status, 0) << finished.err;
    // Wine gives the owner's rights to the file's group too.
    const auto shared_rights = [&](const char* file) {
        return fs::status(wine.state() / "pki/p256" / file).permissions() & fs::perms::others_all;
    };
    EXPECT_EQ(shared_rights("root.key"), fs::perms::none);
    EXPECT_NE(shared_rights("root.pem"), fs::perms::none);
    const lab::Chain chain = lab::read_chain(wine.state() / "pki/p256/server.pem");
    EXPECT_TRUE(lab::is_for(chain.front().get(), "192.0.2.7"));
}

TEST_F(Windows, ALabKeepsItsPortsAndEndsAtCtrlC) {
    const Command arguments{"lab", "--first-port", "19400"};
    Process lab(wine.espbench(arguments));
    ASSERT_TRUE(lab.await_output("The lab is listening")) << lab.err();
    EXPECT_THAT(tool(arguments).err, HasSubstr("Is another lab running?"));
    lab.signal(SIGINT);
    const Finished finished = lab.finish(60s);
    EXPECT_EQ(finished.status, 0);
    EXPECT_THAT(finished.out, HasSubstr("cannot run mosquitto"));
    EXPECT_TRUE(fs::exists(wine.state() / "radius-19411/compose.yaml")) << finished.out;
}

TEST_F(Windows, CtrlCLeavesTheFinishedRows) {
    Process running(wine.espbench({"run", "crypto.hash.md5", "crypto.keygen", "--samples", "1000",
                                   "--port", board.port(), "-o", "cut.json"}));
    const std::string file = wine.work() / "cut.json";
    ASSERT_TRUE(eventually([&] { return slurp(file).find("md5/1024") != std::string::npos; }));
    running.signal(SIGINT);
    const Finished finished = running.finish(60s);
    EXPECT_EQ(finished.status, 1);
    EXPECT_THAT(finished.err, HasSubstr("--resume goes on"));
    EXPECT_FALSE(results::load(file).run.complete);
}

TEST_F(Windows, ReportsAreTheSameBytesAsOnLinux) {
    const std::string name = kAwkward + ".json";
    const std::string log = "wolfcrypt ü.txt";
    fs::copy_file(in_project("tests/data/logs/wolfcrypt.txt"), wine.work() / log);
    ASSERT_EQ(tool({"run", "crypto.hash", "--quick", "--port", board.port(), "-o", name}).status,
              0);
    for (const Command& arguments : std::initializer_list<Command>{
             {"report", name},
             {"report", name, "--format", "csv"},
             {"report", name, "--format", "html"},
             {"report", "--published", "--chip", "esp32", "--format", "markdown"},
             {"compare", name, name, "--fail-over", "1"},
             {"import", log, "--chip", "esp32", "--mhz", "240"}}) {
        const Finished here = tool(arguments);
        const Finished on_linux = run(
            Command{"env", "--chdir=" + wine.work().string(), in_project("build/bin/espbench")} +
            arguments);
        EXPECT_EQ(here.status, 0) << here.err;
        EXPECT_GT(here.out.size(), 100U);
        EXPECT_TRUE(here.out == on_linux.out) << testing::PrintToString(arguments);
    }
    EXPECT_THAT(tool({"report", "測定.json"}).err, HasSubstr("cannot read '測定.json'"));
}

TEST_F(Windows, FlashBuildsTheSourcesThatItCarries) {
    const fs::path sdk = wine.work() / "sdk";
    fs::create_directories(sdk);
    EXPECT_THAT(tool({"flash", "--port", board.port()}).err, HasSubstr("ESP-IDF prompt"));

    const StandInSdk stand_in(sdk, board.build());
    fs::create_directories(sdk / "python/Scripts");
    fs::copy_file(in_project("build-windows/bin/stand-in.exe"), sdk / "python/Scripts/python.exe");
    const std::string hard_to_quote = R"(rfc2217://a "b\" c\\d ü\)";
    const Finished finished = tool(
        {"flash", "--profile", "tuned", "--port", board.port(), "--flash-port", hard_to_quote});
    ASSERT_EQ(finished.status, 0) << finished.err;
    EXPECT_THAT(
        slurp(sdk / "calls"),
        AllOf(HasSubstr("\n--port\n" + hard_to_quote + "\n--baud\n460800\n"),
              HasSubstr("python.exe\nC:\\" + kAwkward + "\\sdk\\idf\\tools\\idf.py\n-C\n")));
    std::vector<fs::path> copies;
    for (const auto& entry : fs::directory_iterator(wine.state() / "cache")) {
        if (entry.is_directory()) copies.push_back(entry);
    }
    ASSERT_EQ(copies.size(), 1U);
    EXPECT_THAT(firmware_sources_missing_from(copies[0]), IsEmpty());
}

TEST_F(Windows, ItEstimatesAChipFromTheImagesThatItCarries) {
    const Finished finished =
        tool({"run", "--chip", "esp32c3", "tls.handshake.tls12.rsa2048.full", "snmp.udp.noauth"});
    ASSERT_EQ(finished.status, 0) << finished.out << finished.err;
    const results::ResultFile file = results::load(wine.state() / "last-run.json");
    EXPECT_EQ(file.rows.size(), 3U);
    for (const results::Row& row : file.rows)
        EXPECT_GT(row.median, 0.0) << row.id << ": " << row.reason;
}

TEST_F(Windows, ItChecksAChainWithAnySettings) {
    const TestChain chain("p256", "p256", "p256");
    write_file(wine.work() / "chain.pem", slurp(chain.chain_file()));
    const auto with_buffer = [&](const char* length) {
        write_file(wine.work() / "sdkconfig",
                   std::string("CONFIG_MBEDTLS_SSL_IN_CONTENT_LEN=") + length);
        return tool(
            {"check", "--chain", "chain.pem", "--chip", "esp32c6", "--sdkconfig", "sdkconfig"});
    };
    const Finished roomy = with_buffer("7001");
    EXPECT_EQ(roomy.status, 0) << roomy.out << roomy.err;
    EXPECT_THAT(roomy.out, HasSubstr("CONFIG_MBEDTLS_TUNING_X25519=y"));
    EXPECT_EQ(with_buffer("600").status, 1);
}

TEST_F(Windows, WhatItCannotDoNamesTheWayRound) {
    for (const Command& arguments :
         std::initializer_list<Command>{{"run"}, {"list"}, {"run", "--target", "rv32"}, {"tune"}}) {
        const Finished finished = tool(arguments);
        EXPECT_EQ(finished.status, 2);
        EXPECT_THAT(finished.err, AllOf(HasSubstr("--port"), HasSubstr("WSL")));
    }
    const Measured measured =
        measure_at(board.port(), {"eap.tls13.peap-mschapv2", "mqtt.publish.qos1/256"});
    for (const char* id : {"eap.tls13.peap-mschapv2", "mqtt.publish.qos1/256"})
        EXPECT_EQ(measured.row(id).status, Outcome::skipped);
    EXPECT_THAT(measured.err,
                AllOf(HasSubstr("docker compose up"), HasSubstr("run espbench on Linux")));
}

}  // namespace
}  // namespace espbench::test
