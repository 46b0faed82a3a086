// That a new provider takes one folder and one line, in a copy of the project.
#include <filesystem>
#include <set>

#include <gmock/gmock.h>

#include "support/made_up_firmware.hpp"
#include "support/process.hpp"
#include "support/strings.hpp"

namespace espbench::test {
namespace {

constexpr const char* kToyAdapter = R"(#pragma once
#include "crypto/provider.hpp"
namespace espbench::crypto::toy {
struct Toy : Provider {
    std::string_view name() const override { return "toy"; }
    std::string_view version() const override;
};
}
)";

constexpr const char* kToyVersion = R"(#include "crypto/toy/provider.hpp"
extern "C" const char* toy_version();
std::string_view espbench::crypto::toy::Toy::version() const { return toy_version(); }
)";

TEST(NewProvider, TakesOneFolderAndOneLine) {
    namespace fs = std::filesystem;
    const TemporaryFolder copy;
    for (const char* part : {"CMakeLists.txt", "cmake", "data", "device", "scripts"})
        fs::copy(in_project(part), copy / part, fs::copy_options::recursive);
    fs::create_directory_symlink(in_project("firmware"), copy / "firmware");
    fs::create_directory_symlink(in_project(".deps"), copy / "third-party");

    const std::string toy = copy / "device/crypto/toy/";
    fs::create_directory(toy);
    write_bytes(toy + "provider.hpp", kToyAdapter);
    write_bytes(toy + "version.cpp", kToyVersion);
    write_bytes(toy + "toy.c", "const char* toy_version(void) { return \"toy 1.0\"; }\n");
    write_bytes(toy + "provider.cmake", "add_library(${library} STATIC \"${source}/toy.c\")\n");
    const std::string manifest = copy / "device/crypto/providers.txt";
    write_bytes(manifest, slurp(manifest) + "toy toy::Toy device/crypto/toy/sdkconfig\n");

    // The whole program would take a minute to build.
    const std::string list = "device/CMakeFiles/espbench_program.dir/__/providers.cpp.o";
    for (const Command& step : std::vector<Command>{
             {copy / "scripts/get-providers.sh", "toy"},
             {"cmake", "-S", copy.path(), "-B", copy / "build", "-G", "Ninja",
              "-DESPBENCH_PROVIDERS=toy"},
             {"ninja", "-C", copy / "build", list, "espbench_toy", "espbench_toy_library"}}) {
        const Finished finished = run(step);
        ASSERT_EQ(finished.status, 0) << finished.out << finished.err;
    }
    EXPECT_THAT(run({"nm", "--demangle", copy / ("build/" + list)}).out,
                testing::AllOf(testing::HasSubstr("toy::Toy"),
                               testing::Not(testing::HasSubstr("Libsodium"))));
    EXPECT_THAT(run({"ninja", "-C", copy / "build", "-t", "query", "bin/espbench-device"}).out,
                testing::AllOf(testing::HasSubstr("libespbench_toy.a"),
                               testing::HasSubstr("libespbench_toy_library.a")));
}

// menuconfig shows the option of every folder, and the build heeds only those of the manifest.
TEST(NewProvider, EachLibraryHasItsLineItsOptionAndItsFragment) {
    std::set<std::string> in_folders;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(in_project("device"))) {
        if (exists(entry.path() / "provider.cmake")) in_folders.insert(entry.path().filename());
    }
    std::set<std::string> in_manifest;
    const std::string manifest = slurp(in_project("device/crypto/providers.txt"));
    for (const auto& row : rows_of(manifest)) {
        ASSERT_GE(row.size(), 3U);
        const std::string name(row[0]);
        if (row[1] != "codec") in_manifest.insert(name);
        if (row[1] == "program") continue;
        std::string option = "ESPBENCH_" + name;
        for (char& letter : option) letter = static_cast<char>(std::toupper(letter));
        const char* folder = row[1] == "-" ? "storage" : row[1] == "codec" ? "codecs" : "crypto";
        EXPECT_THAT(slurp(in_project(std::string("device/") + folder + '/' + name + "/Kconfig")),
                    testing::HasSubstr("config " + option + '\n'));
        EXPECT_THAT(slurp(in_project(std::string(row[2]))), testing::HasSubstr(option + "=y"));
    }
    EXPECT_THAT(in_manifest, testing::AllOf(testing::Not(testing::IsEmpty()), in_folders));
}

}  // namespace
}  // namespace espbench::test
