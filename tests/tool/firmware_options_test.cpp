// What is asked of Kconfig, and the report of what it did not grant.
#include <gmock/gmock.h>

#include "results/chips.hpp"
#include "sdk/denied_options.hpp"
#include "sdk/sdk.hpp"
#include "support/errors.hpp"
#include "support/made_up_firmware.hpp"
#include "support/process.hpp"

namespace espbench::sdk {
namespace {

// In the form of ESP-IDF's kconfig_menus.json.
constexpr const char* kMenus =
    R"([{"type": "menu", "title": "All", "depends_on": null, "children": [
  {"type": "bool", "name": "SPIRAM", "title": "PSRAM", "depends_on": "SOC_SPIRAM", "children": [
    {"type": "hex", "name": "BASE", "title": "Base", "range": null, "children": []}]},
  {"type": "bool", "name": "HOOKS", "title": "Hooks", "depends_on": null, "children": []},
  {"type": "bool", "name": "MBEDTLS_SSL_PROTO_TLS1_3", "title": "1.3", "depends_on": "!DYNAMIC", "children": []},
  {"type": "int", "name": "HZ", "title": "Ticks", "range": [1, 1000], "children": []},
  {"type": "int", "name": "MHZ", "title": null, "children": []},
  {"type": "choice", "name": "CLOCK", "title": "Clock", "depends_on": null, "children": [
    {"type": "bool", "name": "FPGA_CLOCK", "title": "40", "depends_on": "FPGA && <choice CLOCK>", "children": []},
    {"type": "bool", "name": "ESP_DEFAULT_CPU_FREQ_MHZ_80", "title": "80", "children": []},
    {"type": "bool", "name": "ESP_DEFAULT_CPU_FREQ_MHZ_160", "title": "160", "children": []}]}]}])";

class FirmwareOptions : public testing::Test {
protected:
    [[nodiscard]] Request request(const std::string& users, Recipe recipe = {}) const {
        recipe.sdkconfig = folder / "mine";
        test::write_bytes(recipe.sdkconfig, users);
        return request_for(recipe, {"esp32c3", 4});
    }

    // The report, if Kconfig grants all but what `differing` and `dropped` say.
    [[nodiscard]] std::string report(const Request& request, const std::string& differing,
                                     const test::Command& dropped = {}) const {
        Sdkconfig configured;
        for (const auto& [option, value] : request.settings.settings()) {
            if (std::ranges::count(dropped, option) == 0) configured.set(option, value);
        }
        configured.overlay(Sdkconfig::parse(differing, "the test"));
        test::write_bytes(folder / "menus.json", kMenus);
        std::string lines;
        for (const auto& each : denied_options(request, configured, folder / "menus.json"))
            lines += each.option + '=' + each.value + ": " + each.reason + '\n';
        return lines;
    }

    test::TemporaryFolder folder;
};

TEST_F(FirmwareOptions, EachThatIsDeniedHasItsReason) {
    EXPECT_EQ(report(request("CONFIG_TYPO=y\nCONFIG_SPIRAM=y\nCONFIG_HOOKS=n\nCONFIG_HZ=5000\n"
                             "CONFIG_MHZ=80\nCONFIG_FPGA_CLOCK=y\nCONFIG_OLD_HZ=5000\n"
                             "CONFIG_SECURE_BOOT=y\n"),
                     "CONFIG_HOOKS=y\nCONFIG_HZ=100\nCONFIG_MHZ=160\nCONFIG_OLD_HZ=100\n",
                     {"TYPO", "SPIRAM", "FPGA_CLOCK"}),
              "SPIRAM=y: it needs SOC_SPIRAM\n"
              "HOOKS=n: another option turns it on\n"
              "HZ=5000: it stays 100, and its range is 1 to 1000\n"
              "MHZ=80: Kconfig derives it from other options\n"
              "FPGA_CLOCK=y: it needs FPGA\n"
              "OLD_HZ=5000: it has a new name, and stays 100\n"
              "SECURE_BOOT=y: espbench never builds with that\n"
              "TYPO=y: the firmware has no such option, for this chip and ESP-IDF\n");
}

TEST_F(FirmwareOptions, WhatIsGrantedInAnotherFormOrOverriddenIsNotReported) {
    EXPECT_EQ(
        report(request("CONFIG_BASE=0xA000\nCONFIG_SPIRAM=n\nCONFIG_ESPTOOLPY_FLASHSIZE_8MB=y\n"
                       "CONFIG_ESP_DEFAULT_CPU_FREQ_MHZ_160=y\n",
                       {.cpu_mhz = 80}),
               "CONFIG_BASE=0xa000\nCONFIG_ESP_DEFAULT_CPU_FREQ_MHZ_160=n\n"
               "CONFIG_ESPTOOLPY_FLASHSIZE_8MB=n\n",
               {"SPIRAM"}),
        "");
}

TEST_F(FirmwareOptions, OurOwnAreReportedOnlyIfTheSdkHasThem) {
    EXPECT_EQ(report(request("", {.accelerators = "on", .profile = "stock"}), "",
                     {"MBEDTLS_HKDF_C", "MBEDTLS_HARDWARE_ECC", "MBEDTLS_SSL_PROTO_TLS1_3"}),
              "MBEDTLS_SSL_PROTO_TLS1_3=y: it needs !DYNAMIC\n");
}

TEST_F(FirmwareOptions, OfAWholeFileNeitherDerivedValuesNorOldNamesAreAsked) {
    const Request whole = request(
        "CONFIG_IDF_CMAKE=y\nCONFIG_MHZ=160\nCONFIG_HZ=1000\n"
        "# Deprecated options for backward compatibility\nCONFIG_OLD_HZ=100\n"
        "# End of deprecated options\nCONFIG_SPIRAM=y\n");
    EXPECT_EQ(whole.settings.value("OLD_HZ"), std::nullopt);
    EXPECT_EQ(report(whole, "CONFIG_MHZ=80\n", {"SPIRAM"}), "SPIRAM=y: it needs SOC_SPIRAM\n");
}

TEST_F(FirmwareOptions, OurDtlsGivesWayToDynamicBuffersAndTheUsersDoesNot) {
    const auto has_dtls = [&](const std::string& users) {
        return request(users).settings.is_on("MBEDTLS_SSL_PROTO_DTLS");
    };
    EXPECT_TRUE(has_dtls(""));
    EXPECT_FALSE(has_dtls("CONFIG_MBEDTLS_DYNAMIC_BUFFER=y"));
    EXPECT_TRUE(has_dtls("CONFIG_MBEDTLS_DYNAMIC_BUFFER=y\nCONFIG_MBEDTLS_SSL_PROTO_DTLS=y"));
}

TEST_F(FirmwareOptions, TheTableFollowsTheFlashOrElseTheFile) {
    const auto table = [](const Recipe& recipe, std::optional<unsigned> flash_mb) {
        return request_for(recipe, {"esp32c3", flash_mb})
            .settings.value("PARTITION_TABLE_CUSTOM_FILENAME");
    };
    EXPECT_EQ(table({}, 16), R"("partitions-4mb.csv")");
    EXPECT_EQ(table({}, std::nullopt), R"("partitions.csv")");
    EXPECT_EQ(table({.sdkconfig = test::in_project("firmware/sdkconfig.wolfssl")}, std::nullopt),
              R"("partitions-4mb.csv")");
    EXPECT_THROW(table({}, 1), BadInput);
}

TEST(Chips, NoClockIsForAnFpgaOnly) {
    EXPECT_THAT(results::find_chip("esp32c5").clocks_mhz, testing::ElementsAre(80, 160, 240));
    EXPECT_THAT(results::find_chip("esp32c61").clocks_mhz, testing::ElementsAre(80, 160, 0));
    EXPECT_THAT(results::find_chip("esp32h2").clocks_mhz, testing::ElementsAre(48, 64, 96));
}

TEST(Chips, OneThatAnSdkHasOnlyAsAPreviewIsRefused) {
    EXPECT_THROW((Sdk{"", "", {5, 5, 0}}.require_support_for("esp32c5")), BadInput);
    EXPECT_NO_THROW((Sdk{"", "", {5, 5, 1}}.require_support_for("esp32c5")));
    EXPECT_NO_THROW((Sdk{"", "", {5, 4, 0}}.require_support_for("esp32c6")));
}

}  // namespace
}  // namespace espbench::sdk
