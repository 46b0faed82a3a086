// An update's budget, against sums made on paper and other people's updates.
#include <gmock/gmock.h>

#include "advice/check/download_time.hpp"
#include "advice/check/flash_times.hpp"
#include "made_up_verdict.hpp"
#include "model/estimates.hpp"
#include "report/check/budget_notes.hpp"
#include "support/made_up_storage.hpp"

namespace espbench::test {
namespace {

using advice::Download;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using Weight = advice::Reason::Weight;

const advice::Usage kUpdate{.download_bytes = 1'500'000, .link_bits_per_s = 2e6};

// 64 records, 256 sectors, 16 blocks and 4,096 pages.
const advice::Transfer kMebibyte{.bytes = 1 << 20,
                                 .link_bits_per_s = 2e6,
                                 .round_trip_s = 0.05,
                                 .window = 4096,
                                 .handshake_ns = results::within(1e9, 0),
                                 .record = {results::within(10e6, 0), results::within(1e6, 0)}};
// Twice: 32,768 cache lines of 1.9 us, and 64 ms of hashing.
constexpr double kCheckingS = 2 * (0.0622592 + 0.064);

Download::Time time_on_c3(advice::Transfer transfer) {
    transfer.flash = advice::flash_times(results::find_chip("esp32c3"), nullptr);
    return advice::time_of_transfer(transfer, project_with("esp32c3").setup());
}

Download download_of(advice::Costs costs, const advice::Usage& usage,
                     const sdk::Project& project = project_with("esp32c3"),
                     const advice::HeapLeft& left = {}) {
    advice::add_budget(costs, usage, project, left, nullptr);
    return costs.download.value();
}

advice::Reason only_reason(const advice::HeapLeft& left, const std::string& settings = "",
                           advice::Costs costs = costs_of(1000)) {
    const auto reasons =
        advice::add_budget(costs, kUpdate, project_with("esp32c3", settings), left, nullptr);
    EXPECT_EQ(reasons.size(), 1U);
    return reasons.at(0);
}

TEST(Download, AddsUpItsPartsLessAWindowOfEachRecord) {
    const Download::Time time = time_on_c3(kMebibyte);
    EXPECT_NEAR(time.link.value / 1e9, 256 * 0.05, 1e-6);
    EXPECT_NEAR(time.cipher.value / 1e9, 0.64, 1e-6);
    EXPECT_NEAR(time.flash.value / 1e9, 17.92 + 3.2768 + kCheckingS, 1e-6);
    EXPECT_NEAR(time.worst_flash / 1e9, 128 + 20.48 + kCheckingS, 1e-6);
    EXPECT_NEAR(time.overlap / 1e9, 12.8 / 4, 1e-6);
    EXPECT_NEAR(time.whole.value / 1e9, 1 + 9.6 + 0.64 + 21.1968 + kCheckingS, 1e-6);
    EXPECT_NEAR(time.whole.low / 1e9, 1 + 9.6 + 0.64 + 7.68 + 1.6384 + kCheckingS, 1e-6);
    EXPECT_NEAR(time.whole.high / 1e9, 1 + 14.4 + 0.64 + 25.6 + 4.9152 + kCheckingS, 1e-6);
    EXPECT_EQ(time.limit, Download::Limit::flash);
    EXPECT_TRUE(time.is_window_full);
}

TEST(Download, AWideWindowHidesTheShorterOfLinkAndWork) {
    advice::Transfer transfer = kMebibyte;
    transfer.window = 32768;
    EXPECT_NEAR(time_on_c3(transfer).whole.value / 1e9, 1 + 0.64 + 21.1968 + kCheckingS, 1e-6);
    transfer.link_bits_per_s = 1e5;
    const Download::Time slow = time_on_c3(transfer);
    EXPECT_NEAR(slow.whole.value / 1e9, 1 + 83.88608 + kCheckingS, 1e-6);
    EXPECT_EQ(slow.limit, Download::Limit::link);
    EXPECT_FALSE(slow.is_window_full);
    // Nothing arrives before a bulk erase ends: 16 blocks, and no sector.
    transfer.erases_in_bulk = true;
    EXPECT_NEAR(time_on_c3(transfer).whole.value / 1e9, 1 + 4.8 + 83.88608 + kCheckingS, 1e-6);
    transfer.record.receiving = results::within(2e9, 0);
    EXPECT_EQ(time_on_c3(transfer).limit, Download::Limit::cipher);
}

// The table of docs/budget.md. No source states its network, so each is taken for a LAN.
TEST(Download, ItsRangeHoldsPublishedUpdates) {
    struct Published {
        const char* chip;
        double bytes;
        bool has_tls;
        bool erases_blocks;
        double measured_s;
        double estimated_s;
    };
    for (const auto& [chip, bytes, has_tls, erases_blocks, measured_s, estimated_s] :
         std::vector<Published>{// ESP-IDF's issue 14318, which names no chip.
                                {"esp32s3", 3.2e6, true, false, 62, 70},
                                {"esp32s3", 3.2e6, true, true, 23, 31},
                                // Pull request 7002 of arduino-esp32.
                                {"esp32", 1 << 20, false, false, 23.6, 23},
                                {"esp32", 1 << 20, false, true, 9.8, 9.5},
                                {"esp32s2", 1 << 20, false, false, 19.8, 22},
                                {"esp32s2", 1 << 20, false, true, 7.5, 9.2},
                                {"esp32c3", 1 << 20, false, false, 15.2, 22},
                                {"esp32c3", 1 << 20, false, true, 9.2, 9.2}}) {
        const sdk::Setup setup = project_with(chip).setup();
        advice::RecordWork record = advice::price_record("ECDHE-RSA-AES256-GCM-SHA384", setup);
        if (!has_tls) record.receiving = {};
        const advice::Bounded time =
            advice::time_of_transfer({.bytes = bytes,
                                      .link_bits_per_s = 20e6,
                                      .round_trip_s = 0.008,
                                      .window = 5760,
                                      .erases_in_bulk = erases_blocks,
                                      .record = record,
                                      .flash = advice::flash_times(*setup.chip, nullptr)},
                                     setup)
                .whole;
        EXPECT_LT(time.low / 1e9, measured_s) << chip;
        EXPECT_GT(time.high / 1e9, measured_s) << chip;
        EXPECT_NEAR(time.value / 1e9, estimated_s, 0.05 * estimated_s) << chip;
    }
}

TEST(Download, PricesTheSuitesOwnCipher) {
    const sdk::Project usual = project_with("esp32c3");
    const sdk::Project project =
        usual.with_lines(usual.lines_to_turn_on("MBEDTLS_CHACHAPOLY_C").value());
    const results::ResultFile estimates = model::estimate_run(project);
    const auto time_of = [&](const char* suite) {
        return advice::price_record(suite, project.setup()).receiving.value;
    };
    for (const auto& [suite, cipher] : {std::pair{"TLS_AES_256_GCM_SHA384", "aes256-gcm"},
                                        {"ECDHE-RSA-AES128-GCM-SHA256", "aes128-gcm"},
                                        {"TLS_CHACHA20_POLY1305_SHA256", "chacha20-poly1305"},
                                        {"ECDHE-ECDSA-AES128-CCM8", "aes128-ccm"},
                                        {"ECDHE-RSA-AES128-SHA256", "aes128-cbc-sha256"}}) {
        const auto row = std::ranges::find(
            estimates.rows, fmt::format("tls.record.{}.receive/16384", cipher), &results::Row::id);
        ASSERT_NE(row, estimates.rows.end());
        const double computing = results::find_named(row->counters, "computing").value();
        EXPECT_LE(time_of(suite), row->median.value()) << suite;
        EXPECT_NEAR(time_of(suite), computing, 0.2e6) << suite;
    }
    // The C3 has no unit for SHA-384.
    EXPECT_GT(time_of("ECDHE-RSA-AES256-SHA384"), 2 * time_of("ECDHE-RSA-AES128-SHA256"));
}

TEST(Download, CountsTheHandshakeTheProjectsWindowAndTheCharge) {
    advice::Usage usage = kUpdate;
    usage.interval_s = 600;
    const Download download = download_of(costs_of(1000), usage);
    const Download::Time time = download.time.value();
    EXPECT_NEAR(time.handshake.value / 1e9, 1 + 4 * 0.05, 1e-6);
    EXPECT_NEAR(time.link.value / 1e9, 1.5e6 / 5760 * 0.05, 1e-6);
    EXPECT_NEAR(download.mah.value().value, time.whole.value / 1e9 * 84 / 3600, 1e-6);
    EXPECT_EQ(download_of(costs_of(1000), {.download_bytes = 1000}).link_bits_per_s.figure.value,
              20e6);
}

Download download_on(const results::ResultFile& board) {
    advice::Costs costs = costs_of(1000);
    advice::add_budget(costs, {.download_bytes = 1 << 20}, project_with("esp32c3"), {}, &board);
    return costs.download.value();
}

TEST(Download, TakesABoardsOwnFlashBeforeTheDatasheets) {
    const auto flash_s = [](const results::ResultFile& board) {
        return download_on(board).time.value().flash.value / 1e9;
    };
    results::ResultFile board = run_of({});
    const double checking_s = flash_s(board) - 17.92 - 3.2768;
    EXPECT_EQ(download_on(board).flash.sector.basis, "published");

    // A quarter of the image.
    board.rows.push_back(update_with({{"erasing", 2000}, {"writing", 500}}));
    EXPECT_NEAR(flash_s(board), 8 + 2 + checking_s, 1e-6);
    results::Row erasing = made_up_row("storage.flash.erase/4096", 1, "platform");
    erasing.traits = {.role = Role::storage, .protocol = "flash", .action = "erase", .size = 4096};
    erasing.median = 20 * kMs;
    erasing.mean = 25 * kMs;
    erasing.ci95.reset();
    board.rows.push_back(erasing);
    EXPECT_NEAR(flash_s(board), 256 * 0.025 + 2 + checking_s, 1e-6);
    const Download download = download_on(board);
    EXPECT_EQ(download.flash.sector.basis, "silicon");
    EXPECT_NEAR(download.time.value().worst_flash / 1e9, 128 + 20.48 + checking_s, 0.1);
    advice::ChipVerdict chip = chip_that_says_yes("esp32c3", 1000);
    chip.costs.download = download;
    EXPECT_EQ(report::verdicts::flash_of(chip),
              "25.0 ms to erase a sector (silicon), and 488 us to program a page (silicon).");

    board.run.evidence = Evidence::estimated;
    EXPECT_NEAR(flash_s(board), 17.92 + 3.2768 + checking_s, 1e-6);
}

TEST(Download, ProposesOnlyWhatHelpsAndFits) {
    const Download stock = download_of(costs_of(1000), kUpdate);
    ASSERT_EQ(stock.changes.size(), 2U);
    // 367 sectors, or 22 blocks and 15 sectors.
    EXPECT_NEAR(stock.changes[0].saved_ns / 1e9, 352 * 0.07 - 22 * 0.3, 1e-6);
    const advice::Improvement& window = stock.changes[1];
    EXPECT_THAT(window.lines, testing::ElementsAre("CONFIG_LWIP_TCP_WND_DEFAULT=17280",
                                                   "CONFIG_LWIP_TCP_RECVMBOX_SIZE=14"));
    EXPECT_EQ(window.saved_bytes, -8 * 1600);

    const Download wide =
        download_of(costs_of(1000), kUpdate,
                    project_with("esp32c3", window.lines[0] + '\n' + window.lines[1] + '\n'));
    EXPECT_NEAR(wide.time.value().whole.value, stock.time.value().whole.value - window.saved_ns, 1);
    EXPECT_EQ(wide.changes.size(), 1U);
    EXPECT_EQ(
        download_of(costs_of(1000), kUpdate, project_with("esp32c3"), {70'000}).changes.size(), 1U);

    const Download small_mailbox = download_of(
        costs_of(1000), kUpdate, project_with("esp32c3", "CONFIG_LWIP_TCP_WND_DEFAULT=65535\n"));
    EXPECT_EQ(small_mailbox.window, 6U * 1440);
    EXPECT_THAT(small_mailbox.changes.at(1).lines,
                testing::ElementsAre("CONFIG_LWIP_TCP_RECVMBOX_SIZE=14"));
    EXPECT_EQ(small_mailbox.changes.at(1).saved_bytes, -2 * 1600);
}

TEST(Download, AWindowHoldsNoMoreThanTheMailboxAndTheQueueOfStrays) {
    const std::string wide = "CONFIG_LWIP_TCP_WND_DEFAULT=65535\n";
    EXPECT_EQ(project_with("esp32c3", wide).setup().segments_to_receive, 6U + 4);
    EXPECT_EQ(project_with("esp32c3", wide + "CONFIG_LWIP_TCP_OOSEQ_MAX_PBUFS=0\n")
                  .setup()
                  .segments_to_receive,
              45U);
    EXPECT_EQ(project_with("esp32c3", wide + "CONFIG_LWIP_TCP_RECVMBOX_SIZE=64\n")
                  .setup()
                  .segments_to_receive,
              45U);
}

TEST(Download, CountsEachRoundTripOfTheHandshake) {
    advice::Costs costs = costs_of(1000);
    const double usual = download_of(costs, kUpdate).time.value().handshake.value;
    costs.handshake.value().round_trips += 1;
    EXPECT_NEAR(download_of(costs, kUpdate).time.value().handshake.value - usual,
                1e9 * kUpdate.round_trip_s(), 1);
}

// 20,000 bytes stay open, reading takes 40,000, and the clients 4,096.
TEST(Download, JudgesItsHeapBesideAnOpenConnection) {
    EXPECT_EQ(download_of(costs_of(1000), kUpdate).heap, 64'096U);
    EXPECT_EQ(only_reason({80'120}).weight, Weight::fine);
    EXPECT_EQ(only_reason({64'096}).weight, Weight::warning);
    const advice::Reason tight = only_reason({64'095});
    EXPECT_EQ(tight.weight, Weight::no);
    EXPECT_THAT(tight.fix, AllOf(HasSubstr("Free 16.0 kB"), HasSubstr("alone it needs 44.1 kB"),
                                 HasSubstr("DYNAMIC_BUFFER")));
    EXPECT_THAT(only_reason({40'000}, "CONFIG_MBEDTLS_DYNAMIC_BUFFER=y\n").fix,
                AllOf(Not(HasSubstr("DYNAMIC_BUFFER")), Not(HasSubstr("close"))));
    EXPECT_EQ(only_reason({.largest_block = 16'999}).weight, Weight::no);
    EXPECT_EQ(only_reason({.largest_block = 17'000}).weight, Weight::fine);
}

TEST(Download, CannotVouchForABufferShorterThanARecord) {
    const advice::Reason reason = only_reason({}, "CONFIG_MBEDTLS_SSL_IN_CONTENT_LEN=4096\n");
    EXPECT_EQ(reason.weight, Weight::unknown);
    EXPECT_THAT(reason.fix, HasSubstr("CONFIG_MBEDTLS_SSL_IN_CONTENT_LEN=16384"));
}

TEST(Download, SaysWhatItCannotTell) {
    advice::Costs costs = costs_of(1000);
    costs.heap.reset();
    EXPECT_EQ(only_reason({}, "", costs).weight, Weight::unknown);
    costs = costs_of(1000);
    costs.handshake.value().suite = "ECDHE-ARIA256-GCM-SHA384";
    EXPECT_THAT(only_reason({}, "", costs).text, HasSubstr("ARIA256"));
    costs.times.full.reset();
    EXPECT_EQ(only_reason({}, "", costs).weight, Weight::unknown);

    const sdk::Project h2 = project_with("esp32h2");
    EXPECT_FALSE(download_of(costs_of(1000), {.download_bytes = 1000}, h2).time);
    EXPECT_TRUE(download_of(costs_of(1000), kUpdate, h2).time);
}

}  // namespace
}  // namespace espbench::test
