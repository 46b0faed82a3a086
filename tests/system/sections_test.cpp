// A device program that was built without the sections snmp and eap.
#include <regex>
#include <set>

#include "support/rows.hpp"

namespace espbench::test {
namespace {

TEST(Sections, OneThatIsLeftOutIsASkippedRowThatSaysSo) {
    const Measured measured =
        measure({"snmp", "eap", "crypto.hash.md5/16", "--program", built("trimmed")});
    EXPECT_EQ(measured.file.rows.size(), 3U);
    EXPECT_EQ(measured.row("crypto.hash.md5/16").status, Outcome::ok);
    for (const char* id : {"snmp.left-out", "eap.left-out"}) {
        EXPECT_EQ(measured.row(id).status, Outcome::skipped);
        EXPECT_THAT(measured.row(id).reason, HasSubstr("menuconfig"));
    }
    EXPECT_THAT(run({built("trimmed")}, "snmp agent\n").out,
                HasSubstr("built without the section"));
}

TEST(Sections, TheirCodeIsNotLinked) {
    for (const char* symbol : {"snmp_message_cases", "eap_cases"}) {
        EXPECT_NE(slurp(built("espbench-device")).find(symbol), std::string::npos);
        EXPECT_EQ(slurp(built("trimmed")).find(symbol), std::string::npos) << symbol;
    }
}

std::set<std::string> sections_in(const std::string& file, const std::regex& mention) {
    const std::string text = slurp(in_project(file));
    std::set<std::string> sections;
    for (std::sregex_token_iterator name(text.begin(), text.end(), mention, 1), end; name != end;
         ++name) {
        std::string section = *name;
        std::ranges::transform(section, section.begin(), to_lower);
        sections.insert(section);
    }
    return sections;
}

// The component's CMakeLists.txt takes its list from Kconfig.
TEST(Sections, TheMenuHasThoseThatTheSuitesCanLeaveOut) {
    const auto in_menu = sections_in("firmware/components/espbench/Kconfig",
                                     std::regex(R"(config ESPBENCH_SECTION_(\w+))"));
    EXPECT_THAT(in_menu, testing::Contains("snmp"));
    EXPECT_EQ(in_menu,
              sections_in("device/suites/suites.cpp", std::regex(R"(is_left_out\("(\w+))")));
}

}  // namespace
}  // namespace espbench::test
