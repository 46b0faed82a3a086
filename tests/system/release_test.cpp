// A release's firmware: the scripts that the workflow runs, and `flash --image` of what they make.
#include "system/flashing.hpp"

namespace espbench::test {
namespace {

class Release : public Flashing {
protected:
    [[nodiscard]] Finished build_image() const {
        return run(with_sdk({in_project("scripts/build-image.sh"), "esp32c3", folder / "images"}));
    }

    void add_image(const std::string& chip, unsigned chip_id) const {
        file("images/espbench-" + chip + ".bin",
             MadeUpFirmware{.build = "0badf00d", .chip_id = chip_id}.merged());
    }

    [[nodiscard]] std::string pack() const {
        const Finished packed =
            run({in_project("scripts/pack-images.sh"), folder / "images", folder / "release.tar"});
        EXPECT_EQ(packed.status, 0) << packed.err;
        return folder / "release.tar";
    }

    void expect_refusal_of(const std::string& bytes, const std::string& advice) const {
        expect_refusal({"flash", "--image", file("bad", bytes)}, advice);
    }
};

TEST_F(Release, TheBoardsChipIsPickedFromTheArchive) {
    add_image("esp32", 0);
    add_image("esp32s3", 9);
    expect_refusal({"flash", "--image", pack()},
                   "the board is an esp32c3, and this firmware is only for: esp32, esp32s3.");
    ASSERT_EQ(build_image().status, 0);
    const Finished finished = tool({"flash", "--image", pack()});
    EXPECT_EQ(finished.status, 0) << finished.err;
    EXPECT_TRUE(flash_holds(0, slurp(folder / "merged.bin")));
}

TEST_F(Release, AWarningOrANearlyFullPartitionLeavesNoImage) {
    for (const char* line : {"main.cpp:3:9: warning: unused variable", "CMake Warning at a.cmake:1",
                             "warning: unknown kconfig symbol 'MBEDTLS_HKDF_C'",
                             "Warning: The smallest app partition is nearly full"}) {
        file("build-output", line);
        const Finished finished = build_image();
        EXPECT_EQ(finished.status, 1);
        EXPECT_THAT(finished.err, testing::HasSubstr(line));
    }
    EXPECT_THAT(
        run({in_project("scripts/pack-images.sh"), folder / "images", folder / "a.tar"}).err,
        testing::HasSubstr("holds no espbench-CHIP.bin"));
}

TEST_F(Release, MakeFirmwareFindsAnSdkThatIsNotOnPath) {
    // In a copy, because the script builds in its project's firmware folder, over any real build.
    const TemporaryFolder copy;
    for (const char* part : {"firmware", "scripts"})
        std::filesystem::copy(in_project(part), copy / part);
    for (const char* part : {".deps", "device", "firmware/components", "tool"})
        std::filesystem::create_directory_symlink(in_project(part), copy / part);
    const Finished built = run(with_sdk({copy / "scripts/build-firmware.sh", "esp32c3"}));
    EXPECT_EQ(built.status, 0) << built.err;
    EXPECT_THAT(slurp(folder / "calls"),
                testing::AllOf(testing::HasSubstr("idf.py\n-B\nbuild-esp32c3-on\n"),
                               testing::HasSubstr("idf.py\n-B\nbuild-esp32c3-providers\n"),
                               testing::HasSubstr("sdkconfig.wolfssl;")));
}

TEST_F(Release, ABadArchiveIsRefusedBeforeTheBoardIsTouched) {
    add_image("esp32c3", 5);
    const std::string archive = slurp(pack());
    for (const std::size_t size : {300U, 512U, 0x9000U, 0x12400U})
        expect_refusal_of(archive.substr(0, size), "cut short or damaged");
    // In a header, the boot loader and the application.
    for (const std::size_t at : {3U, 0x300U, 0x11000U})
        expect_refusal_of(std::string(archive).replace(at, 1, "?"), "cut short or damaged");
    expect_refusal_of(run({"gzip", "--stdout", folder / "release.tar"}).out, "is compressed");
    expect_refusal_of(run({"tar", "-cC", folder.path(), "idf"}).out, "holds no firmware");
    expect_refusal_of(run({"tar", "-cC", folder.path(), "images", "merged.bin"}).out,
                      "several images for the esp32c3");
    std::filesystem::resize_file(folder / "release.tar", (64U << 20U) + 1);
    expect_refusal({"flash", "--image", folder / "release.tar"}, "limit of 64 MiB");
    EXPECT_FALSE(std::filesystem::exists(folder / "calls"));
}

TEST_F(Release, AnImageThatCannotRunOnTheBoardIsRefused) {
    const MadeUpFirmware good{.build = build};
    expect_refusal_of("CONFIG_SPIRAM=y\n", "holds no ESP-IDF application");
    expect_refusal_of(slurp(folder / "2mb/boot.bin"), "holds no ESP-IDF application");
    expect_refusal_of(good.merged().replace(0x8010, 1, "?"), "holds no ESP-IDF application");
    expect_refusal_of(good.merged().substr(0, 0x9000), "cut short or damaged");
    expect_refusal_of(good.application().substr(0, 0x1000), "cut short or damaged");
    expect_refusal_of(MadeUpFirmware{.build = build, .chip_id = 9}.application(), "for: esp32s3");
    expect_refusal_of(MadeUpFirmware{.build = build, .chip_id = 99}.merged(), "does not know");
    expect_refusal({"flash", "--image", folder / "4mb"},
                   "needs 4 MB of flash, and the board has 2");
}

}  // namespace
}  // namespace espbench::test
