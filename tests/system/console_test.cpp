// The Linux port, as a person or a script uses it.
#include "system/console.hpp"

#include <algorithm>
#include <csignal>
#include <sstream>

#include "results/json.hpp"
#include "support/expect.hpp"
#include "support/process.hpp"

namespace espbench::test {
namespace {

results::ResultFile exported(const std::string& output) {
    const std::size_t start = output.rfind("{\"format\"");
    return results::from_json_text(output.substr(start, output.rfind('}') + 1 - start));
}

TEST(Console, MeasuresReportsAndExports) {
    const std::string output =
        console("set samples 7\ncrypto hash\nreport crypto.hash.md5\nexport json\n");
    EXPECT_THAT(output,
                AllOf(HasSubstr("host: measured on a PC"), HasSubstr("Accelerators  aes absent"),
                      HasSubstr("42 ok, 0 skipped, 0 failed"), HasSubstr("6 ok, 0 skipped")));
    const results::ResultFile file = exported(output);
    EXPECT_TRUE(file.run.complete);
    ASSERT_EQ(file.rows.size(), 42U);
    for (const results::Row& row : file.rows) {
        EXPECT_EQ(row.n, 7U);
        EXPECT_TRUE(row.samples.empty());
        EXPECT_TRUE(row.min <= row.median && row.median <= row.p95 && row.p95 == row.max) << row.id;
    }
}

TEST(Console, MeasuresOneLibraryOrAll) {
    const auto rows = [](const std::string& provider) {
        return exported(console("set provider " + provider +
                                "\nrun crypto.hash.sha256/16\nexport json\n"))
            .rows;
    };
    EXPECT_THAT(rows("wolfssl"), ElementsAre(testing::Field(&results::Row::provider, "wolfssl")));
    EXPECT_EQ(rows("all").size(), 4U);
    EXPECT_THAT(console("set provider openssl\n"), HasSubstr("a library that 'info' names"));
}

TEST(Console, AnyLetterCaseAndLineEndWillDo) {
    EXPECT_EQ(
        exported(console("SET Samples QUICK\rRun CRYPTO.Hash.MD5/16\r\nEXPORT Json")).rows.at(0).n,
        3U);
}

TEST(Console, RepeatingReplacesARowAndResetForgetsThem) {
    const std::string twice = "run harness\nset samples 4\nrun harness\n";
    EXPECT_EQ(exported(console(twice + "export json\n")).rows.at(0).n, 4U);
    EXPECT_TRUE(exported(console(twice + "reset\nexport json\n")).rows.empty());
}

TEST(Console, CsvHasAFieldForEachTitle) {
    const std::string output = console("run harness crypto.hash.md5/16\nexport csv\n");
    std::istringstream lines(output.substr(output.find("id,provider")));
    std::vector<std::ptrdiff_t> commas;
    for (std::string line; std::getline(lines, line) && !line.starts_with("bench>");)
        commas.push_back(std::ranges::count(line, ','));
    EXPECT_THAT(commas, ElementsAre(20, 20, 20));
    EXPECT_THAT(output, HasSubstr("crypto.hash.md5/16,mbedtls,,linux,host,ok,ns,16,"));
}

TEST(Console, MistakesSayWhatToTryAndItCarriesOn) {
    for (const auto& [line, advice] : std::initializer_list<std::pair<std::string, std::string>>{
             {"frobnicate", "Type 'help'"},
             {"run crypto.hash crypto.hsah", "Did you mean 'crypto.hash'"},
             {"run", "usage: run FILTER"},
             {"crypto hush", "Try one of: hash"},
             {"export xml", "Try json or csv"},
             {"set samples 0", "from 1 to 1000"},
             {"set colour red", "Type 'set'"},
             {std::string(5000, 'x'), "limit is 512"},
             {"\x01\xfe\x80", "check the baud rate"}}) {
        const std::string output = console(line + "\nreport\n");
        EXPECT_THAT(output, AllOf(HasSubstr("error: "), HasSubstr(advice),
                                  HasSubstr("Nothing has been measured")));
    }
}

TEST(Console, AMistakeInGivingASecretDoesNotShowIt) {
    EXPECT_THAT(
        console("set wifi-password=hunter22\nwifi-password=hunter22\nwifi-password hunter22\n"
                "set wifi-pasword hunter22\nsnmp user bob hunter22 AES hunter22\n"),
        AllOf(HasSubstr("unknown setting 'wifi-password'"), Not(HasSubstr("hunter"))));
}

TEST(Console, ListLeavesKeyGenerationToThoseWhoNameIt) {
    EXPECT_THAT(console("list\n"), HasSubstr("crypto.keygen.rsa2048"));
    EXPECT_THAT(console("list crypto\n"),
                AllOf(HasSubstr("crypto.rsa.2048.sign"), Not(HasSubstr("crypto.keygen"))));
}

TEST(Console, CtrlCStopsARunAndKeepsItsRows) {
    for (const bool as_signal : {false, true}) {
        Process device({built("espbench-device")});
        device.type("set samples 1000\nrun harness crypto.rsa.4096\n");
        ASSERT_TRUE(device.await_output("harness.empty"));
        as_signal ? device.signal(SIGINT) : device.type("\x03");
        device.type("export json\n");
        const std::string output = device.finish().out;
        EXPECT_THAT(output, HasSubstr("Stopped by Ctrl-C"));
        EXPECT_EQ(exported(output).rows.size(), 1U);
        EXPECT_FALSE(exported(output).run.complete);
    }
}

TEST(KnownAnswers, AreWhatOpenSslComputes) {
    EXPECT_EQ(run({built("known-answers")}).out,
              slurp(in_project("device/suites/crypto/known_answers.inc")));
}

}  // namespace
}  // namespace espbench::test
