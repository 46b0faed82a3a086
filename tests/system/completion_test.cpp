// Completion and the manual page, against what --help says.
#include <regex>

#include <gmock/gmock.h>

#include "support/process.hpp"

namespace espbench::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::vector<std::string> all_of(const char* pattern, const std::string& text) {
    const std::regex expression(pattern);
    return {std::sregex_token_iterator(text.begin(), text.end(), expression, 1), {}};
}

std::vector<std::string> offered(Command words) {
    words.insert(words.begin(), "--complete");
    return all_of("([^\t\n]+).*\n", run(espbench(words)).out);
}

TEST(Completion, ItAndTheManualPageHaveEveryCommandAndOptionOfTheHelp) {
    const std::string page =
        std::regex_replace(run(espbench({"--manual"})).out, std::regex(R"(\\(-))"), "$1");
    const auto commands = all_of("\n  ([a-z]+) ", run(espbench({"--help"})).out);
    ASSERT_THAT(commands, Contains("compare"));
    EXPECT_THAT(offered({""}), testing::UnorderedElementsAreArray(commands));
    for (const std::string& command : commands) {
        const auto flags =
            all_of("\n  (?:-[a-z],)?(--[-a-z0-9]+)", run(espbench({command, "--help"})).out);
        EXPECT_THAT(offered({command, "-"}), testing::UnorderedElementsAreArray(flags));
        const std::string rest = page.substr(page.find(".SS " + command + "\n"));
        const std::string section = rest.substr(0, rest.find("\n.S"));
        for (const std::string& flag : flags) {
            if (flag == "--help") continue;
            EXPECT_THAT(section, HasSubstr(flag + "\\fR")) << command;
        }
    }
}

TEST(Completion, AValueIsAChoiceAFileOrNothing) {
    EXPECT_THAT(offered({"run", "--target", ""}), ElementsAre("host", "rv32"));
    EXPECT_THAT(offered({"report", "--format", "j"}), ElementsAre("json", "junit"));
    EXPECT_THAT(offered({"flash", "--port", "a"}), ElementsAre("auto"));
    EXPECT_THAT(offered({"run", "-o", ""}), ElementsAre(":files"));
    EXPECT_THAT(offered({"compare", "--changes", ""}), ElementsAre(":files"));
    EXPECT_THAT(offered({"run", "--samples", ""}), IsEmpty());
    EXPECT_THAT(offered({"nonsense", ""}), IsEmpty());
    EXPECT_THAT(offered({}), IsEmpty());
}

TEST(Completion, AFilterGrowsAPartAtATime) {
    EXPECT_THAT(offered({"run", ""}), testing::IsSupersetOf({"crypto", "tls"}));
    EXPECT_THAT(offered({"run", "--quick", "cry"}),
                testing::AllOf(Contains("crypto"), Contains("crypto.hash"),
                               testing::Not(Contains("crypto.hash.md5"))));
    EXPECT_THAT(offered({"report", "--only", "crypto.hash.md5/10"}),
                ElementsAre("crypto.hash.md5/1024"));
}

}  // namespace
}  // namespace espbench::test
