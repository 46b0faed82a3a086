#include "suites/storage/files.hpp"

#include "core/writing_plan.hpp"
#include "device/storage/fixture.hpp"
#include "storage/file_systems.hpp"
#include "storage/ram_flash.hpp"
#include "suites/storage/content.hpp"
#include "support/property.hpp"

namespace espbench::test {
namespace {

constexpr std::uint32_t kBlock = 512;
// No pass ends by the clock. The file is small, so that the cases go round it or begin another.
constexpr PassLimits kSmall{6, 1'000'000, 24 * kBlock, 1000, 100 * kBlock, 32768};

constexpr auto kWrites = std::to_array<Traits>({{.action = "write", .mode = "sequential"},
                                                {.action = "write", .mode = "random"},
                                                {.action = "write", .mode = "durable"},
                                                {.action = "write", .mode = "flush-every-8"},
                                                {.action = "modify", .mode = "random"}});
constexpr auto kReads = std::to_array<Traits>(
    {{.action = "read", .mode = "sequential"}, {.action = "read", .mode = "random"}});

Row file_row(storage::Volume& volume, const Traits& traits, const PassLimits& limits = kSmall) {
    return row_of(kBlock, 0, [&](Bench& bench) {
        return suites::measure_file(bench, traits, {volume, limits});
    });
}

TEST(StorageFiles, EveryByteThatIsTimedIsReadBackBeforeItIsOverwrittenOrRemoved) {
    for (const Traits& traits : kWrites) {
        SCOPED_TRACE(traits.mode);
        WatchedVolume volume;
        volume.block_bytes = kBlock;
        EXPECT_EQ(file_row(volume, traits).reason.view(), "");
        EXPECT_GE(volume.offsets_written.size(), 144U);
        must(volume.remove(storage::file_name(0).c_str()));
        EXPECT_EQ(volume.lost_unread, 0);
        EXPECT_EQ(volume.writes_at_flush.back(), volume.offsets_written.size());
        EXPECT_FALSE(volume.has_read_twice);
    }
}

TEST(StorageFiles, FlushesAsOftenAsTheModeSays) {
    for (const auto& [index, interval] : {std::pair{2U, 1U}, {3U, 8U}}) {
        WatchedVolume volume;
        volume.block_bytes = kBlock;
        file_row(volume, kWrites.at(index));
        ASSERT_EQ(volume.writes_at_flush.size() * interval, volume.offsets_written.size());
        for (std::size_t i = 0; i < volume.writes_at_flush.size(); ++i)
            ASSERT_EQ(volume.writes_at_flush[i], (i + 1) * interval);
    }
}

TEST(StorageFiles, AStreamToAChipsFlashIsWholeSectorsWithNoFlushInIt) {
    WatchedVolume volume;
    volume.block_bytes = kBlock;
    EXPECT_EQ(file_row(volume, kWrites[0], limits_of(kFlashFatVariant, 0)).batch % 8, 0U);
    EXPECT_THAT(volume.writes_at_flush, ElementsAre(volume.offsets_written.size()));
}

TEST(StorageFiles, RandomWritesSeldomFollowOneAnother) {
    WatchedVolume volume;
    volume.block_bytes = kBlock;
    file_row(volume, kWrites[1]);
    const auto& offsets = volume.offsets_written;
    std::size_t neighbours = 0;
    for (std::size_t i = 1; i < offsets.size(); ++i)
        neighbours += offsets[i] == offsets[i - 1] + kBlock ? 1U : 0U;
    EXPECT_LT(neighbours, offsets.size() / 10);
}

TEST(StorageFiles, APassReadsNoBlockTwice) {
    for (const Traits& traits : kReads) {
        WatchedVolume volume;
        PassLimits limits = kSmall;
        limits.pass_bytes = 1000 * kBlock;
        const Row row = file_row(volume, traits, limits);
        EXPECT_EQ(row.batch, 64U);
        EXPECT_EQ(counter_of(row, "file_bytes"), 32768);
        EXPECT_FALSE(volume.has_read_twice);
    }
}

RC_GTEST_PROP(StorageFiles, AnyOneBadWriteFailsTheRow, ()) {
    const Traits traits =
        kWrites.at(*rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, kWrites.size())));
    const int kind = *rc::gen::resize(100, rc::gen::inRange(0, 3));
    const auto bit =
        *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, std::size_t{8} * kBlock));
    int before = *rc::gen::resize(100, rc::gen::inRange(1, 144));
    WatchedVolume volume;
    volume.fault = [&](std::uint32_t& offset, std::vector<std::uint8_t>& data) {
        if (data.size() != kBlock || before-- != 0) return true;
        if (kind == 0) data[bit / 8] ^= static_cast<std::uint8_t>(1U << (bit % 8));
        if (kind == 1 && offset != 0) offset -= kBlock;
        return kind == 0 || (kind == 1 && offset != 0);
    };
    const Row row = file_row(volume, traits);
    RC_ASSERT(row.outcome == Outcome::failed);
    RC_ASSERT(row.reason.view().find("not what was written; first at byte") != std::string::npos);
}

TEST(StorageFiles, AWrongReadOrListingFailsTheRow) {
    for (const Traits& traits : kReads) {
        WatchedVolume volume;
        volume.fault = [](std::uint32_t& /*offset*/, std::vector<std::uint8_t>& data) {
            data[20'000] ^= 1U;
            return true;
        };
        EXPECT_THAT(file_row(volume, traits).reason.c_str(), HasSubstr("first at byte 20000"));
    }
    WatchedVolume whole;
    EXPECT_EQ(file_row(whole, {.action = "list"}).outcome, Outcome::ok);
    WatchedVolume forgetful;
    forgetful.unlisted = "ebench57.tmp";
    EXPECT_THAT(file_row(forgetful, {.action = "list"}).reason.c_str(),
                HasSubstr("not those that"));
}

TEST(StorageFiles, WriteNoMoreThanWasAnnounced) {
    for (Traits traits : kWrites) {
        traits.size = kBlock;
        WatchedVolume volume;
        file_row(volume, traits, limits_of(kFolderVariant, 1));
        WritingPlan plan(1);
        plan.add(traits, kFolderVariant);
        Text<400> notice;
        plan.describe("there", notice);
        const std::uint64_t megabytes = traits.mode == "random" ? 34 : 17;
        EXPECT_THAT(notice.c_str(),
                    HasSubstr("up to " + std::to_string(megabytes) + " MB to there"));
        EXPECT_LE(volume.bytes_written, megabytes * 1'000'000);
    }
}

class OnFlash : public testing::TestWithParam<bool> {
protected:
    Owned<storage::Volume> fresh_volume() {
        must(flash.set_up());
        must(GetParam() ? storage::format_fat(flash, 2) : storage::format_littlefs(flash));
        return must(GetParam() ? storage::mount_fat(flash) : storage::mount_littlefs(flash));
    }

    storage::RamFlash flash;
};

TEST_P(OnFlash, EveryKindOfCasePasses) {
    std::vector<Traits> all{{.action = "list"}};
    all.insert(all.end(), kWrites.begin(), kWrites.end());
    all.insert(all.end(), kReads.begin(), kReads.end());
    // littlefs copies a file's whole tail for each write into it, and keeps the copies until a
    // flush.
    PassLimits limits = kSmall;
    limits.pass_bytes = kBlock;
    for (const Traits& traits : all)
        EXPECT_EQ(file_row(*fresh_volume(), traits, limits).reason.view(), "")
            << traits.action << traits.mode;
}

TEST_P(OnFlash, AFullMediumIsNamed) {
    PassLimits limits = kSmall;
    limits.pass_bytes = limits.file_bytes = 1'000'000;
    EXPECT_THAT(file_row(*fresh_volume(), kWrites[0], limits).reason.c_str(),
                HasSubstr("writing a file: the medium is full"));
}

INSTANTIATE_TEST_SUITE_P(StorageFiles, OnFlash, testing::Bool(),
                         [](const auto& fat) { return fat.param ? "fat" : "littlefs"; });

TEST(RamFlash, RefusesWhatARealFlashWouldGetWrong) {
    storage::RamFlash flash;
    must(flash.set_up());
    const std::vector<std::uint8_t> data(200, 0x5a);
    std::vector<std::uint8_t> read(202);
    must(flash.program(4000, data));
    must(flash.read(3999, read));
    EXPECT_EQ(std::ranges::count(read, 0x5a), 200);
    EXPECT_THAT((std::array{read.front(), read.back()}), ElementsAre(0xff, 0xff));
    EXPECT_THAT(error_of(flash.program(4100, data)), HasSubstr("not erased"));
    EXPECT_THAT(error_of(flash.erase(100, 4096)), HasSubstr("whole sectors"));
    EXPECT_THAT(error_of(flash.read(flash.size() - 1, read)), HasSubstr("past its end"));
    must(flash.erase(4096, 4096));
    EXPECT_EQ(error_of(flash.program(4100, data)), "");
}

RC_GTEST_PROP(Shuffle, HasEachBlockOnceAndCanBeUndone, ()) {
    const auto count = *rc::gen::inRange<std::uint32_t>(1, 5000);
    const suites::Shuffle order(count);
    for (std::uint32_t turn = 0; turn < count; ++turn) {
        const std::uint32_t block = order.block_at(turn);
        if (block >= count || order.turn_of(block) != turn) RC_FAIL(std::to_string(turn));
    }
}

}  // namespace
}  // namespace espbench::test
