// CI runs its steps in pairs, and must lose the failure of neither.
#include <gmock/gmock.h>

#include "support/process.hpp"

namespace espbench::test {
namespace {

Finished side_by_side(const std::string& first, const std::string& second) {
    return run({in_project("scripts/side-by-side.sh"), first, second});
}

TEST(CiSteps, BothRunAtOnceAndTheirOutputIsInOrder) {
    const TemporaryFolder folder;
    const std::string pipe = folder / "pipe";
    ASSERT_EQ(run({"mkfifo", pipe}).status, 0);
    const Finished both = side_by_side("cat " + pipe, "echo second; echo first >" + pipe);
    EXPECT_EQ(both.status, 0) << both.err;
    EXPECT_EQ(both.out, "first\nsecond\n");
}

TEST(CiSteps, AFailureOnEitherSideIsNamedAndTheOtherSideStillRuns) {
    for (const std::string failing : {"exit 3", "false; true", "false | cat", "kill -KILL $$"}) {
        for (const Finished& finished :
             {side_by_side(failing, "echo done"), side_by_side("echo done", failing)}) {
            EXPECT_EQ(finished.status, 1) << failing;
            EXPECT_EQ(finished.out, "done\n");
            EXPECT_THAT(finished.err, testing::EndsWith("FAILED: " + failing + "\n"));
        }
    }
}

}  // namespace
}  // namespace espbench::test
