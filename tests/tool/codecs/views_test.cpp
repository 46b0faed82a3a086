// What each format shows of the codecs, and what the gate makes of them.
#include "report/formats.hpp"
#include "support/four_chips.hpp"
#include "support/made_up_codecs.hpp"
#include "support/strings.hpp"
#include "tool/compare/weighing.hpp"

namespace espbench::test {
namespace {

using report::Detail;

report::Report report_of(const ResultFile& file) {
    return {{{"", file}}, {}};
}

void expect_to_fit_the_width(const std::string& text) {
    for (const std::string_view line : split(text, '\n')) EXPECT_LE(line.size(), 100U) << line;
}

TEST(CodecViews, ATerminalHasOneLineForEachLibraryOfACase) {
    ResultFile file = codec_run();
    for (const std::size_t i : {7U, 8U})
        file.rows[i] = row_for(file.rows[i], Outcome::skipped, "get it");
    file.rows[10].counters.emplace_back("idle_bytes", 8000);
    const std::string text = report::text(report_of(file), Detail::compact);
    EXPECT_THAT(
        text,
        ContainsRegex("Library +Median .silicon. +Encoded +Heap +Stack "
                      "+Flash\ncase.json.encode.reading +cjson +1.00 ms +128 +600 +500 +4000\n"));
    EXPECT_THAT(text, ContainsRegex("\ncase.u32.format +snprintf +8.00 us +10 +0 "
                                    "+500\ncase.u32.format +to_chars +2.00 us +10 +0 +500\n"));
    EXPECT_THAT(text, AllOf(HasSubstr("500\nzlib skipped: get it\nEncoded is"),
                            HasSubstr("8.00 kB of heap between"), Not(HasSubstr("side by side")),
                            Not(HasSubstr("encoded_bytes"))));
    EXPECT_THAT(report::text(report_of(file), Detail::full), HasSubstr("encoded_bytes 128"));
}

TEST(CodecViews, AnEstimateNeverGoesWithoutItsRange) {
    const report::Report shown = report_of(whole_message_run(Evidence::estimated));
    const std::string text = report::text(shown, Detail::compact);
    expect_to_fit_the_width(text);
    EXPECT_THAT(text, ContainsRegex("cjson +1.00 ms +-33/\\+50 % +128 "));
    EXPECT_THAT(text, ContainsRegex("\nJSON .cjson. +100 ms +- .* 119 ms +-32/\\+50 % +12412\n"));
    EXPECT_THAT(
        report::markdown(shown),
        AllOf(HasSubstr("| cjson | 1.00 ms (667 us to 1.50 ms) | 128 | 600 | 500 | 4000 |"),
              HasSubstr("| 119 ms (80.7 ms to 178 ms) | 12412 |"), HasSubstr("which is assumed")));
    EXPECT_THAT(report::html(shown),
                AllOf(HasSubstr("1.00 ms <small>667 us to 1.50 ms</small>"),
                      HasSubstr("<section id=\"message\">"), HasSubstr("which is assumed")));
}

TEST(CodecViews, ASpreadsheetHasTheCounters) {
    EXPECT_THAT(report::csv(report_of(codec_run())),
                AllOf(HasSubstr(",encoded_bytes,flash_bytes,static_ram_bytes,idle_bytes\n"),
                      HasSubstr(",12288,4000,,\n")));
}

TEST(CodecViews, ALibrarysNameStaysText) {
    ResultFile file = whole_message_run();
    for (Row& row : file.rows) {
        if (row.provider != "cjson") continue;
        row.provider = kMarkup;
        row.conditions = {{"library", R"x("<img src=x>[a](b)\u001b")x"}};
    }
    EXPECT_THAT(report::text(report_of(file), Detail::compact), Not(HasSubstr("\x1b")));
    EXPECT_THAT(report::html(report_of(file)), Not(HasSubstr("<img")));
    EXPECT_THAT(report::markdown(report_of(file)), Not(HasSubstr("[a](b)")));
}

TEST(CodecViews, ByThemselvesTheyAreAnsweredInAScreenful) {
    const std::string brief =
        report::text(report_of(whole_message_run(Evidence::estimated)), Detail::brief);
    EXPECT_LE(std::ranges::count(brief, '\n'), 55) << brief;
    expect_to_fit_the_width(brief);
    for (const char* line : {"Encoding a batch, JSON (cjson)", "One reading", "A batch",
                             "Compression", "Short texts", "Whole message"})
        EXPECT_THAT(brief, HasSubstr(std::string("\n") + line));
}

TEST(CodecViews, InAWholeRunsAnswerTheyTakeTwoLines) {
    report::Report chips{four_chips(), {}};
    const auto without = split(report::text(chips, Detail::brief), '\n').size();
    double slowness = 1;
    for (results::Source& chip : chips.runs) {
        std::vector<Row> rows = codec_rows();
        for (Row& row : rows) row = slowed(row, slowness);
        for (const Row& row : codec_run(Evidence::estimated, rows).rows)
            chip.file.rows.push_back(row);
        slowness += 0.5;
    }
    const std::string brief = report::text(chips, Detail::brief);
    EXPECT_EQ(split(brief, '\n').size(), without + 2);
    EXPECT_LE(std::ranges::count(brief, '\n'), 55);
    EXPECT_THAT(brief, HasSubstr("\nBatch format   protobuf has 33 % of JSON's bytes. protobuf-c "
                                 "encodes 20x as fast as cjson.\nCompression    deflate pays for 4 "
                                 "KiB of JSON below 950 kbit/s to 2.3 Mbit/s.\n"));
    EXPECT_THAT(report::text(chips, Detail::compact), HasSubstr("Against snprintf"));
}

TEST(CodecGate, ALargerMessageOrLibraryFailsThoughTheTimeIsTheSame) {
    const auto sized = [](double encoded, double flash) {
        return record_row("cjson", "json", "batch", 100, encoded, 0, flash);
    };
    EXPECT_THAT(failures(sized(100, 1000), sized(110, 1000), 5),
                ElementsAre(HasSubstr("encoded_bytes 100 -> 110")));
    EXPECT_THAT(failures(sized(100, 1000), sized(100, 1050), 5),
                ElementsAre(HasSubstr("flash_bytes 1000 -> 1050")));
    EXPECT_THAT(failures(sized(100, 1000), sized(90, 1049), 5), IsEmpty());
    Row uncounted = sized(100, 1000);
    uncounted.counters.clear();
    EXPECT_THAT(table(codec_run(Evidence::silicon, {sized(100, 1000)}),
                      codec_run(Evidence::silicon, {uncounted})),
                cannot_tell("lacks"));
}

TEST(CodecGate, EachLibraryOfACaseIsHeldToItsOwnBaseline) {
    ResultFile after = codec_run();
    std::ranges::reverse(after.rows);
    EXPECT_THAT(table(codec_run(), after), passes());
    after = codec_run();
    after.rows[2] = slowed(after.rows[2], 2);
    EXPECT_THAT(table(codec_run(), after),
                HasSubstr("%:\n    case.protobuf.encode.reading [protobuf-c]: 100 % more time\n"));
    after = codec_run();
    drop_library(after, "nanopb");
    EXPECT_THAT(failures(codec_run(), after, 10), SizeIs(2));
}

}  // namespace
}  // namespace espbench::test
