// Programs with cases of their own: examples/modbus, and tests/programs.
#include <gmock/gmock.h>

#include "support/rows.hpp"

namespace espbench::test {
namespace {

using testing::HasSubstr;

TEST(OwnCases, TheExampleIsTimedOnTheHost) {
    const Measured measured = measure({"--program", built("modbus")});
    EXPECT_EQ(measured.status, 0) << measured.out;
    EXPECT_EQ(measured.file.rows.size(), 2U);
    EXPECT_EQ(measured.row("modbus.decode").unit, Unit::ns);
    EXPECT_EQ(measured.row("modbus.decode").heap_peak, 0U);
    EXPECT_EQ(measured.row("modbus.decode").traits,
              (results::Traits{.role = Role::codec, .protocol = "modbus", .action = "decode"}));
}

TEST(OwnCases, TheExampleIsCountedOnRv32) {
    const Measured measured =
        measure({"--target", "rv32", "--program", in_project("build-rv32/bin/modbus")});
    EXPECT_EQ(measured.status, 0) << measured.out;
    const results::Row& row = measured.row("modbus.encode");
    EXPECT_GT(row.median, 6 * 8);  // The CRC takes a step for each bit.
    EXPECT_EQ(row.min, row.max);
}

TEST(OwnCases, TwoWithOneIdAreRefused) {
    const Finished tool = run(espbench({"run", "mine.single", "--program", built("twins")}));
    EXPECT_EQ(tool.status, 2);
    EXPECT_THAT(tool.err, HasSubstr("two cases have the id mine.twin"));
    EXPECT_THAT(run({built("twins")}, "all\n").out, HasSubstr("two cases have the id mine.twin"));
}

TEST(OwnCases, ThePackageConfiguresOutsideTheProject) {
    const TemporaryFolder folder;
    const Finished configured =
        run({"cmake", "-G", "Ninja", "-S", in_project("examples/modbus"), "-B", folder.path()});
    ASSERT_EQ(configured.status, 0) << configured.err;
    const std::string steps = run({"ninja", "-C", folder.path(), "-t", "commands", "modbus"}).out;
    EXPECT_THAT(steps, HasSubstr("core/sampler.cpp"));
    EXPECT_THAT(steps, testing::Not(HasSubstr("/tool/")));
}

}  // namespace
}  // namespace espbench::test
