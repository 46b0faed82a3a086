// The Linux port's agent, as net-snmp's own programs find it.
#include <algorithm>
#include <fstream>
#include <tuple>

#include <fmt/core.h>

#include "support/expect.hpp"
#include "support/process.hpp"
#include "system/console.hpp"

namespace espbench::test {
namespace {

const std::string sys_descr = "1.3.6.1.2.1.1.1.0";
const std::string engine_boots = "1.3.6.1.6.3.10.2.1.2.0";
const std::string default_user =
    "-u benchuser -l authPriv -a SHA-256 -A benchAuthPassword -x AES -X benchPrivPassword";

// A command line of net-snmp's, kept from the user's own settings and MIBs.
std::string net_snmp(const std::string& line) {
    const std::string folder = state_home() / "net-snmp";
    const Finished finished = run({"env", "MIBS=", "SNMPCONFPATH=" + folder,
                                   "SNMP_PERSISTENT_DIR=" + folder, "sh", "-c", line});
    return finished.out + finished.err;
}

// The console with its agent running. Tests that run side by side never share a port.
class Device {
public:
    explicit Device(const std::string& first = "") {
        type(first + "\nsnmp agent " + std::to_string(port_));
    }

    // Returns all output so far, once the lines have been carried out.
    std::string type(const std::string& lines) {
        const std::string mark = fmt::format("mark{}", ++marks_);
        process_.type(lines + "\n" + mark + "\n");
        EXPECT_TRUE(process_.await_output("unknown command '" + mark + "'")) << process_.err();
        return process_.out();
    }

    // Patient, unless the options say otherwise, because a test's machine may be busy.
    [[nodiscard]] std::string ask(const std::string& program, const std::string& options,
                                  const std::string& names = sys_descr) const {
        return net_snmp(fmt::format("{} -v3 -On -t 30 -r 0 {} 127.0.0.1:{} {}", program, options,
                                    port_, names));
    }

    [[nodiscard]] std::uint16_t port() const { return port_; }

private:
    std::uint16_t port_ = free_port();
    Process process_{{built("espbench-device")}};
    int marks_ = 0;
};

const auto is_served = HasSubstr(".1.3.6.1.2.1.1.1.0 = STRING: \"espbench on linux\"");

class Snmp : public testing::Test {
    void SetUp() override { std::filesystem::remove_all(state_home() / "espbench"); }
};

class SnmpPairs : public Snmp,
                  public testing::WithParamInterface<std::tuple<std::string, std::string>> {};

TEST_P(SnmpPairs, GetWalkAndBulkWalk) {
    const auto& [auth, priv] = GetParam();
    const Device device(fmt::format("snmp user u {} authPassword {} privPassword", auth, priv));
    const std::string user =
        fmt::format("-u u -l authPriv -a {} -A authPassword -x {} -X privPassword", auth, priv);
    EXPECT_THAT(device.ask("snmpget", user), is_served);
    for (const char* program : {"snmpwalk", "snmpbulkwalk"}) {
        const std::string walk = device.ask(program, user, "1.3.6");
        EXPECT_THAT(walk, AllOf(is_served, HasSubstr("15.1.1.5.0 = Counter32: 0"),
                                HasSubstr("15.1.1.6.0 = No more variables")));
        EXPECT_EQ(std::ranges::count(walk, '='), 26) << walk;
    }
}

INSTANTIATE_TEST_SUITE_P(All, SnmpPairs,
                         testing::Combine(testing::Values("MD5", "SHA", "SHA-224", "SHA-256",
                                                          "SHA-384", "SHA-512"),
                                          testing::Values("DES", "AES", "AES-192", "AES-256",
                                                          "AES-192-C", "AES-256-C")));

std::string printed_walk(const std::string& output) {
    const std::size_t start = output.find("snmpwalk");
    return output.substr(start, output.find('\n', start) - start);
}

TEST_F(Snmp, ThePrintedLineWorks) {
    Device device;
    EXPECT_THAT(net_snmp(printed_walk(device.type(""))), HasSubstr("espbench on linux"));
}

TEST_F(Snmp, OnANetworkThePublishedPasswordsGiveWayToTheDevicesOwn) {
    const std::string port = std::to_string(free_port());
    const auto try_agent = [&] {
        // The preload keeps the agent on loopback all the same.
        const Process agent({"env", "LD_PRELOAD=" + built("loopback-only.so"),
                             "ASAN_OPTIONS=verify_asan_link_order=0", built("espbench-device")});
        agent.type("snmp agent 192.0.2.7:" + port + '\n');
        EXPECT_TRUE(agent.await_output(" 1.3.6\n")) << agent.out();
        std::string walk = printed_walk(agent.out());
        walk.replace(walk.find("192.0.2.7"), 9, "127.0.0.1");
        EXPECT_THAT(net_snmp(walk), HasSubstr("espbench on linux"));
        EXPECT_THAT(
            net_snmp(fmt::format("snmpget -v3 {} 127.0.0.1:{} {}", default_user, port, sys_descr)),
            HasSubstr("Authentication failure"));
        return walk;
    };
    const std::string first = try_agent();
    EXPECT_EQ(try_agent(), first);
    std::filesystem::remove_all(state_home() / "espbench");
    EXPECT_NE(try_agent(), first);
}

// The messages are those that the same mistakes draw from snmpd, but for Set's: noAccess.
TEST_F(Snmp, MistakesGiveNetSnmpsUsualMessages) {
    const Device device("snmp user plain SHA authPassword");
    for (const auto& [options, message] :
         std::initializer_list<std::pair<std::string, std::string>>{
             {"-A wrongPassword", "Authentication failure (incorrect password, community or key)"},
             {"-X wrongPassword -t 0.2", "Timeout: No Response"},
             {"-u stranger", "Unknown user name"},
             {"-u plain", "Unsupported security level"},
             {"-l authNoPriv", "authorizationError"},
             {"-l noAuthNoPriv", "authorizationError"}}) {
        EXPECT_THAT(device.ask("snmpget", default_user + " " + options),
                    AllOf(HasSubstr(message), Not(is_served)));
    }
    EXPECT_THAT(device.ask("snmpset", default_user, "1.3.6.1.2.1.1.5.0 s name"),
                HasSubstr("notWritable"));
    EXPECT_THAT(device.ask("snmpget", "-u plain -l authNoPriv -a SHA -A authPassword"), is_served);
    EXPECT_THAT(device.ask("snmpwalk", default_user, "1.3.6.1.6.3.15"),
                AllOf(HasSubstr("1.1.0 = Counter32: 1"), HasSubstr("1.3.0 = Counter32: 1"),
                      HasSubstr("1.5.0 = Counter32: 1")));
}

TEST_F(Snmp, AManagerWithTheWrongTimeIsToldTheRightOne) {
    Device device;
    const std::string output = device.type("");
    const std::string id = output.substr(output.find("Engine ID ") + 10, 26);
    EXPECT_THAT(
        device.ask("snmpget", default_user + " -r 1 -Z 1,9000 -e " + id, "1.3.6.1.6.3.15.1.1.2.0"),
        HasSubstr("Counter32: 1"));
}

TEST_F(Snmp, ARestartKeepsUsersAndCountsABootAndNoPasswordIsStored) {
    const std::string user = "-u kept -l authPriv -a MD5 -A authPassword -x DES -X privPassword";
    EXPECT_THAT(Device("snmp user kept MD5 authPassword DES privPassword")
                    .ask("snmpget", user, engine_boots),
                HasSubstr("INTEGER: 1"));
    Device device;
    EXPECT_THAT(device.ask("snmpget", user, engine_boots), HasSubstr("INTEGER: 2"));
    device.type(fmt::format("snmp agent\nsnmp agent stop\nsnmp agent {}", device.port()));
    EXPECT_THAT(device.ask("snmpget", user, engine_boots), HasSubstr("INTEGER: 3"));
    EXPECT_THAT(slurp(state_home() / "espbench/device/snmp-engine"),
                AllOf(HasSubstr("kept"), Not(HasSubstr("Password"))));
}

TEST_F(Snmp, UsersChangeWhileTheAgentRuns) {
    Device device;
    device.type("snmp user benchuser sha-256 'my own words' aes benchPrivPassword");
    EXPECT_THAT(device.ask("snmpget", default_user), HasSubstr("Authentication failure"));
    EXPECT_THAT(device.ask("snmpget", default_user + " -A 'my own words'", engine_boots),
                HasSubstr("INTEGER: 1"));
    EXPECT_THAT(console("snmp user\n"), AllOf(HasSubstr("benchuser"), Not(HasSubstr("public"))));
    device.type("snmp user benchuser remove");
    EXPECT_THAT(device.ask("snmpget", default_user), HasSubstr("Unknown user name"));
}

TEST_F(Snmp, ThereIsRoomForEightUsersOfOnesOwn) {
    std::string lines;
    for (int i = 1; i <= 9; ++i) lines += fmt::format("snmp user u{} MD5 password\n", i);
    EXPECT_THAT(console(lines + "snmp user u1 SHA password\n"),
                AllOf(HasSubstr("'u8', in place of the default"), HasSubstr("room for 8 users"),
                      Not(HasSubstr("'u9'")), HasSubstr("Replaced the user 'u1'")));
}

TEST_F(Snmp, MistakesAtTheConsoleSayWhatToTry) {
    const Device other;
    for (const auto& [line, advice] : std::initializer_list<std::pair<std::string, std::string>>{
             {"snmp walk", "usage: snmp"},
             {"snmp agent 65536", "from 1 to 65535"},
             {"snmp agent 0", "from 1 to 65535"},
             {fmt::format("snmp agent 127.0.0.1:{}", other.port()), "another port"},
             {"snmp user u SHA 1234567", "at least 8 characters"},
             {"snmp user u SHA 12345678 AES 1234567", "at least 8 characters"},
             {"snmp user u SHA-3 12345678", "MD5 SHA SHA-224"},
             {"snmp user u SHA 12345678 3DES 12345678", "DES AES AES-192"},
             {"snmp user u SHA 12345678 AES", "usage: snmp"},
             {"snmp user u remove", "no such user"}}) {
        EXPECT_THAT(console(line + "\nsnmp agent stop\n"),
                    AllOf(HasSubstr("error: "), HasSubstr(advice), HasSubstr("No agent")));
    }
}

TEST_F(Snmp, ADamagedStoreIsRefusedUntilItIsReset) {
    console("snmp user\n");
    std::ofstream(state_home() / "espbench/device/snmp-engine") << "damaged";
    EXPECT_THAT(console(fmt::format("snmp agent {}\n", free_port())),
                AllOf(HasSubstr("damaged"), HasSubstr("snmp reset"), Not(HasSubstr("listening"))));
    EXPECT_THAT(Device("snmp reset").ask("snmpget", default_user), is_served);
}

}  // namespace
}  // namespace espbench::test
