// The findings on cards, flash, wired links and updates.
#include "../findings/said.hpp"
#include "advice/findings/figures.hpp"
#include "results/cases.hpp"
#include "results/narrowing.hpp"
#include "results/published.hpp"
#include "support/made_up_storage.hpp"

namespace espbench::test {
namespace {

using advice::findings::DataRate;
using testing::ElementsAre;
using testing::EndsWith;
using testing::StartsWith;
using Rows = std::vector<Row>;

// What the run's own figures decide, as one text.
std::string own_answer(const ResultFile& file, const std::string& label, DataRate rate = {}) {
    std::string answer;
    for (const auto& decision : advice::findings::conclude({{"", file}}, {}, rate).decisions) {
        for (const auto& [evidence, text] : decision.answer) {
            if (decision.label == label && evidence == file.run.evidence) answer += text;
        }
    }
    return answer;
}

Rows durable_sweep(const std::string& variant = "sdspi-20mhz") {
    return {written("durable", 512, 100e3, variant, 120), written("durable", 4096, 500e3, variant),
            written("durable", 16384, 960e3, variant),
            written("durable", 65536, 1e6, variant, 900)};
}

Rows operator+(Rows rows, const Rows& more) {
    rows.insert(rows.end(), more.begin(), more.end());
    return rows;
}

TEST(StorageFindings, ThePublishedFiguresGiveWhatTheirSourceConcluded) {
    std::vector<results::Source> published;
    for (const ResultFile& file : results::published()) published.push_back({"", file});
    std::map<std::string, std::string> answers;
    for (const auto& decision : advice::findings::conclude({}, published).decisions)
        answers[decision.label] += decision.answer.at(0).text;
    EXPECT_THAT(answers["Block size"],
                HasSubstr("write 32 KiB (1.07 MB/s). That holds on esp32s3"));
    EXPECT_THAT(answers["Flushing"],
                HasSubstr("flush every 64 writes of 4 KiB, which puts 256 KiB "
                          "at risk (97 % of the best rate; 128 KiB is within"));
    // 127 ms of each rate and a block, and a quarter more.
    EXPECT_THAT(answers["Buffer"],
                HasSubstr("43 kB for 10 kB/s, 57 kB for 100 kB/s, 200 kB for 1 MB/s."));
    EXPECT_THAT(answers["Card clock"], StartsWith("Run the SD card on SPI at 20 MHz: a faster"));
    EXPECT_THAT(answers["W5500 clock"],
                AllOf(StartsWith("Run the W5500 at 24 MHz"), HasSubstr("FAILED at 30 MHz")));
}

TEST(StorageFindings, TheKneeIsTheFirstBlockWith95PercentOfTheBestMean) {
    EXPECT_EQ(own_answer(run_of(durable_sweep() + Rows{written("sequential", 512, 1e6),
                                                       written("sequential", 4096, 2e6)}),
                         "Block size"),
              "On the SD card (SPI, 20 MHz): with a flush after each write, write 16 KiB (960 "
              "kB/s); unflushed, write 4 KiB (2.00 MB/s; still rising).");
    Rows rows = durable_sweep();
    rows[2] = written("durable", 16384, 940e3);
    EXPECT_THAT(own_answer(run_of(rows), "Block size"),
                HasSubstr("64 KiB (1.00 MB/s; still rising"));
    EXPECT_EQ(own_answer(run_of({rows[0]}), "Block size"), "");
}

TEST(StorageFindings, AMeanThatOneStallMadeDecidesNothing) {
    Rows rows{written("durable", 512, 500e3), written("durable", 4096, 1e6)};
    const double mean = rows[0].mean.value();
    rows[0].samples = std::vector(6, mean);
    EXPECT_THAT(own_answer(run_of(rows), "Block size"), HasSubstr("write 4 KiB"));
    rows[0].samples = std::vector(5, mean / 2);
    rows[0].samples.push_back(3.5 * mean);
    EXPECT_THAT(own_answer(run_of(rows), "Block size"), EndsWith("too close to call."));
    // The standard error is half the mean, and t is 2.56.
    const auto cost = advice::bounded_sustained_cost(rows[0], run_of({}).run);
    EXPECT_DOUBLE_EQ(cost.low, mean / 2);
    EXPECT_DOUBLE_EQ(cost.high, 2.28 * mean);
}

TEST(StorageFindings, TheFlushIntervalComesWithTheDataAtRisk) {
    Rows rows{written("flush-every-1", 4096, 400e3), written("flush-every-8", 4096, 900e3),
              written("flush-every-32", 4096, 975e3), written("flush-every-128", 4096, 1e6),
              written("sequential", 4096, 5e6)};
    EXPECT_EQ(own_answer(run_of(rows), "Flushing"),
              "On the SD card (SPI, 20 MHz): flush every 32 writes of 4 KiB, which puts 128 KiB at "
              "risk (97 % of the best rate).");
    rows[0] = written("flush-every-1", 4096, 990e3);
    EXPECT_THAT(own_answer(run_of(rows), "Flushing"), EndsWith("too close to call."));
}

// The stall is that of the 512 B writes, and not that of the 64 KiB, which are not advised.
TEST(StorageFindings, ABufferHoldsABlockAndAStallUnlessTheRateIsTooHigh) {
    const ResultFile file = run_of(durable_sweep());
    EXPECT_EQ(own_answer(file, "Buffer"),
              "On the SD card (SPI, 20 MHz): flushed writes of 16 KiB stall for up to 120 ms. "
              "Buffer 22 kB for 10 kB/s, 36 kB for 100 kB/s. It may not sustain 1 MB/s: its best "
              "is 1.00 MB/s.");
    EXPECT_THAT(own_answer(file, "Buffer", 500e3), EndsWith("ms. Buffer 96 kB for 500 kB/s."));
    EXPECT_THAT(own_answer(file, "Buffer", 2e6),
                EndsWith("ms. It cannot sustain 2 MB/s: its best is 1.00 MB/s."));
    const ResultFile faster = run_of(durable_sweep() + Rows{written("sequential", 4096, 3e6)});
    EXPECT_THAT(own_answer(faster, "Buffer", 2e6),
                EndsWith("ms. 2 MB/s needs unflushed writes of 4 KiB, and 306 kB."));
}

Rows card_at(std::initializer_list<std::pair<int, double>> rates) {
    Rows rows;
    for (const auto& [mhz, rate] : rates)
        rows.push_back(written("sequential", 32768, rate, "sdspi-" + std::to_string(mhz) + "mhz"));
    return rows;
}

TEST(StorageFindings, ACardsClockIsTheRealOnePastWhichNoCaseGains) {
    Rows rows = card_at({{10, 1e6}, {20, 1.5e6}, {30, 1.52e6}, {40, 1.53e6}});
    EXPECT_EQ(own_answer(run_of(rows), "Card clock"),
              "Run the SD card on SPI at 20 MHz: a faster clock gains nothing beyond noise.");
    for (Row row : card_at({{10, 1e6}, {20, 1.5e6}, {30, 2e6}, {40, 2e6}})) {
        row.traits.action = "read";
        if (row.variant == "sdspi-30mhz") row.counters.emplace_back("bus_khz", 26666);
        rows.push_back(row);
    }
    EXPECT_THAT(own_answer(run_of(rows), "Card clock"), HasSubstr("at 26.7 MHz: a faster"));
    EXPECT_THAT(own_answer(run_of(card_at({{10, 1e6}, {20, 2e6}})), "Card clock"),
                EndsWith("at 20 MHz, the fastest clock tried."));
    EXPECT_EQ(own_answer(run_of(durable_sweep()), "Card clock"), "");
}

TEST(StorageFindings, NoClockIsAdvisedAtOrAboveOneThatFailed) {
    const Rows rows = card_at({{10, 1e6}, {20, 2e6}, {40, 4e6}});
    const Row durable = written("durable", 4096, 1);
    EXPECT_EQ(own_answer(run_of(rows + Rows{failed(durable)}), "Card clock"),
              "Run the SD card on SPI at 10 MHz, the fastest clock below a failure. It FAILED at "
              "20 MHz.");
    EXPECT_THAT(
        own_answer(run_of(rows + Rows{failed(durable, "a buffer: out of memory")}), "Card clock"),
        HasSubstr("at 40 MHz"));
    EXPECT_THAT(own_answer(run_of({failed(rows[0]), rows[1]}), "Card clock"),
                StartsWith("No clock can be advised"));
}

TEST(StorageFindings, AW5500sClockMustPassALongStream) {
    const Rows bursts{sent_on_w5500(10, 5e5), sent_on_w5500(20, 8e5), sent_on_w5500(30, 1e6),
                      sent_on_w5500(40, 1.2e6)};
    const auto stream = [](int mhz) { return sent_on_w5500(mhz, mhz * 3e4, "sustained"); };
    const auto answer = [&](const Rows& streams) {
        return own_answer(run_of(bursts + streams), "W5500 clock");
    };
    EXPECT_EQ(answer({stream(10), stream(20), failed(stream(30)), stream(40)}),
              "Run the W5500 at 20 MHz, the fastest clock that passed a long stream. It FAILED at "
              "30 MHz.");
    EXPECT_EQ(answer({stream(10), stream(20)}),
              "Run the W5500 at 20 MHz, the fastest clock that passed a long stream.");
    EXPECT_THAT(answer({}), AllOf(HasSubstr("at 40 MHz"), HasSubstr("No long stream has passed")));
    EXPECT_THAT(answer({failed(stream(30))}),
                AllOf(StartsWith("Run the W5500 at 20 MHz"), Not(HasSubstr("that passed")),
                      HasSubstr("No long stream has passed")));
    EXPECT_THAT(answer({failed(stream(10))}), StartsWith("No clock can be advised"));
}

TEST(StorageFindings, ShowingOnlyBurstsKeepsTheStreamThatFailedOnTheirBus) {
    ResultFile file =
        run_of({sent_on_w5500(20, 8e5), sent_on_w5500(30, 1e6),
                failed(sent_on_w5500(30, 1e6, "sustained")), failed(written("durable", 512, 1))});
    results::narrow(file, [](const Row& row) { return row.traits.mode.empty(); });
    EXPECT_EQ(file.rows.size(), 3U);
    EXPECT_THAT(own_answer(file, "W5500 clock"),
                AllOf(StartsWith("Run the W5500 at 20 MHz"), HasSubstr("FAILED at 30 MHz")));
}

TEST(StorageFindings, AMediumThatFailedGetsNoAdvice) {
    const ResultFile file = run_of(durable_sweep() + Rows{failed(written("random", 512, 1))});
    EXPECT_EQ(own_answer(file, "Medium"),
              "On the SD card (SPI, 20 MHz): 1 of 5 cases failed, so its rates give no advice.");
    for (const char* label : {"Block size", "Buffer"}) EXPECT_EQ(own_answer(file, label), "");
}

Rows counted_appends() {
    return {appended("littlefs", 64, 1, 2048), appended("littlefs", 4096, 2, 4352),
            appended("fat", 64, 2, 8192), appended("fat", 4096, 4, 16384)};
}

// 25.6 million erases: at one a second, 296 days. FAT's wear levelling adds a sixteenth.
TEST(StorageFindings, TheFlashsLifeFollowsFromCountsOnAnyTarget) {
    for (const Evidence evidence :
         {Evidence::silicon, Evidence::host, Evidence::emulated, Evidence::estimated}) {
        EXPECT_EQ(
            own_answer(run_of(counted_appends(), evidence), "Flash life"),
            "At 64 B/s, 1 MiB of evenly worn flash lasts, if flushed every 64 B: littlefs "
            "300 days, FAT 140 days. If flushed every 4 KiB: littlefs 26 years, FAT 12 years.");
    }
    EXPECT_THAT(own_answer(run_of(counted_appends()), "Flash life", 6400),
                EndsWith("64 B: littlefs cannot keep up, FAT cannot keep up. If flushed every 4 "
                         "KiB: littlefs 95 days, FAT 45 days."));
    EXPECT_THAT(own_answer(run_of(counted_appends()), "Flash life", 512),
                HasSubstr("64 B: littlefs 37 days, FAT may not keep up."));
    EXPECT_EQ(own_answer(run_of({appended("littlefs", 64, 0, 64)}), "Flash life"), "");
}

TEST(StorageFindings, ChipsThatShareTheirCountsShareOneTable) {
    const ResultFile chip = run_of(counted_appends(), Evidence::estimated);
    const auto shared = findings(conclude_all({chip, on("esp32c3", chip)}), "The flash's life");
    ASSERT_EQ(shared.size(), 1U);
    EXPECT_THAT(shared[0].chips, IsEmpty());
    EXPECT_EQ(shared[0].grid.lines.size(), 4U);
}

TEST(StorageFindings, AnUpdateIsLimitedByItsLongestPart) {
    const Row usual = update_with({{"waiting", 1000}, {"erasing", 3000}, {"writing", 500}});
    EXPECT_EQ(own_answer(run_of({usual}), "Update"),
              "An update of 256 KiB over HTTPS takes 5.00 s. It is limited by erasing flash, with "
              "60 % of the time.");
    EXPECT_THAT(own_answer(run_of({update_with({{"waiting", 2050}, {"erasing", 2000}})}), "Update"),
                HasSubstr("by the network and erasing flash, with 81 %"));
    EXPECT_THAT(own_answer(run_of({update_with({{"erasing", 1000}})}), "Update"),
                HasSubstr("by TLS and HTTP, with 80 %"));
    for (const Evidence evidence : {Evidence::host, Evidence::emulated})
        EXPECT_EQ(own_answer(run_of({usual}, evidence), "Update"), "");
}

TEST(StorageFindings, APcSpeaksOfItsFolderAloneAndAnEmulatorOfNoMedium) {
    const ResultFile pc = run_of(durable_sweep("folder"), Evidence::host);
    EXPECT_THAT(decided({pc}, "Block size"),
                ElementsAre(StartsWith("host: In the PC's folder: "),
                            AllOf(StartsWith("published: On the SD card"), EndsWith("esp32s3."))));
    EXPECT_THAT(conclude(pc).notes, testing::Contains(HasSubstr("not for a chip or a card")));
    EXPECT_EQ(own_answer(run_of(durable_sweep(), Evidence::host), "Block size"), "");

    ResultFile in_ram = pc;
    in_ram.rows[0].conditions = {{"file_system", "\"tmpfs, in RAM\""}};
    EXPECT_THAT(own_answer(in_ram, "Buffer"), StartsWith("In the PC's folder in RAM: "));

    const ResultFile emulator = run_of(durable_sweep("flash-fat"), Evidence::emulated);
    EXPECT_THAT(decided({emulator}, "Block size"), ElementsAre(StartsWith("published: ")));
    EXPECT_THAT(conclude(emulator).overview.lines, IsEmpty());
    // A board needs no stand-in, and nor does a run that asked nothing of a medium.
    EXPECT_THAT(decided({run_of(durable_sweep("flash-fat"))}, "Block size"),
                ElementsAre(StartsWith("silicon: In flash with FAT: ")));
    EXPECT_THAT(decided({run_of(counted_appends(), Evidence::host)}, "Block size"), IsEmpty());
}

std::vector<std::string> loggers_steps(Rows rows, Evidence evidence, DataRate rate = {}) {
    for (const results::Traits& traits : results::cases::of_a_logger()) {
        Row& row = rows.emplace_back(made_up_row("case" + std::to_string(rows.size()), kMs));
        row.traits = traits;
        row.heap_peak = 1000;
    }
    const auto design =
        advice::findings::conclude({{"", run_of(rows, evidence)}}, {}, rate).recommendation.value();
    std::vector<std::string> steps;
    for (const Finding& step : design.steps) steps.push_back(in_words(step, design));
    return steps;
}

TEST(StorageFindings, ALoggerGetsTheStepsOfItsFastestMediumAndNeverAFolders) {
    const Rows slow{written("durable", 512, 1e3, "flash-fat"),
                    written("durable", 4096, 9e3, "flash-fat")};
    EXPECT_THAT(loggers_steps(slow + durable_sweep() + counted_appends(), Evidence::silicon),
                AllOf(testing::IsSupersetOf(
                          {"write 16 KiB at a time to the SD card (SPI, 20 MHz)",
                           "buffer 22 kB for 10 kB/s, to ride out a stall",
                           "in flash, log with littlefs and flush every 4 KiB: it lasts 26 years "
                           "at 64 B/s"}),
                      testing::Each(Not(HasSubstr("with FAT")))));
    EXPECT_THAT(
        loggers_steps(durable_sweep("folder"), Evidence::host),
        AllOf(testing::Contains(
                  "write 32 KiB at a time to the SD card (SPI, 20 MHz) (published, esp32s3)"),
              testing::Each(Not(HasSubstr("folder"))), testing::Each(Not(HasSubstr("22 kB")))));
    EXPECT_THAT(loggers_steps(durable_sweep(), Evidence::silicon, 2e6),
                testing::Contains("mind that the SD card (SPI, 20 MHz) cannot sustain 2 MB/s"));
}

TEST(StorageFindings, AFileSystemIsNotTakenForTheRunsCryptographicLibrary) {
    ResultFile file = run_of(counted_appends());
    EXPECT_EQ(advice::findings::Figures(file).library(), "");
    file.rows.push_back(made_up_row("crypto.hash.sha256/64", 1, "wolfssl"));
    const advice::findings::Figures figures(file);
    EXPECT_EQ(figures.library(), "wolfssl");
    EXPECT_EQ(figures.rows().size(), 5U);
}

}  // namespace
}  // namespace espbench::test
