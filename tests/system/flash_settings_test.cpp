// The settings that a board has stored last through flashing.
#include "system/flashing.hpp"

namespace espbench::test {
namespace {

// Where boards in use have them.
constexpr std::size_t kSettingsIn2Mb = 0x1e0000;
constexpr std::size_t kSettingsIn4Mb = 0x3e0000;

class StoredSettings : public Flashing {
protected:
    // Makes the board one with 4 MB of flash, which runs a firmware for `firmware_mb`.
    void store_under(unsigned firmware_mb) const {
        std::string bytes = MadeUpFirmware{.build = "0123", .flash_mb = firmware_mb}.merged();
        bytes.resize(4U << 20U, '\xff');
        file("flash.bin", bytes.replace(firmware_mb == 4 ? kSettingsIn4Mb : kSettingsIn2Mb,
                                        settings.size(), settings));
    }

    [[nodiscard]] std::string padded_image(unsigned flash_mb) const {
        std::string bytes = MadeUpFirmware{.build = build, .flash_mb = flash_mb}.merged();
        bytes.resize(flash_mb << 20U, '\xff');
        return file("padded.bin", bytes);
    }

    std::string settings = "first" + std::string(0x20000 - 9, 's') + "last";
};

TEST_F(StoredSettings, TheyMoveOutOfTheWayWhenABuildUses4Mb) {
    store_under(2);
    const Finished finished = tool({"flash"});
    ASSERT_EQ(finished.status, 0) << finished.err;
    EXPECT_THAT(slurp(folder / "built"), testing::HasSubstr("ESPTOOLPY_FLASHSIZE_4MB=y"));
    EXPECT_TRUE(flash_holds(0x10000, slurp(folder / "4mb/app.bin")));
    EXPECT_TRUE(flash_holds(kSettingsIn4Mb, settings));
    for (const auto& entry : std::filesystem::directory_iterator(state_home() / "espbench"))
        EXPECT_NE(entry.path().extension(), ".bin") << "a copy of them stays on the PC";
}

TEST_F(StoredSettings, TheyLastThroughAPaddedImageOfEitherSize) {
    for (const unsigned before : {2U, 4U}) {
        for (const unsigned after : {2U, 4U}) {
            store_under(before);
            EXPECT_EQ(tool({"flash", "--image", padded_image(after)}).status, 0);
            EXPECT_TRUE(flash_holds(after == 4 ? kSettingsIn4Mb : kSettingsIn2Mb, settings))
                << before << " MB to " << after;
        }
    }
}

TEST_F(StoredSettings, AnotherBoardsThatAnImageHoldsAreNotWritten) {
    store_under(2);
    std::string dump = slurp(padded_image(2));
    dump.replace(kSettingsIn2Mb, 7, "another");
    EXPECT_EQ(tool({"flash", "--image", file("dump.bin", dump + "beyond")}).status, 0);
    EXPECT_TRUE(flash_holds(kSettingsIn2Mb, settings + "beyond"));
}

TEST_F(StoredSettings, ACablePulledAfterAnyPartLosesNone) {
    for (const char* parts_written : {"0", "1", "2", "3"}) {
        store_under(2);
        file("writes-left", parts_written);
        EXPECT_EQ(tool({"flash"}).status, 1);
        std::filesystem::remove(folder / "writes-left");
        EXPECT_EQ(tool({"flash"}).status, 0);
        EXPECT_TRUE(flash_holds(kSettingsIn4Mb, settings)) << parts_written;
    }
}

TEST_F(StoredSettings, AnApplicationAloneMustFitTheBoardsTable) {
    const std::string small = folder / "2mb/app.bin";
    expect_refusal({"flash", "--image", small}, "the board has no partition table");
    store_under(2);
    expect_refusal({"flash", "--image", folder / "4mb/app.bin"}, "larger than the board's");
    EXPECT_EQ(tool({"flash", "--image", small}).status, 0);
    EXPECT_TRUE(flash_holds(0x10000, slurp(small)));
    EXPECT_TRUE(flash_holds(kSettingsIn2Mb, settings));
}

}  // namespace
}  // namespace espbench::test
