// `flash` and `sweep`: finding ESP-IDF and esptool, what is built, and starting it.
#include <fstream>

#include "support/rows.hpp"
#include "system/flashing.hpp"

namespace espbench::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

using FlashTest = Flashing;

TEST_F(FlashTest, BuildsWhatIsAskedAndWritesIt) {
    const std::string mine = file("mine",
                                  "\xef\xbb\xbf"
                                  "CONFIG_SECURE_BOOT=y\r\nCONFIG_FREERTOS_HZ=1000\r\n");
    const Finished finished = tool({"flash", "--accelerators", "AES, sha", "--cpu-mhz", "80",
                                    "--profile", "tuned", "--sdkconfig", mine});
    ASSERT_EQ(finished.status, 0) << finished.err;
    EXPECT_THAT(finished.err, HasSubstr("/esp32c3-"));
    EXPECT_THAT(slurp(folder / "built"),
                AllOf(HasSubstr("HARDWARE_SHA=y"), HasSubstr("HARDWARE_MPI is not set"),
                      HasSubstr("MHZ_80=y"), HasSubstr("OPTIMIZATION_PERF=y"),
                      HasSubstr("FREERTOS_HZ=1000"), HasSubstr("CONFIG_SECURE_BOOT is not set")));
    EXPECT_TRUE(flash_holds(0, slurp(folder / "merged.bin")));
}

TEST_F(FlashTest, RefusesWhatTheChipCannotHaveBeforeItIsChanged) {
    expect_refusal({"flash", "--cpu-mhz", "240"}, "cannot run at 240 MHz. Try one of: 160");
    expect_refusal({"flash", "--accelerators", "ecc"}, "has no ecc accelerator");
    expect_refusal({"flash", "--accelerators", "rsa"}, "aes,sha,mpi");
    expect_refusal({"flash", "--sdkconfig", file("other", "CONFIG_IDF_TARGET=\"esp32s3\"\n")},
                   "esp32s3");
    expect_refusal({"flash", "--sdkconfig", in_project("firmware/sdkconfig.wolfssl")},
                   "needs 4 MB of flash, and the board has 2 MB");
    expect_refusal({"sweep", "--accelerators", "on"}, "two builds");
}

TEST_F(FlashTest, OptionsThatAreNotGrantedAreReportedAndALongListIsSaved) {
    EXPECT_THAT(tool({"flash", "--accelerators", "on"}).err, Not(HasSubstr("not granted")));
    std::string options;
    for (int i = 0; i < 12; ++i) options += "CONFIG_SPIRAM_" + std::to_string(i) + "=y\n";
    const Finished finished = tool({"flash", "--sdkconfig", file("mine", options)});
    EXPECT_EQ(finished.status, 0);
    EXPECT_THAT(finished.err, HasSubstr("CONFIG_SPIRAM_0=y is not granted"));
    const std::string sign = "2 more are not granted. See ";
    ASSERT_THAT(finished.err, HasSubstr(sign));
    std::string_view rest =
        std::string_view(finished.err).substr(finished.err.find(sign) + sign.size());
    EXPECT_THAT(slurp(std::string(take_until(rest, '\n'))), HasSubstr("CONFIG_SPIRAM_11=y"));
}

TEST_F(FlashTest, TheSdksEsptoolWinsOverABrokenOneOnPath) {
    fs::create_directories(folder / "bin");
    fs::create_symlink("/bin/false", folder / "bin/esptool");
    const Command arguments{"flash", "--image", folder / "merged.bin"};
    EXPECT_EQ(tool(arguments).status, 0);
    fs::remove_all(folder / "python");
    expect_refusal(arguments, "is no working esptool");
}

TEST_F(FlashTest, AMissingSdkOrABusyPortGetsItsFix) {
    fs::remove_all(folder / "python");
    expect_refusal({"flash"}, "IDF_PYTHON_ENV_PATH leads to no Python. Source its export.sh");
    fs::remove_all(folder / "idf");
    expect_refusal({"flash"}, "IDF_PATH leads to no idf.py");

    fs::create_directories(folder / "bin");
    fs::create_symlink(built("stand-in"), folder / "bin/esptool");
    const Command arguments{"flash", "--image", folder / "merged.bin"};
    EXPECT_EQ(tool(arguments).status, 0);
    const auto monitor = link::open_port(board.port(), 115200);
    expect_refusal(arguments, "Close the monitor");
}

TEST_F(FlashTest, TheToolAndCMakeSupportTheSameSdks) {
    const Command cmake =
        with_sdk({"cmake", "-P", in_project("firmware/components/espbench/project_include.cmake")});
    for (const Command& version :
         {Command{"5", "4", "0"}, Command{"5", "5", "12"}, Command{"6", "0", "2"}}) {
        sdk.set_version(version[0], version[1], version[2]);
        EXPECT_EQ(tool({"flash"}).status, 0);
        EXPECT_EQ(run(cmake).status, 0);
    }
    fs::remove(folder / "calls");
    for (const Command& version :
         {Command{"5", "3", "4"}, Command{"5", "40", "0"}, Command{"6", "1", "0"}}) {
        sdk.set_version(version[0], version[1], version[2]);
        const std::string refusal = " needs ESP-IDF 5.4, 5.5 or 6.0, and this is " + version[0] +
                                    '.' + version[1] + '.' + version[2] + ".\n";
        EXPECT_EQ(tool({"flash"}).err, "espbench: the firmware" + refusal);
        EXPECT_THAT(run(cmake).err, HasSubstr(refusal));
    }
    EXPECT_FALSE(fs::exists(folder / "calls"));
}

TEST_F(FlashTest, EachSdkHasABuildFolderOfItsOwn) {
    const auto build_folder = [&] {
        const std::string said = tool({"flash"}).err;
        return said.substr(said.find("/esp32c3-"), 17);
    };
    const std::string first = build_folder();
    EXPECT_EQ(build_folder(), first);
    sdk.set_version("6", "0", "2");
    EXPECT_NE(build_folder(), first);
}

TEST_F(FlashTest, FragmentsAreAdaptedToEachSdk) {
    const std::string script =
        file("adapt.cmake", "cmake_minimum_required(VERSION 3.16)\ninclude(" +
                                in_project("cmake/idf-versions.cmake") + R"()
        espbench_adapt_fragments(fragment)
        file(READ "${fragment}" text)
        message("${text}"))");
    const auto adapted = [&](const char* major, const char* minor, const char* patch) {
        sdk.set_version(major, minor, patch);
        return run(with_sdk({"env", "--chdir=" + folder.path(), "cmake",
                             "-Dfragment=" + in_project("firmware/sdkconfig.defaults"), "-P",
                             script}))
            .err;
    };
    EXPECT_EQ(adapted("5", "5", "3"), slurp(in_project("firmware/sdkconfig.defaults")) + '\n');
    EXPECT_THAT(adapted("5", "4", "1"),
                AllOf(HasSubstr("\nCONFIG_NEWLIB_NANO_FORMAT=n"), HasSubstr("HKDF_C=y"),
                      Not(HasSubstr("LIBC_")), Not(HasSubstr("KEYING_MATERIAL"))));
    EXPECT_THAT(adapted("6", "0", "2"),
                AllOf(HasSubstr("CHACHAPOLY_C=y"), HasSubstr("KEYING_MATERIAL_EXPORT=y"),
                      Not(HasSubstr("HKDF_C")), Not(HasSubstr("POLY1305_C")),
                      Not(HasSubstr("NANO_FORMAT"))));
}

TEST_F(FlashTest, ADownloadModeMadeByHandLastsUntilTheFirmwareIsWritten) {
    file("no-circuit");
    for (const bool is_version_4 : {false, true}) {
        if (is_version_4) file("version-4");
        fs::remove(folder / "was-reset");
        expect_refusal({"flash", "--cpu-mhz", "240"}, "stays in its boot loader");
        const Finished finished = tool({"flash"});
        EXPECT_EQ(finished.status, 0) << finished.err;
        EXPECT_THAT(finished.err, Not(HasSubstr("boot loader")));
        EXPECT_THAT(tool({"flash"}).err, HasSubstr("Hold the board's BOOT button"));
    }
}

TEST_F(FlashTest, ABoardThatStaysSilentIsWaitedForWhileEnIsPressed) {
    is_halted = true;
    Process flashing(command({"flash"}));
    ASSERT_TRUE(flashing.await_output("press EN")) << flashing.err();
    is_halted = false;
    EXPECT_EQ(flashing.finish().status, 0);

    is_halted = true;
    const Finished unheeded = tool({"flash"});
    EXPECT_EQ(unheeded.status, 1);
    EXPECT_THAT(unheeded.err, HasSubstr("the firmware is written: press EN"));
}

TEST_F(FlashTest, ANamedChipIsHeldAgainstTheBoard) {
    EXPECT_EQ(tool({"flash", "--chip", "ESP32-C3"}).status, 0);
    EXPECT_THAT(tool({"flash", "--chip", "esp32s3"}).err, HasSubstr("This chip is ESP32-C3"));
}

TEST_F(FlashTest, ASweepMeasuresEachBuildAndComparesThem) {
    const Finished finished = tool({"sweep", "crypto.hash.md5", "--quick", "-o", folder / "sweep"});
    ASSERT_EQ(finished.status, 0) << finished.err;
    EXPECT_EQ(results::load(folder / "sweep/1-accelerators-on.json").rows.size(), 6U);
    EXPECT_EQ(results::load(folder / "sweep/2-accelerators-off.json").rows.size(), 6U);
    EXPECT_THAT(slurp(folder / "built"),
                testing::ContainsRegex("HARDWARE_AES=y.*HARDWARE_AES is not set"));
    EXPECT_THAT(finished.out,
                AllOf(HasSubstr("2-accelerators-off"), HasSubstr("crypto.hash.md5/1024")));
}

TEST_F(FlashTest, ASweepComparesBuildsThatDifferInOneOption) {
    const Finished finished =
        tool({"sweep", "harness", "--quick", "-o", folder / "sweep", "--cpu-mhz", "80", "--cpu-mhz",
              "160", "--accelerators", "on", "--accelerators", "off"});
    EXPECT_THAT(finished.out,
                testing::ContainsRegex("OLD  1-.*NEW  2-.*OLD  1-.*NEW  3-.*OLD  3-.*NEW  4-"))
        << finished.err;
}

TEST_F(FlashTest, ASweepThatStopsShortSetsAnEarlierOnesFilesAside) {
    fs::create_directories(folder / "sweep");
    std::ofstream(folder / "sweep/2-accelerators-off.json") << "earlier";
    EXPECT_EQ(tool({"sweep", "no.such.case", "-o", folder / "sweep"}).status, 2);
    EXPECT_EQ(slurp(folder / "sweep/2-accelerators-off.json"), "earlier");

    file("writes-left", "3");
    EXPECT_NE(tool({"sweep", "harness", "--quick", "-o", folder / "sweep"}).status, 0);
    EXPECT_TRUE(results::load(folder / "sweep/1-accelerators-on.json").run.complete);
    EXPECT_FALSE(fs::exists(folder / "sweep/2-accelerators-off.json"));
    EXPECT_EQ(slurp(folder / "sweep/2-accelerators-off.json.old"), "earlier");
}

TEST_F(FlashTest, OtherFirmwareThanWasFlashedIsNotMeasured) {
    sdk.set_build("0badf00d");
    const Finished finished = tool({"sweep", "crypto.hash.md5", "-o", folder / "sweep"});
    EXPECT_EQ(finished.status, 1);
    EXPECT_THAT(finished.err, HasSubstr("not the one just flashed (0badf00d"));
    EXPECT_TRUE(fs::is_empty(folder / "sweep"));
}

}  // namespace
}  // namespace espbench::test
