// What each format shows of files and of wear.
#include "report/formats.hpp"
#include "results/soak.hpp"
#include "results/storage.hpp"
#include "support/expect.hpp"
#include "support/made_up_storage.hpp"
#include "support/strings.hpp"

namespace espbench::test {
namespace {

using testing::ContainsRegex;

report::Report card_and_flash() {
    results::Row cached = written("durable", 4096, 409.6e3);
    cached.conditions = {{"medium", "\"sdspi\""}, {"cache", "\"one sector\""}};
    cached.counters.emplace_back("bus_khz", 19500);
    return {{{"", run_of({cached, failed(written("random", 512, 1)),
                          appended("littlefs", 64, 1.5, 2048)})}},
            {}};
}

TEST(StorageViews, ATerminalShowsTheSustainedRateTheStallsAndTheWear) {
    const std::string text = report::text(card_and_flash(), report::Detail::compact);
    EXPECT_THAT(text, ContainsRegex("MB/s .silicon. +op/s +p99 +Worst +Timed +Heap +Stack\n"
                                    "sdspi-20mhz; the bus ran at 19.5 MHz; cache: one sector\n"
                                    "  case.writedurable/4096 +0.410 +100 +25.0 ms +100 ms +512\n"
                                    "sdspi-20mhz; FAILED: a byte is wrong\n"
                                    "  case.writerandom/512 +FAILED\n"));
    EXPECT_THAT(text, ContainsRegex("littlefs\n  case.littlefs/64 +5.00 us +32.0x +1.50\n"));
    EXPECT_THAT(text, ContainsRegex("flushing 4 KiB to the SD card .SPI, 19.5 MHz. +410 kB/s\n"));
}

TEST(StorageViews, SoDoTheOtherFormats) {
    const report::Report shown = card_and_flash();
    EXPECT_THAT(report::markdown(shown),
                AllOf(HasSubstr("| sdspi-20mhz | 0.410 | 100 | 25.0 ms | 100 ms | 512 |"),
                      HasSubstr("| littlefs | 5.00 us | 32.0x | 1.50 |")));
    EXPECT_THAT(report::html(shown), AllOf(HasSubstr(">0.410<"), HasSubstr(">25.0 ms<"),
                                           HasSubstr(">32.0x<"), HasSubstr("from the mean")));
    EXPECT_THAT(report::csv(shown),
                AllOf(HasSubstr(",sustained_bytes_per_s,sustained_operations_per_s,"
                                "write_amplification,p99,worst,timed,bus_khz,"),
                      HasSubstr(",409600,100,,25000000,100000000,512,19500,"),
                      HasSubstr(",,,32,,,,,,,,2048,,6144,,,,,\n")));
}

TEST(StorageViews, SeveralBoardsEachShowTheirStalls) {
    report::Report boards = card_and_flash();
    boards.runs.push_back(boards.runs.front());
    boards.runs.back().file.run.target = "esp32c3";
    EXPECT_THAT(report::text(boards, report::Detail::compact),
                ContainsRegex("Storage on esp32c3.*0.410 +100 +25.0 ms +100 ms"));
}

TEST(StorageViews, AMediumsNameStaysText) {
    results::ResultFile file =
        run_of({written("durable", 512, 1e5, kMarkup), written("durable", 4096, 1e6, kMarkup)});
    file.rows[0].conditions = {{kMarkup, "1"}};
    const report::Report shown{{{"", file}}, {}};
    EXPECT_THAT(report::text(shown, report::Detail::full), Not(HasSubstr("\x1b")));
    EXPECT_THAT(report::html(shown), AllOf(HasSubstr("Block size"), Not(HasSubstr("<img"))));
    EXPECT_THAT(report::markdown(shown), Not(HasSubstr("[a](b)")));
}

TEST(StorageViews, ABoardWithEveryMediumIsAnsweredInAScreenful) {
    std::vector<results::Row> rows{appended("littlefs", 64, 1, 2048), appended("fat", 64, 2, 8192),
                                   appended("littlefs", 4096, 2, 8192),
                                   appended("fat", 4096, 4, 8192),
                                   written("sequential", 32768, 5e5, "sdspi-10mhz")};
    for (const char* medium : {"sdspi-20mhz", "flash-fat", "flash-littlefs"}) {
        for (const std::uint32_t size : {512U, 4096U, 32768U}) {
            rows.push_back(written("durable", size, 10.0 * size, medium));
            rows.push_back(
                written("flush-every-" + std::to_string(size / 512), 4096, size, medium));
            rows.push_back(written("sequential", size, 20.0 * size, medium));
            rows.push_back(rows.back());
            rows.back().traits.action = "read";
        }
    }
    const std::string brief = report::text({{{"", run_of(rows)}}, {}}, report::Detail::brief);
    EXPECT_LE(std::ranges::count(brief, '\n'), 55) << brief;
    for (const std::string_view line : split(brief, '\n')) EXPECT_LE(line.size(), 100U) << line;
}

TEST(StorageViews, ASoakKeepsTheWorstStallOfAnyRound) {
    results::Soak soak;
    for (const double worst_ms : {100, 700, 200}) {
        results::Row round = written("durable", 4096, 1e6, "sdspi-20mhz", worst_ms);
        round.samples = {1, 2};
        soak.add(round, 0);
    }
    EXPECT_EQ(results::worst_stall(soak.row()), 700 * kMs);
}

}  // namespace
}  // namespace espbench::test
