// How a finding names its rows.
#include "report/wording.hpp"

#include "support/expect.hpp"

namespace espbench::test {
namespace {

TEST(Wording, IdsAreAbbreviatedAtWholeParts) {
    EXPECT_EQ(report::abbreviated({"a.sha1/64", "a.sha256/64"}), "a.{sha1,sha256}/64");
    EXPECT_EQ(report::abbreviated({"a.b.c", "a.c"}), "a.{b.c,c}");
    EXPECT_EQ(report::abbreviated({"a.b", "c.b"}), "a.b, c.b");
}

}  // namespace
}  // namespace espbench::test
