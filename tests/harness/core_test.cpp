// Statistics, filters, frames, units, the cycle clock and the table of results.
#include <numeric>
#include <vector>

#include "core/cycle_clock.hpp"
#include "core/filter.hpp"
#include "core/frame.hpp"
#include "core/result_table.hpp"
#include "core/statistics.hpp"
#include "core/units.hpp"
#include "harness/scripted_port.hpp"
#include "support/property.hpp"

namespace espbench::test {
namespace {

std::vector<double> one_to(std::size_t count) {
    std::vector<double> values(count);
    std::iota(values.begin(), values.end(), 1);
    return values;
}

TEST(Statistics, MedianAndNearestRank) {
    EXPECT_EQ(median(one_to(1)), 1);
    EXPECT_EQ(median(one_to(4)), 2.5);
    EXPECT_EQ(percentile(one_to(19), 95), 19);
    EXPECT_EQ(percentile(one_to(20), 95), 19);
    EXPECT_EQ(percentile(one_to(101), 95), 96);
}

// The ranks of the sign test at 5 %, from exact binomial sums.
TEST(Statistics, IntervalOfTheMedian) {
    EXPECT_EQ(median_interval(one_to(5)), std::nullopt);
    EXPECT_EQ(median_interval(one_to(6)), (Interval{1, 6}));
    EXPECT_EQ(median_interval(one_to(11)), (Interval{2, 10}));
    EXPECT_EQ(median_interval(one_to(20)), (Interval{6, 15}));
    EXPECT_EQ(median_interval(one_to(100)), (Interval{40, 61}));
    EXPECT_EQ(median_interval(one_to(1000)), (Interval{469, 532}));
}

TEST(Statistics, PrecisionIsOnePercentEachWay) {
    EXPECT_TRUE(is_precise(summarize(std::vector{99.0, 100.0, 101.0})));
    EXPECT_FALSE(is_precise(summarize(std::vector{100.0, 100.0, 101.5})));
    EXPECT_FALSE(is_precise(summarize(std::vector{98.5, 100.0, 100.0})));
}

TEST(Filter, IsAnIdAPrefixOrAGlob) {
    const std::string_view id = "crypto.hash.sha256/1024";
    for (const char* filter :
         {"crypto.hash.sha256/1024", "crypto", "crypto.hash.", "CRYPTO.Hash.sha256/", "*", "*sha2*",
          "*.sha256", "crypto.*/1024", "crypto.hash.sh?256/1*"}) {
        EXPECT_TRUE(matches(filter, id)) << filter;
    }
    for (const char* filter :
         {"", "crypt", "hash", "crypto.hash.sha2", "crypto.hash.sha256/10", "*/64", "?"}) {
        EXPECT_FALSE(matches(filter, id)) << filter;
    }
}

TEST(Filter, ALengthyCaseMustBeNamed) {
    for (const char* filter : {"*", "crypto", "*keygen*"})
        EXPECT_FALSE(is_selected(filter, "crypto.keygen.rsa2048", Effort::lengthy));
    for (const char* filter : {"crypto.keygen", "Crypto.Keygen.*2048"})
        EXPECT_TRUE(is_selected(filter, "crypto.keygen.rsa2048", Effort::lengthy));
}

TEST(Filter, AMistakeGetsTheNearest) {
    for (const auto& [mistake, nearest] : {std::pair{"crypto.has", "'crypto.hash'"},
                                           {"cyrpto", "'crypto'"},
                                           {"sha256", "'crypto.hash.sha256'"},
                                           {"sha265", "'crypto.hash.sha256'"},
                                           {"crypto.hash.SHA265/16", "'crypto.hash.sha256/16'"},
                                           {"rsa", "'crypto.rsa'"}}) {
        FilterCheck check(mistake);
        for (const char* id : {"crypto.hash.sha1/16", "crypto.hash.sha224/16",
                               "crypto.hash.sha256/16", "crypto.rsa.2048.sign"})
            check.consider(id, Effort::light);
        EXPECT_FALSE(check.selects_any());
        EXPECT_THAT(check.complaint().c_str(), HasSubstr(nearest));
    }
}

RC_GTEST_PROP(Filter, AnyTextIsSafeAndAStarMatchesWhatItReplaces, (const std::string& noise)) {
    FilterCheck check(noise);
    check.consider("crypto.hash.sha1/16", Effort::light);
    const std::string id = "crypto.hash.sha1/16";
    const auto start = *rc::gen::inRange<std::size_t>(0, id.size());
    RC_ASSERT(
        matches(std::string(id).replace(start, *rc::gen::inRange<std::size_t>(0, 20), "*"), id));
}

TEST(Frame, HasTheDocumentedLayout) {
    // The checksum is zlib's crc32 of the text before it.
    EXPECT_EQ(encode({Frame::Kind::request, 0x2a, 0, "cases"}).view(), "@Q002a000casesacaedf2c\n");
}

std::string any_frame(std::string& payload, Frame& frame) {
    payload = *rc::gen::container<std::string>(
        *rc::gen::inRange<std::size_t>(0, Frame::kMaxPayload + 1), rc::gen::inRange(' ', '~'));
    frame = {Frame::Kind::part, *rc::gen::arbitrary<std::uint16_t>(),
             *rc::gen::inRange<std::uint16_t>(0, 0x1000), payload};
    std::string line(encode(frame).view());
    line.pop_back();
    return line;
}

RC_GTEST_PROP(Frame, SurvivesTextInFront, (const std::string& log)) {
    std::string payload;
    Frame frame;
    const std::string line = log + any_frame(payload, frame);
    RC_ASSERT(line.size() - log.size() + 2 <= 128U);
    RC_ASSERT(decode_frame(line) == frame);
}

RC_GTEST_PROP(Frame, ALostOrChangedByteIsNeverAnotherFrame, (char replacement, bool is_lost)) {
    std::string payload;
    Frame frame;
    std::string line = any_frame(payload, frame);
    line.replace(*rc::gen::inRange<std::size_t>(0, line.size()), 1, is_lost ? 0 : 1, replacement);
    RC_ASSERT(decode_frame(line).value_or(frame) == frame);
}

TEST(Units, KeepThreeDigitsAtEveryScale) {
    EXPECT_EQ(format_cost(0.4567, Unit::ns).view(), "0.457 ns");
    EXPECT_EQ(format_cost(999.4, Unit::ns).view(), "999 ns");
    EXPECT_EQ(format_cost(999.6, Unit::ns).view(), "1.00 us");
    EXPECT_EQ(format_cost(2.5e9, Unit::ns).view(), "2.50 s");
    EXPECT_EQ(format_cost(9.78e6, Unit::instructions).view(), "9.78 M");
    EXPECT_EQ(format_rate(2.5e9, Unit::ns, 0).view(), "0.400 op/s");
    EXPECT_EQ(format_rate(1000, Unit::ns, 1024).view(), "1.02 GB/s");
    EXPECT_EQ(format_rate(1000, Unit::instructions, 16).view(), "62.5/B");
    EXPECT_EQ(format_p95(100, 19, Unit::ns).view(), "100 ns*");
    EXPECT_EQ(format_p95(100, 20, Unit::ns).view(), "100 ns ");
}

TEST(CycleClock, FallsBackOnWrapSleepAndMigration) {
    const CycleClock clock{.ns_per_cycle = 6.25, .slack_ns = 3000};
    const auto elapsed = [&](port::Instant end) {
        const port::Elapsed time = clock.between({0xffffff00, 50, 1}, end, "timer");
        return std::pair(time.value, time.fallback != nullptr);
    };
    EXPECT_EQ(elapsed({0x100, 55, 1}), std::pair(3200.0, false));  // The counter passes zero.
    EXPECT_EQ(elapsed({0x100, 26'843'599, 1}), std::pair(26'843'549e3, true));  // And a whole turn.
    EXPECT_EQ(elapsed({0x100, 1050, 1}), std::pair(1e6, true));                 // The core slept.
    EXPECT_EQ(elapsed({0x100, 55, 0}), std::pair(5000.0, true));                // Another core.
}

TEST(Catalog, BulkCasesGetAPsramVariantOnlyWithPsram) {
    const auto declared = [](bool has_psram) {
        scripted().target.has_psram = has_psram;
        std::vector<std::string> names;
        const std::array<Suite, 1> suites{
            [](Catalog& catalog) { catalog.add_bulk(CaseId("a.b"), std::array{64U, 1024U}, {}); }};
        walk(suites, [&](const Case& subject) {
            names.emplace_back(Text<80>(subject.ordinal, ' ', subject.id, subject.variant));
        });
        return names;
    };
    EXPECT_THAT(declared(true), ElementsAre("0 a.b/64", "1 a.b/1024", "2 a.b/1024psram"));
    EXPECT_THAT(declared(false), ElementsAre("0 a.b/64", "1 a.b/1024"));
}

Row slow_row() {
    Row row;
    row.first = 3e9;
    row.summary = {11,    2'000'000'001, 2'000'000'002.5,       2'000'000'003.125,
                   2.4e9, 2.5e9,         Interval{2.0e9, 2.1e9}};
    row.memory = MemoryUse{{40'000, 30'000, 10'000, 16'717, 22'000}, 5000};
    return row;
}

TEST(ResultTable, GivesBackWhatItWasGiven) {
    Row row = slow_row();
    row.batch = 4096;
    row.noisy = true;
    row.phases.push_back({"hello", 123456.789});
    row.counters.push_back({"rssi", -67});
    row.conditions.push_back({"suite", Text<63>("AES")});
    Row failed;
    failed.outcome = Outcome::failed;
    failed.reason.print("no luck");
    ResultTable table;
    must(table.put(7, failed));
    must(table.put(9, failed));
    must(table.put(7, row));

    Row back;
    EXPECT_EQ(table.size(), 2U);
    EXPECT_FALSE(table.get(8, back));
    ASSERT_TRUE(table.get(7, back));
    EXPECT_EQ(back.summary, row.summary);
    EXPECT_EQ(std::tuple(back.first, back.batch, back.noisy), std::tuple(3e9, 4096U, true));
    const HeapUse heap = back.memory.value().heap;
    EXPECT_THAT((std::array{heap.peak, heap.peak_internal, heap.peak_external, heap.largest,
                            heap.kept, back.memory.value().stack}),
                ElementsAre(40'000, 30'000, 10'000, 16'717, 22'000, 5000));
    EXPECT_EQ(std::tuple(back.phases[0].name, back.phases[0].value, back.counters[0].value),
              std::tuple("hello", 123456.789, -67.0));
    EXPECT_EQ(back.conditions[0].value.view(), "AES");
    ASSERT_TRUE(table.get(9, back));
    EXPECT_EQ(std::tuple(back.outcome, back.reason.view(), back.phases.size()),
              std::tuple(Outcome::failed, "no luck", 0U));
}

TEST(ResultTable, EvenASlowRowTakesUnder100Bytes) {
    ResultTable table;
    must(table.put(1, slow_row()));
    EXPECT_LT(table.footprint(), 100U);
    table.clear();
    EXPECT_EQ(table.footprint(), 0U);
}

}  // namespace
}  // namespace espbench::test
