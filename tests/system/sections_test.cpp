// A device program that was built without the sections snmp and eap.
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

}  // namespace
}  // namespace espbench::test
