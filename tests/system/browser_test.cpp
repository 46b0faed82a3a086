// The HTML report in Chromium. tests/browser/probe.js does the looking and clicking.
#include <fstream>
#include <map>
#include <sstream>
#include <utility>

#include <fmt/core.h>
#include <unistd.h>

#include "support/four_chips.hpp"
#include "support/made_up.hpp"
#include "support/made_up_codecs.hpp"
#include "support/made_up_storage.hpp"
#include "support/rows.hpp"

namespace espbench::test {
namespace {

using Seen = std::map<std::string, std::string>;

struct Screen {
    int width;
    bool is_dark;
};
constexpr Screen kDesktop{1280, false};
constexpr Screen kPhone{360, true};

constexpr const char* kErrorTrap =
    "<script>errors = []; addEventListener('error', (event) => errors.push(event.message));"
    "addEventListener('securitypolicyviolation', (event) => errors.push(event.blockedURI));"
    "</script>";

// A window cannot be as narrow as a phone, and a frame can.
constexpr const char* kFrame =
    "<pre></pre><script>onmessage = (event) => document.querySelector('pre').append(event.data)"
    "</script><iframe src=page.html width={} height=800></iframe>";

Seen parse(const std::string& document) {
    const std::size_t start = document.find("<pre>") + std::string_view("<pre>").size();
    std::istringstream lines(document.substr(start, document.find("</pre>") - start));
    Seen seen;
    for (std::string name, value; std::getline(lines, name, '=');) {
        std::getline(lines, value);
        seen[name] = std::exchange(value, "");
    }
    return seen;
}

class BrowserTest : public testing::Test {
protected:
    std::string saved(const results::ResultFile& file, const std::string& name = "run.json") {
        results::save(file, folder / name);
        return folder / name;
    }

    Finished browse(const Command& arguments) {
        Command chromium{"chromium",
                         "--headless",
                         "--disable-gpu",
                         "--no-first-run",
                         "--disable-sync",
                         "--disable-quic",
                         "--host-resolver-rules=MAP * ~NOTFOUND",
                         "--disable-background-networking",
                         "--disable-component-update",
                         "--disable-dev-shm-usage",
                         "--user-data-dir=" + folder / "profile",
                         "--virtual-time-budget=10000"};
        // As root it does not start otherwise.
        if (geteuid() == 0) chromium.emplace_back("--no-sandbox");
        return run(chromium + arguments);
    }

    // What the probe saw. It also checks what must hold for every page.
    Seen open(Command arguments, Screen screen) {
        arguments.insert(arguments.begin(), {"report", "--format", "html"});
        std::string page = run(espbench(arguments)).out;
        page.insert(page.find("<title>"), kErrorTrap);
        page.insert(page.rfind("</body>"),
                    "<script>" + slurp(in_project("tests/browser/probe.js")) + "</script>");
        std::ofstream(folder / "page.html") << page;
        std::ofstream(folder / "frame.html") << fmt::format(kFrame, screen.width);

        const Finished finished =
            browse({fmt::format("--blink-settings=preferredColorScheme={}", screen.is_dark ? 0 : 1),
                    "--dump-dom", "file://" + folder / "frame.html"});
        Seen seen = parse(finished.out);
        EXPECT_THAT(seen, testing::IsSupersetOf(
                              Seen{{"errors", ""},
                                   {"overflow", "0"},
                                   {"hidden of the answer", "0"},
                                   {"requests", "0"},
                                   {"injected", "false"},
                                   {"findings with no evidence", "0"},
                                   {"left by a vain filter", "0"},
                                   {"dark", screen.is_dark ? "true" : "false"},
                                   {"dark after the switch", screen.is_dark ? "false" : "true"}}))
            << finished.err;
        return seen;
    }

    TemporaryFolder folder;
};

TEST_F(BrowserTest, ARealRunHasFindingsAndThenEveryChartOnAnyScreen) {
    const std::string file = saved(measure({"logger", "crypto.ecdsa.p256"}).file);
    for (const Screen screen : {kDesktop, kPhone}) {
        Seen seen = open({file}, screen);
        EXPECT_EQ(seen["sections"], "answer,findings,charts,rows");
        for (const char* panel : {"throughput", "public-key", "handshakes", "memory"})
            EXPECT_EQ(seen[panel], "host") << panel;
        EXPECT_EQ(seen["distribution"], "host,host");
        EXPECT_THAT(seen["filtered rows"],
                    testing::MatchesRegex("tls.handshake.tls13.p256.full( .mbedtls.)?"));
        EXPECT_EQ(seen["filtered panels"], "handshakes,memory,distribution");
    }
}

TEST_F(BrowserTest, RunsStandSideBySideWithTheirOwnFigures) {
    results::ResultFile chip = results::load(in_project("tests/data/results-v1.json"));
    const std::string emulated = saved(chip, "emulated.json");
    chip.run.evidence = Evidence::estimated;
    const std::string estimated = saved(chip, "estimated.json");
    chip.run.evidence = Evidence::silicon;

    Seen seen = open({saved(chip), estimated}, kDesktop);
    EXPECT_EQ(seen["sections"], "answer,findings,charts,side-by-side,rows");
    EXPECT_EQ(seen["throughput"], "silicon,estimated");
    EXPECT_EQ(seen["first point"], R"({"x":64,"y":640000000})");
    EXPECT_EQ(seen["first stack"], "hello 1500000,waiting 1000000");
    EXPECT_EQ(seen["cheapest"], "crypto.hash.sha256/64");
    EXPECT_EQ(seen["dearest"], "crypto.keygen.rsa2048");

    // An emulator's times are not drawn.
    EXPECT_EQ(open({saved(chip), emulated}, kPhone)["throughput"], "silicon");
}

TEST_F(BrowserTest, FourChipsFitAPhoneAndPrintTheirAnswerOnOneSheet) {
    Command files;
    for (const results::Source& chip : four_chips())
        files.push_back(saved(chip.file, chip.name + ".json"));
    Seen seen = open(files, kPhone);
    EXPECT_THAT(seen["title"], HasSubstr("ESP32, ESP32-S3, ESP32-C3 and ESP32-C6 (estimated)"));
    EXPECT_EQ(seen["sections"], "answer,findings,costs,charts,side-by-side,rows");
    EXPECT_EQ(seen["lines of a figure"], "1");
    EXPECT_THAT(seen["account of"], testing::StartsWith("eap.resumed"));
    EXPECT_EQ(seen["accounts"], "4");
    EXPECT_EQ(seen["costliest"], "mbedtls_mpi_core_mla");
    EXPECT_THAT(seen["iram"], HasSubstr("and take 400 B"));

    ASSERT_EQ(run(espbench(Command{"report", "-o", folder / "print.html"} + files)).status, 0);
    const Finished printed =
        browse({"--print-to-pdf=" + folder / "page.pdf", "file://" + folder / "print.html"});
    const std::string pdf = slurp(folder / "page.pdf");
    const std::size_t count = pdf.find("/Count ", pdf.find("/Type /Pages"));
    ASSERT_NE(count, std::string::npos) << printed.err;
    EXPECT_EQ(std::stoi(pdf.substr(count + std::string_view("/Count ").size(), 9)), 1);
}

TEST_F(BrowserTest, StorageIsChartedAgainstTheBlockAndTheClock) {
    const std::string file = saved(run_of(
        {written("durable", 512, 1e5), written("durable", 4096, 4e5),
         written("durable", 4096, 2e5, "sdspi-10mhz"), written("durable", 512, 1e4, "flash-fat"),
         failed(written("durable", 4096, 1, "sdspi-40mhz"))}));
    for (const Screen screen : {kDesktop, kPhone}) {
        Seen seen = open({file}, screen);
        EXPECT_EQ(seen["block-size"], "silicon");
        EXPECT_EQ(seen["block-size series"],
                  "sdspi-20mhz 512:100000 4096:400000,sdspi-10mhz 4096:200000,flash-fat 512:10000");
        EXPECT_EQ(seen["clock series"], "sdspi 10:200000 20:400000,sdspi: a case failed 40:0");
        // That chart is of medians.
        EXPECT_FALSE(seen.contains("throughput"));
    }
}

TEST_F(BrowserTest, AWholeMessageIsChartedPartByPart) {
    Seen seen = open({saved(whole_message_run(Evidence::estimated))}, kPhone);
    EXPECT_EQ(seen["message"],
              "Encode 1000 Compress 0 Frame 30 Encrypt 158 Air 71,"
              "Encode 100000 Compress 0 Frame 1200 Encrypt 12336 Air 4965");
}

TEST_F(BrowserTest, PublishedFiguresMakeAPageAlone) {
    Seen seen = open({"--published"}, kPhone);
    EXPECT_EQ(seen["sections"], "answer,findings,charts,published");
    EXPECT_EQ(seen["public-key"], "published,published");
}

TEST_F(BrowserTest, TextStaysText) {
    Seen seen = open({saved(run_full_of_markup())}, kPhone);
    EXPECT_THAT(seen["costliest"], testing::StartsWith(kMarkup.substr(0, 5)));
    EXPECT_EQ(seen["last case"], kMarkup.substr(0, 5));
    EXPECT_EQ(seen["throughput"], "silicon");
}

}  // namespace
}  // namespace espbench::test
