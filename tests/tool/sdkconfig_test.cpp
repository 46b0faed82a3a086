#include "sdk/sdkconfig.hpp"

#include <gmock/gmock.h>

#include "support/errors.hpp"
#include "support/property.hpp"
#include "support/utf16.hpp"

namespace espbench::sdk {
namespace {

std::string clean(const std::string& text) {
    return Sdkconfig::parse(text, "file").text();
}

TEST(Sdkconfig, ReadsAFileAsPeopleSaveIt) {
    const std::string expected =
        "CONFIG_A=y\n# CONFIG_B is not set\nCONFIG_C=\"x # y\"\nCONFIG_D=0x1F\n";
    EXPECT_EQ(clean(expected), expected);
    EXPECT_EQ(clean("\xef\xbb\xbf# Mine\r\n\r\n config_a = Y # on\rCONFIG_B=n\nCONFIG_C=\"x # "
                    "y\"\r\nCONFIG_D=0x1F"),
              expected);
}

TEST(Sdkconfig, ReadsUtf16AndCommentsAfterAnySetting) {
    EXPECT_EQ(clean(test::utf16(u"CONFIG_A=y\r\n")), "CONFIG_A=y\n");
    EXPECT_EQ(clean("# CONFIG_A is not set # slow\nCONFIG_B=\"x\\\"\" # or \"y\"\n"),
              "# CONFIG_A is not set\nCONFIG_B=\"x\\\"\"\n");
}

TEST(Sdkconfig, RefusesWhatWouldPassForOff) {
    for (const auto& [line, cause] : {std::pair{"CONFIG_MBEDTLS_HARDWARE_AES=\"y\"", "quotes"},
                                      {"CONFIG_ESP_DEFAULT_CPU_FREQ_MHZ=\"80\"", "quotes"},
                                      {"#define CONFIG_A 1", "sdkconfig.h"}}) {
        const std::string text = line;
        EXPECT_THAT([&] { clean(text); },
                    testing::ThrowsMessage<BadInput>(testing::HasSubstr(cause)));
    }
    EXPECT_EQ(clean("CONFIG_MY_AXIS=\"y\""), "CONFIG_MY_AXIS=\"y\"\n");
}

TEST(Sdkconfig, ACopyChangesByItself) {
    const Sdkconfig original = Sdkconfig::parse("CONFIG_A=1\nCONFIG_B=2", "file");
    Sdkconfig copy;
    copy = original;
    copy.set("A", "3");
    EXPECT_EQ(copy.text(), "CONFIG_B=2\nCONFIG_A=3\n");
    EXPECT_EQ(original.text(), "CONFIG_A=1\nCONFIG_B=2\n");
}

TEST(Sdkconfig, TheLastSettingOfAnOptionStandsAndComesLast) {
    EXPECT_EQ(clean("CONFIG_A=1\nCONFIG_B=y\nCONFIG_A=2"), "CONFIG_B=y\nCONFIG_A=2\n");
}

TEST(Sdkconfig, NamesTheLineThatIsNoSetting) {
    for (const char* line :
         {"A=y", "CONFIG_A", "CONFIG_A=yes", "CONFIG_A=\"open", "CONFIG_A B=y"}) {
        EXPECT_THAT([&] { clean(std::string("# fine\r\n") + line); },
                    testing::ThrowsMessage<BadInput>(testing::HasSubstr("line 2")))
            << line;
    }
}

RC_GTEST_PROP(Sdkconfig, WhatItAcceptsItWritesBackAlike, ()) {
    const auto pieces = *rc::gen::container<std::vector<std::string>>(rc::gen::element<std::string>(
        "\nCONFIG_A=", "\r\nCONFIG_B=y", "\n# CONFIG_A is not set", "1", "\"", "\n#"));
    std::string text;
    for (const std::string& piece : pieces) text += piece;
    try {
        text = clean(text);
    } catch (const BadInput&) {
        return;
    }
    RC_ASSERT(clean(text) == text);
}

}  // namespace
}  // namespace espbench::sdk
