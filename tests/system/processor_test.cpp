// Where a case runs on a PC.
#include <sched.h>

#include "support/rows.hpp"

namespace espbench::test {
namespace {

TEST(Processor, ANetworkCaseSharesOneWithTheLabAndALaterCaseHasThemAll) {
    const Measured measured = measure({"mine", "--program", built("tied")});
    EXPECT_EQ(condition(measured.row("mine.networked"), "processors"), "1");
    // The tool's main thread, and the lab's.
    EXPECT_EQ(condition(measured.row("mine.networked"), "fellows"), "2");

    cpu_set_t all{};
    sched_getaffinity(0, sizeof all, &all);
    EXPECT_EQ(condition(measured.row("mine.plain"), "processors"), std::to_string(CPU_COUNT(&all)));
}

}  // namespace
}  // namespace espbench::test
