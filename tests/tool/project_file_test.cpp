// The file that a user gives: its version, its chip, and sdkconfig.h.
#include "sdk/project_file.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "sdk/project.hpp"
#include "sdk/recipe.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "support/property.hpp"

namespace espbench::sdk {
namespace {

constexpr const char* kMakesItWhole =
    "CONFIG_IDF_FIRMWARE_CHIP_ID=0x0005\nCONFIG_MBEDTLS_SSL_IN_CONTENT_LEN=16384\n";

Project project_from(const std::string& text, const char* chip = "") {
    const test::TemporaryFolder folder;
    write_file(folder / "file", text);
    return Project::open(chip, {.sdkconfig = folder / "file"});
}

auto is_refused_for(const char* cause) {
    return testing::ThrowsMessage<BadInput>(testing::HasSubstr(cause));
}

// What a build would make of the project's settings.
std::string header_of(const Project& project) {
    std::string header = fmt::format(
        "/*\n * Espressif IoT Development Framework (ESP-IDF) {} Configuration Header\n */\n"
        "#pragma once\n#define CONFIG_IDF_TARGET \"{}\"\n#define CONFIG_IDF_FIRMWARE_CHIP_ID 0x5\n",
        version_name(project.idf()), project.chip().name);
    for (const Option& option : project.options()) {
        if (option.is_fixed || (option.is_bool() && !project.is_on(option.name))) continue;
        std::string line =
            project.line_for(option.name, option.is_bool() ? "1" : *project.value(option.name));
        std::ranges::replace(line, '=', ' ');
        header += fmt::format("#define {}\n", line);
    }
    return header +
           "\n/* List of deprecated options */\n"
           "#define CONFIG_TASK_WDT_TIMEOUT_S CONFIG_ESP_TASK_WDT_TIMEOUT_S\n";
}

TEST(ProjectFile, ItsHeadWinsOverTheVersionThatFirstMadeIt) {
    const std::string first = "CONFIG_IDF_INIT_VERSION=\"5.2.1\"\n";
    const auto version_in = [](const std::string& text) {
        return ProjectFile::parse(text, "file").idf;
    };
    EXPECT_EQ(version_in(first), (Version{5, 2, 1}));
    EXPECT_EQ(version_in("# Espressif IoT Development Framework (ESP-IDF) 5.5.1 Project "
                         "Configuration\n" +
                         first),
              (Version{5, 5, 1}));
    EXPECT_EQ(version_in("CONFIG_IDF_INIT_VERSION=\"$IDF_INIT_VERSION\""), std::nullopt);
    EXPECT_FALSE(project_from(first, "esp32").idf_is_assumed());
    EXPECT_TRUE(project_from("CONFIG_MBEDTLS_DEBUG=y", "esp32").idf_is_assumed());
}

TEST(ProjectFile, AWholeOneThatNamesNoVersionIsKnownByItsOptions) {
    const std::string old =
        std::string("# Espressif IoT Development Framework (ESP-IDF) Project Configuration\n") +
        kMakesItWhole;
    EXPECT_EQ(project_from(old, "esp32c3").idf(), (Version{4, 4, 8}));
    const Project five = project_from(old + "CONFIG_IDF_TARGET_ARCH=\"riscv\"", "esp32c3");
    EXPECT_EQ(five.idf(), (Version{5, 0, 9}));
    EXPECT_THAT(five.caveats(), testing::Contains(testing::HasSubstr("does not name its release")));
}

TEST(ProjectFile, NamesItsChip) {
    EXPECT_EQ(project_from("CONFIG_IDF_TARGET=\"esp32c6\"").chip().name, "esp32c6");
    EXPECT_EQ(project_from("CONFIG_IDF_TARGET_ESP32S3=y").chip().name, "esp32s3");
    EXPECT_THAT([] { project_from("CONFIG_MBEDTLS_DEBUG=y"); }, is_refused_for("--chip"));
    EXPECT_THAT([] { project_from("CONFIG_IDF_TARGET=\"linux\""); }, is_refused_for("linux"));
}

TEST(ProjectFile, OnlyTheChoiceOfAClockCounts) {
    const Project by_number = project_from("CONFIG_ESP_DEFAULT_CPU_FREQ_MHZ=240", "esp32s3");
    EXPECT_EQ(by_number.setup().cpu_mhz, 160);
    EXPECT_THAT(by_number.caveats(),
                testing::Contains(testing::HasSubstr("CONFIG_ESP_DEFAULT_CPU_FREQ_MHZ_240=y")));
}

TEST(ProjectFile, AnotherChipTakesItsClockUnlessThatIsTheDefault) {
    const auto mhz_of_s3 = [](const char* chip, unsigned mhz) {
        const std::string text = fmt::format(
            "CONFIG_IDF_TARGET=\"{}\"\nCONFIG_ESP_DEFAULT_CPU_FREQ_MHZ_{}=y", chip, mhz);
        return project_from(text, "esp32s3").setup().cpu_mhz;
    };
    EXPECT_EQ(mhz_of_s3("esp32c5", 240), 160);
    EXPECT_EQ(mhz_of_s3("esp32", 240), 240);
}

TEST(Project, AUnitThatCannotWorkAloneIsRefused) {
    EXPECT_THAT([] { Project::open("esp32s2", {.accelerators = "gcm"}); },
                is_refused_for("with aes"));
    EXPECT_TRUE(
        Project::open("esp32s2", {.accelerators = "aes,gcm"}).setup().units.contains("gcm"));
}

TEST(ProjectFile, OneThatSetsNothingKnownIsRefused) {
    for (const char* text : {"", "# Nothing\n", "CONFIG_MY_LED_PIN=4", "#define CONFIG_MINE 1"})
        EXPECT_THAT([&] { project_from(text, "esp32"); }, is_refused_for("no option")) << text;
}

TEST(ProjectFile, AHeaderIsReadAsPeopleEditIt) {
    EXPECT_EQ(ProjectFile::parse("#pragma once\r\n#define\tCONFIG_A  1 // on\r\n"
                                 "/* #define CONFIG_B 1\n#define CONFIG_C 1 */\n"
                                 "#define CONFIG_URL \"http://x/*\"\n#undef CONFIG_D\n"
                                 "#define CONFIG_ESP_TASK_WDT_TIMEOUT_S 1\n"
                                 "#define CONFIG_OLD CONFIG_A\n",
                                 "file")
                  .settings.text(),
              "CONFIG_A=y\nCONFIG_URL=\"http://x/*\"\n# CONFIG_D is not set\n"
              "CONFIG_ESP_TASK_WDT_TIMEOUT_S=1\n");
    EXPECT_THAT([] { ProjectFile::parse("#define CONFIG_A 1\n#if 0\n", "file"); },
                is_refused_for("line 2"));
}

TEST(ProjectFile, OnlyAWholeHeaderTurnsOffWhatItLeavesOut) {
    constexpr const char* kCurve = "MBEDTLS_ECP_DP_CURVE25519_ENABLED";
    EXPECT_TRUE(project_from("#define CONFIG_IDF_TARGET \"esp32c3\"").is_on(kCurve));
    const std::string whole =
        header_of(project_from("CONFIG_MBEDTLS_ECP_DP_CURVE25519_ENABLED=n", "esp32c3"));
    EXPECT_FALSE(project_from(whole).is_on(kCurve));
    // Nobody turned off what the file's chip lacks, or what waits for another option.
    EXPECT_TRUE(project_from(whole, "esp32c6").is_on("MBEDTLS_HARDWARE_ECC"));
    EXPECT_TRUE(project_from(whole)
                    .with_lines({"CONFIG_MBEDTLS_SSL_KEEP_PEER_CERTIFICATE=y",
                                 "CONFIG_MBEDTLS_SSL_PROTO_TLS1_3=y"})
                    .is_on("MBEDTLS_SSL_TLS1_3_KEXM_EPHEMERAL"));
}

TEST(ProjectFile, NoFirmwareIsBuiltFromAHeader) {
    const test::TemporaryFolder folder;
    write_file(folder / "sdkconfig.h", header_of(Project::open("esp32c3", {})));
    EXPECT_THAT([&] { request_for({.sdkconfig = folder / "sdkconfig.h"}, {"esp32c3", 4}); },
                is_refused_for("sdkconfig.h"));
}

RC_GTEST_PROP(ProjectFile, AWholeHeaderIsTheProjectThatItCameFrom, ()) {
    const Version idf = (*rc::gen::elementOf(known_series())).last;
    const auto chip = *rc::gen::element<std::string>("esp32", "esp32s3", "esp32c3");
    const Project usual = Project::open(chip, {.idf = idf});
    std::vector<std::string> lines;
    for (const Option& option : usual.options()) {
        if (option.is_bool() && *rc::gen::resize(100, rc::gen::inRange(0, 8)) == 1)
            lines.push_back(usual.line_for(option.name, option.value == "y" ? "n" : "y"));
    }
    const Project written = usual.with_lines(lines);
    const Project read = project_from(header_of(written));
    RC_ASSERT(read.idf() == idf);
    for (const Option& option : usual.options())
        RC_ASSERT(read.is_on(option.name) == written.is_on(option.name));
}

}  // namespace
}  // namespace espbench::sdk
