#include "support/sdkconfig.hpp"

#include <gmock/gmock.h>

#include "support/errors.hpp"
#include "support/property.hpp"

namespace espbench {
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
}  // namespace espbench
