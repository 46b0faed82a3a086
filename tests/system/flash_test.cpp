// `flash` and `sweep`, with scripts in place of ESP-IDF and esptool, and a simulated board.
#include <fstream>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "link/device.hpp"
#include "support/rows.hpp"
#include "support/simulated_board.hpp"

namespace espbench::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

// Like ESP-IDF for a C3, it drops the options that the chip lacks.
constexpr const char* kIdf = R"(#!/bin/sh
build=$4 sdkconfig=${6#*=} defaults=${7#*=} here=$(dirname "$0")
{ echo '# CONFIG_ESP_DEFAULT_CPU_FREQ_MHZ_160 is not set'; grep -v 'MHZ_240\|HARDWARE_ECC' "$defaults"; } >"$sdkconfig"
[ "$8" = build ] || exit 0
cat "$sdkconfig" >>"$here/built"
mkdir -p "$build" && cp "$here/app.bin" "$build"
echo '{"flash_files": {"0x0": "boot.bin", "0x10000": "app.bin"}, "app": {"file": "app.bin"}}' >"$build/flasher_args.json"
)";

constexpr const char* kEsptool = R"(#!/bin/sh
echo "$*" >>"$(dirname "$0")/esptool.calls"
printf 'Detecting chip type... Unsupported detection protocol\nDetecting chip type... ESP32-C3\r\n'
)";

struct ScriptedSdk : TemporaryFolder {
    ScriptedSdk() {
        for (const auto& [name, text] : {std::pair{"idf.py", kIdf}, {"esptool", kEsptool}}) {
            std::ofstream(*this / name) << text;
            fs::permissions(*this / name, fs::perms::owner_all);
        }
    }
};

class FlashTest : public testing::Test {
protected:
    void SetUp() override {
        write_application(link::Device(link::start_host_device()).description().build);
    }

    // Only the description of an ESP-IDF application, whose hash starts with `build`.
    void write_application(const std::string& build) const {
        std::string image(256, '\0');
        image.replace(32, 4, "\x32\x54\xcd\xab");
        for (std::size_t i = 0; i < build.size() / 2; ++i)
            image[176 + i] = static_cast<char>(std::stoi(build.substr(2 * i, 2), nullptr, 16));
        std::ofstream(sdk / "app.bin") << image;
    }

    [[nodiscard]] Finished tool(Command arguments) const {
        arguments.insert(arguments.end(), {"--port", board.port()});
        Command command = espbench(arguments);
        command.insert(command.begin(), {"env", "PATH=" + sdk.path() + ":/usr/bin:/bin"});
        return run(command);
    }

    // Before the board, whose process could inherit a script that is open, which then cannot run.
    ScriptedSdk sdk;
    SimulatedBoard board;
};

TEST_F(FlashTest, BuildsWhatIsAskedAndWritesOnlyItsParts) {
    std::ofstream(sdk / "mine") << "\xef\xbb\xbf"
                                   "CONFIG_SECURE_BOOT=y\r\nCONFIG_FREERTOS_HZ=1000\r\n";
    const Finished finished = tool({"flash", "--accelerators", "AES, sha", "--cpu-mhz", "80",
                                    "--profile", "tuned", "--sdkconfig", sdk / "mine"});
    ASSERT_EQ(finished.status, 0) << finished.err;
    EXPECT_THAT(finished.err, HasSubstr("/esp32c3-"));
    EXPECT_THAT(slurp(sdk / "built"),
                AllOf(HasSubstr("HARDWARE_SHA=y"), HasSubstr("HARDWARE_MPI is not set"),
                      HasSubstr("MHZ_80=y"), HasSubstr("OPTIMIZATION_PERF=y"),
                      HasSubstr("FREERTOS_HZ=1000"), HasSubstr("CONFIG_SECURE_BOOT is not set")));
    EXPECT_THAT(slurp(sdk / "esptool.calls"),
                AllOf(testing::ContainsRegex("write_flash 0x0 .*boot.bin 0x10000 .*app.bin"),
                      Not(HasSubstr("erase"))));
}

TEST_F(FlashTest, RefusesWhatTheChipCannotHaveBeforeItIsChanged) {
    std::ofstream(sdk / "other") << "CONFIG_IDF_TARGET=\"esp32s3\"\n";
    std::ofstream(sdk / "padded.bin")
        << std::string(0x10000, '\xff') << slurp(sdk / "app.bin") << std::string(2 << 20, '\xff');
    for (const auto& [arguments, advice] : std::initializer_list<std::pair<Command, std::string>>{
             {{"flash", "--cpu-mhz", "240"}, "cannot run at 240 MHz. Try one of: 160"},
             {{"flash", "--accelerators", "ecc"}, "has no ecc accelerator"},
             {{"flash", "--accelerators", "rsa"}, "aes,sha,mpi"},
             {{"flash", "--sdkconfig", sdk / "other"}, "esp32s3"},
             {{"flash", "--image", sdk / "other"}, "holds no ESP-IDF application"},
             {{"flash", "--image", sdk / "padded.bin"}, "overwrite the stored settings"},
             {{"sweep", "--accelerators", "on"}, "two builds"}}) {
        const Finished finished = tool(arguments);
        EXPECT_EQ(finished.status, 2) << advice;
        EXPECT_THAT(finished.err, HasSubstr(advice));
    }
    EXPECT_THAT(slurp(sdk / "esptool.calls"), Not(HasSubstr("write_flash")));
}

TEST_F(FlashTest, AMissingSdkOrABusyPortGetsItsFix) {
    fs::remove(sdk / "idf.py");
    EXPECT_THAT(tool({"flash"}).err, HasSubstr("export.sh"));
    EXPECT_EQ(tool({"flash", "--image", sdk / "app.bin"}).status, 0);
    const auto monitor = link::open_port(board.port(), 115200);
    EXPECT_THAT(tool({"flash", "--image", sdk / "app.bin"}).err, HasSubstr("Close the monitor"));
}

TEST_F(FlashTest, ASweepMeasuresEachBuildAndComparesThem) {
    const Finished finished = tool({"sweep", "crypto.hash.md5", "--quick", "-o", sdk / "sweep"});
    ASSERT_EQ(finished.status, 0) << finished.err;
    EXPECT_EQ(results::load(sdk / "sweep/1-accelerators-on.json").rows.size(), 6U);
    EXPECT_EQ(results::load(sdk / "sweep/2-accelerators-off.json").rows.size(), 6U);
    EXPECT_THAT(slurp(sdk / "built"),
                testing::ContainsRegex("HARDWARE_AES=y.*HARDWARE_AES is not set"));
    EXPECT_THAT(finished.out,
                AllOf(HasSubstr("2-accelerators-off"), HasSubstr("crypto.hash.md5/1024")));
}

TEST_F(FlashTest, ASweepComparesBuildsThatDifferInOneOption) {
    const Finished finished =
        tool({"sweep", "harness", "--quick", "-o", sdk / "sweep", "--cpu-mhz", "80", "--cpu-mhz",
              "160", "--accelerators", "on", "--accelerators", "off"});
    EXPECT_THAT(finished.out,
                testing::ContainsRegex("OLD  1-.*NEW  2-.*OLD  1-.*NEW  3-.*OLD  3-.*NEW  4-"))
        << finished.err;
}

TEST_F(FlashTest, ASweepThatStopsShortSetsAnEarlierOnesFilesAside) {
    fs::create_directories(sdk / "sweep");
    std::ofstream(sdk / "sweep/2-accelerators-off.json") << "earlier";
    EXPECT_EQ(tool({"sweep", "no.such.case", "-o", sdk / "sweep"}).status, 2);
    EXPECT_EQ(slurp(sdk / "sweep/2-accelerators-off.json"), "earlier");

    fs::remove(sdk / "esptool.calls");
    std::ofstream(sdk / "esptool", std::ios::app)
        << R"([ $(grep -c write_flash "$0.calls") -lt 2 ])";
    EXPECT_NE(tool({"sweep", "harness", "--quick", "-o", sdk / "sweep"}).status, 0);
    EXPECT_TRUE(results::load(sdk / "sweep/1-accelerators-on.json").run.complete);
    EXPECT_FALSE(fs::exists(sdk / "sweep/2-accelerators-off.json"));
    EXPECT_EQ(slurp(sdk / "sweep/2-accelerators-off.json.old"), "earlier");
}

TEST_F(FlashTest, OtherFirmwareThanWasFlashedIsNotMeasured) {
    write_application("0badf00d");
    const Finished finished = tool({"sweep", "crypto.hash.md5", "-o", sdk / "sweep"});
    EXPECT_EQ(finished.status, 1);
    EXPECT_THAT(finished.err, HasSubstr("not the one just flashed (0badf00d"));
    EXPECT_TRUE(fs::is_empty(sdk / "sweep"));
}

}  // namespace
}  // namespace espbench::test
