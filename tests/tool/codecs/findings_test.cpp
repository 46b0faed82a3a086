// Formats, compression and short texts.
#include "support/made_up_codecs.hpp"
#include "tool/findings/said.hpp"

namespace espbench::test {
namespace {

ResultFile counted_codecs() {
    ResultFile file = on("rv32", codec_run(Evidence::emulated));
    for (Row& row : file.rows) row.unit = Unit::instructions;
    return file;
}

TEST(Formats, EachMeasureNamesItsLibrary) {
    EXPECT_THAT(
        decided({codec_run()}, "One reading"),
        ElementsAre("silicon: Smallest: protobuf, 40 B against JSON's 128 B. No heap: tinycbor, "
                    "protobuf-c or nanopb. Least flash: cjson, 4.00 kB.",
                    "silicon: Fastest to encode: protobuf (protobuf-c). cjson takes 20x as long."));
    EXPECT_THAT(decided({codec_run()}, "A batch").at(0), HasSubstr("No heap: nanopb."));
    EXPECT_THAT(findings(codec_run(), "The format of a batch").at(1).grounds.at(0).rows,
                ElementsAre("case.json.encode.batch", "case.protobuf.encode.batch"));
}

TEST(Formats, APcAdvisesOnNeitherTimeNorFlashAndAnEmulatorNotOnTime) {
    EXPECT_THAT(
        decided({codec_run(Evidence::host)}, "A batch"),
        ElementsAre("host: Smallest: protobuf, 4.00 kB against JSON's 12.3 kB. No heap: nanopb."));
    EXPECT_THAT(decided({codec_run(Evidence::emulated)}, "A batch"),
                ElementsAre(HasSubstr("Least flash: cjson")));
    EXPECT_EQ(
        decided({counted_codecs()}, "A batch").at(1),
        "emulated: Fewest instructions to encode: protobuf (protobuf-c). cjson takes 20x as many.");
}

TEST(Formats, AGainWithinTheModelsErrorIsLeftOut) {
    const std::vector rows{record_row("cjson", "json", "batch", 140, 1000),
                           record_row("tinycbor", "cbor", "batch", 100, 1010)};
    EXPECT_THAT(decided({codec_run(Evidence::estimated, rows)}, "A batch"), IsEmpty());
    EXPECT_THAT(
        decided({codec_run(Evidence::silicon, rows)}, "A batch"),
        ElementsAre("silicon: Fastest to encode: CBOR (tinycbor). cjson takes 1.4x as long."));
}

TEST(Formats, AnAbsentLibraryIsNamedAndAUsersOwnCaseDoesNotCompete) {
    ResultFile file = codec_run();
    file.rows[6] = row_for(file.rows[6], Outcome::skipped, "it is not built in");
    file.rows.push_back(record_row("mine", "packed", "batch", 1, 1));
    file.rows.back().conditions.clear();
    EXPECT_THAT(decided({file}, "A batch"), ElementsAre(AllOf(HasSubstr("Smallest: protobuf"),
                                                              HasSubstr("No figure for nanopb.")),
                                                        HasSubstr("(protobuf-c)")));
}

// 16 B in 1 ms is 128 kbit/s, and 3,584 B in 8 ms is 3.584 Mbit/s.
TEST(Compression, PaysBelowTheBytesSavedOverTheLongestTime) {
    EXPECT_EQ(decided({codec_run()}, "Compression").at(0),
              "silicon: deflate (zlib): of 128 B of JSON it saves 12 %, which pays on links below "
              "120 kbit/s. Of 4 KiB it saves 88 %, which pays on links below 3.4 Mbit/s. It needs "
              "31 kB of heap.");
    const Finding estimate = findings(codec_run(Evidence::estimated), "Compression").at(0);
    EXPECT_THAT(estimate.advice.text(), HasSubstr("below 2.3 Mbit/s (perhaps 5.4 Mbit/s)"));
    EXPECT_EQ(
        in_words(estimate.grounds.at(0)),
        "The link rate at which deflate breaks even: for 128 B about 130 kbit/s [85 kbit/s to 200 "
        "kbit/s], for 4 KiB about 3.6 Mbit/s [2.3 Mbit/s to 5.4 Mbit/s]. For the air alone, on "
        "links from 200 kbit/s to 2.3 Mbit/s it starts to pay somewhere between 128 B and 4 KiB.");
}

TEST(Compression, HasNoRateWithoutAChipsTimeOrWithoutASaving) {
    for (const Evidence evidence : {Evidence::host, Evidence::emulated}) {
        EXPECT_THAT(said(codec_run(evidence), "Compression"),
                    AllOf(HasSubstr("Of 4 KiB it saves 88 %."), Not(HasSubstr("bit/s"))));
    }
    EXPECT_THAT(
        said(counted_codecs(), "Compression"),
        AllOf(HasSubstr("12 %, for 62.5 k instructions a byte saved"), Not(HasSubstr("bit/s"))));
    EXPECT_THAT(said(codec_run(Evidence::silicon, {deflating_row(128, 1, 130)}), "Compression"),
                AllOf(HasSubstr("it saves nothing."), Not(HasSubstr("pays"))));
}

TEST(Compression, IsSetAgainstABinaryFormatOnlyAtALikeSize) {
    ResultFile file = codec_run();
    EXPECT_EQ(decided({file}, "Compression").at(1),
              "silicon: For one reading, protobuf alone saves as much or more: 69 %. For a batch, "
              "protobuf alone saves less: 67 %.");
    std::erase_if(file.rows, [](const Row& row) { return row.traits.size == 4096; });
    EXPECT_THAT(decided({file}, "Compression").at(1), Not(HasSubstr("batch")));
}

TEST(ByHand, OnlyAGainBeyondNoiseIsNamed) {
    ResultFile file = codec_run();
    EXPECT_THAT(decided({file}, "Short texts"),
                ElementsAre("silicon: Against snprintf, by hand gains in time: an integer 4.0x. "
                            "The largest saving is 6.00 us a call."));
    file.rows.back() = text_row("to_chars", "float", 40);
    EXPECT_THAT(decided({file}, "Short texts"), ElementsAre(HasSubstr("It loses for a float.")));
    EXPECT_THAT(decided({counted_codecs()}, "Short texts"),
                ElementsAre(HasSubstr("gains in instructions")));
    EXPECT_THAT(decided({codec_run(Evidence::host)}, "Short texts"), IsEmpty());
}

TEST(CodecRows, ColdCachesLimitWhatIsPromised) {
    ResultFile file = codec_run();
    for (Row& row : file.rows) row.first = row.median.value_or(0) + 1000 * 1000;
    EXPECT_THAT(decided({file}, "One reading").at(1),
                HasSubstr("cjson takes 20x as long, but 1.9x with cold caches."));
    EXPECT_THAT(decided({file}, "A batch").at(1), HasSubstr("cjson takes 20x as long."));
    EXPECT_THAT(decided({file}, "Compression").at(0),
                AllOf(HasSubstr("below 64 kbit/s"), HasSubstr("below 3.1 Mbit/s")));
    EXPECT_THAT(decided({file}, "Short texts").at(0), HasSubstr("the gain can vanish"));
}

TEST(CodecRows, MakeNeitherAReserveNorASweep) {
    EXPECT_THAT(findings(codec_run(), "Memory"), IsEmpty());
    EXPECT_THAT(findings(codec_run(), "Fixed cost and cost per byte"), IsEmpty());
}

}  // namespace
}  // namespace espbench::test
