// Programs with cases of their own: examples/modbus, and tests/programs.
#include <filesystem>

#include <gmock/gmock.h>

#include "support/files.hpp"
#include "support/rows.hpp"

namespace espbench::test {
namespace {

using testing::HasSubstr;

TEST(OwnCases, TheExampleIsTimedOnTheHost) {
    const Measured measured = measure({"--program", built("modbus")});
    EXPECT_EQ(measured.status, 0) << measured.out;
    EXPECT_EQ(measured.file.rows.size(), 11U);
    EXPECT_EQ(measured.row("modbus.decode").unit, Unit::ns);
    EXPECT_EQ(measured.row("modbus.decode").heap_peak, 0U);
    EXPECT_EQ(measured.row("modbus.decode").traits,
              (results::Traits{.role = Role::codec, .protocol = "modbus", .action = "decode"}));
    EXPECT_EQ(measured.row("modbus.read/246").traits,
              (results::Traits{
                  .role = Role::codec, .protocol = "modbus", .action = "read", .size = 246}));
}

TEST(OwnCases, TheExampleIsCountedOnRv32) {
    const Measured measured =
        measure({"--target", "rv32", "--program", in_project("build-rv32/bin/modbus")});
    EXPECT_EQ(measured.status, 0) << measured.out;
    const results::Row& row = measured.row("modbus.encode");
    EXPECT_GT(row.median, 6 * 8);  // The CRC takes a step for each bit.
    EXPECT_EQ(row.min, row.max);
    EXPECT_GT(measured.row("modbus.write/246").median, 246 * 8);
}

TEST(OwnCases, TwoWithOneIdAreRefused) {
    const Finished tool = run(espbench({"run", "mine.single", "--program", built("twins")}));
    EXPECT_EQ(tool.status, 2);
    EXPECT_THAT(tool.err, HasSubstr("two cases have the id mine.twin"));
    EXPECT_THAT(run({built("twins")}, "all\n").out, HasSubstr("two cases have the id mine.twin"));
}

// What `cmake --build` would do in a folder that the user has configured.
std::string steps_by_hand(const Command& options) {
    const TemporaryFolder folder;
    const Finished configured = run(Command{"env", "-u", "LDFLAGS", "cmake", "-G", "Ninja", "-S",
                                            in_project("examples/modbus"), "-B", folder.path()} +
                                    options);
    if (configured.status != 0) throw std::runtime_error(configured.err);
    return run({"ninja", "-C", folder.path(), "-t", "commands"}).out;
}

TEST(OwnCases, ABuildByHandCompilesOnlyWhatTheProgramLinks) {
    for (const Command& options :
         {Command{}, Command{"--toolchain", in_project("cmake/rv32-toolchain.cmake")}}) {
        const std::string steps = steps_by_hand(options);
        for (const char* wanted : {"core/sampler.cpp", "suites/lab/lab.cpp", "library/ssl_tls.c"})
            EXPECT_NE(steps.find(wanted), std::string::npos) << wanted;
        for (const char* unwanted :
             {"/tool/", "suites/tls/", "device/codecs/", "lfs2.c", "stock.elf", "tuned"})
            EXPECT_EQ(steps.find(unwanted), std::string::npos) << unwanted;
    }
}

// A copy of the example, and a cache folder of its own to be built in.
class OwnProject : public testing::Test {
protected:
    OwnProject() { std::filesystem::copy(in_project("examples/modbus"), project); }

    void change(const std::string& file, const std::string& before,
                const std::string& after) const {
        std::string text = slurp(project + '/' + file);
        write_file(project + '/' + file, text.replace(text.find(before), before.size(), after));
    }

    [[nodiscard]] Finished tool(const Command& arguments) const {
        return run(Command{"env", "XDG_CACHE_HOME=" + folder / "cache"} +
                   espbench(arguments + Command{"--program", project}));
    }

    // Returns the result file's path.
    [[nodiscard]] std::string measured(const std::string& name, const Command& arguments) const {
        const Finished finished = tool(Command{"run", "--quick", "-o", folder / name} + arguments);
        if (finished.status != 0) throw std::runtime_error(finished.out + finished.err);
        return folder / name;
    }

    void expect_refused(const std::string& words) const {
        const Finished refused = tool({"list"});
        EXPECT_EQ(refused.status, 2);
        EXPECT_THAT(refused.err, HasSubstr(words));
    }

    TemporaryFolder folder;
    std::string project = folder / "my cases";
};

TEST_F(OwnProject, MustMakeOneProgram) {
    const std::string call = "espbench_add_cases(modbus cases.cpp modbus.cpp)";
    change("CMakeLists.txt", call, call + "\nespbench_add_cases(other cases.cpp)");
    expect_refused("makes several programs: modbus, other");
    write_file(project + "/CMakeLists.txt", "project(mine NONE)\n");
    expect_refused("makes no program with cases");
    write_file(project + "/CMakeLists.txt", "project(mine NONE)\nmisspelt()\n");
    expect_refused("Unknown CMake command \"misspelt\"");
    std::filesystem::remove(project + "/CMakeLists.txt");
    expect_refused("has no CMakeLists.txt");
}

TEST_F(OwnProject, ALevelThatItChangesIsNotKeptFromTheLastBuild) {
    write_file(project + "/CMakeLists.txt",
               "project(mine NONE)\n"
               "set(ESPBENCH_OPTIMIZATION -Os CACHE STRING level)\n"
               "message(FATAL_ERROR \"built with ${ESPBENCH_OPTIMIZATION}\")\n");
    expect_refused("built with -Os");
    change("CMakeLists.txt", "-Os", "-O2");
    expect_refused("built with -O2");
}

TEST_F(OwnProject, IsBuiltForEachTargetAndAgainWhenItChanges) {
    EXPECT_THAT(results::load(measured("host.json", {})).run.optimization,
                HasSubstr("with sanitizers"));
    const auto tuned =
        results::load(measured("chip.json", {"--chip", "esp32c3", "--profile", "tuned"}));
    EXPECT_EQ(tuned.run.optimization, "-O2");
    EXPECT_EQ(tuned.run.profile, "tuned");
    EXPECT_EQ(tuned.rows.size(), 11U);

    const std::string baseline = measured("baseline.json", {"--target", "rv32"});
    EXPECT_EQ(results::load(baseline).run.optimization, "-Og");
    change("modbus.cpp", "std::uint16_t crc = 0xffff;", "volatile std::uint16_t crc = 0xffff;");
    const std::string slower = measured("slower.json", {"--target", "rv32"});
    EXPECT_EQ(run(espbench({"compare", baseline, slower, "--fail-over", "1"})).status, 1);

    change("modbus.cpp", "|| crc16(request) != 0", "");
    EXPECT_THAT(tool({"run", "modbus.read/2", "--target", "rv32"}).out,
                HasSubstr("a truncated frame was answered"));

    change("modbus.cpp", "crc = 0xffff", "crc = misspelt");
    expect_refused("modbus.cpp:");
}

}  // namespace
}  // namespace espbench::test
