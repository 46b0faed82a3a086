// What commit 0e86d40 stored still opens, whole. That commit wrote tests/data/released: run.json
// by `run --samples 1`, pki/ and device/ by `provision` and the console's `set`. The keys are
// public now, and protect nothing.
#include <unistd.h>

#include "core/lab_ports.hpp"
#include "lab/pki.hpp"
#include "support/rows.hpp"

namespace espbench::test {
namespace {

namespace fs = std::filesystem;

std::string released(const std::string& name) {
    return in_project("tests/data/released/" + name);
}

TEST(Released, AResultFileGivesEveryRowItsFindingsAndAGate) {
    const Finished report = run(espbench({"report", released("run.json")}));
    EXPECT_EQ(report.status, 0) << report.err;
    EXPECT_THAT(report.out,
                AllOf(HasSubstr("389 ok, 25 skipped, 0 failed"), HasSubstr("For a data logger:"),
                      HasSubstr("For a TLS client's connection, reserve")));
    EXPECT_EQ(
        run(espbench({"compare", released("run.json"), released("run.json"), "--fail-over", "1"}))
            .status,
        0);
}

TEST(Released, APkiFolderOpensUnchangedAndMatchesTheDevicesSettings) {
    using namespace std::chrono;
    const TemporaryFolder folder;
    fs::copy(released("pki"), folder.path(), fs::copy_options::recursive);
    const lab::Pki pki(folder.path(), "127.0.0.1", sys_days(2027y / 1 / 1));
    EXPECT_THAT(pki.written(), testing::IsEmpty());
    EXPECT_EQ(pki.pre_shared_key(), slurp(released("device/psk")));
    for (const std::string type : {"rsa2048", "p256", "rsa4096"}) {
        const lab::Identity client = type == "rsa4096" ? pki.identity("rsa2048", "client-rsa4096")
                                                       : pki.identity(type, "client");
        EXPECT_EQ(lab::to_der(client.chain), slurp(released("device/cert-" + type)));
        EXPECT_EQ(lab::to_der(client.key.get()), slurp(released("device/key-" + type)));
    }
}

TEST(Released, ADevicesSettingsAreShownAndReachTheLabOfTheirPki) {
    const fs::path state = state_home() / "espbench";
    fs::remove_all(state / "pki");
    for (const char* part : {"pki", "device"})
        fs::copy(released(part), state / part, fs::copy_options::recursive);
    const Command device{built("espbench-device")};
    const std::string shown = run(device, "set\n").out;
    for (const char* line :
         {"lab +127.0.0.1:18400", "ssid +Café upstairs", "wifi-password +.hidden", "wifi-mode +sae",
          "time-server +time.example.org", "eap-user +zoë", "lab-secret +.hidden",
          "lab-user +espbench", "lab-password +.hidden"})
        EXPECT_THAT(shown, testing::ContainsRegex(line));

    const std::string block = std::to_string(20000 + getpid() % 400 * kLabBlockSize);
    const Process lab(espbench({"lab", "--first-port", block}));
    ASSERT_TRUE(lab.await_output("Ctrl-C stops it")) << lab.err();
    EXPECT_THAT(run(device, "set lab 127.0.0.1:" + block +
                                "\nset samples 1\nrun tls.handshake.tls12.*.full\n")
                    .out,
                HasSubstr("7 ok, 0 skipped, 0 failed"));
}

}  // namespace
}  // namespace espbench::test
