// A logger's message, from encoding to the air.
#include <fmt/format.h>

#include "advice/findings/codecs/scaling.hpp"
#include "support/made_up_codecs.hpp"
#include "tool/findings/said.hpp"

namespace espbench::test {
namespace {

std::vector<std::string> designs_in(const ResultFile& file, std::size_t grid) {
    std::vector<std::string> lines;
    const auto conclusions = conclude(file);
    for (const results::Grid::Line& line : conclusions.messages.at(0).grids.at(grid).lines) {
        std::vector<std::string> texts;
        for (const results::Cell& cell : line.cells) texts.push_back(cell.text);
        lines.push_back(fmt::to_string(fmt::join(texts, "|")));
    }
    return lines;
}

TEST(BySize, InterpolatesAndGoesOnlySoFarOutside) {
    advice::findings::codecs::BySize costs;
    EXPECT_FALSE(costs.at(1));
    costs.add(100, {10, 8, 12});
    costs.add(200, {30, 24, 36});
    const auto at = [&](double bytes) {
        const auto [value, low, high] = costs.at(bytes).value();
        return std::array{value, low, high};
    };
    EXPECT_THAT(at(100), ElementsAre(10, 8, 12));
    EXPECT_THAT(at(150), ElementsAre(20, 16, 24));
    EXPECT_THAT(at(800), ElementsAre(120, 96, 144));
    EXPECT_THAT(at(25), ElementsAre(10, 2, 12));
    EXPECT_FALSE(costs.at(801));
    EXPECT_FALSE(costs.at(24));
}

// 128 B get a head of 20 and a record's 29. At 20 Mbit/s, a byte takes 0.4 us.
TEST(WholeMessage, EachPartIsPricedForTheBytesThatReachIt) {
    EXPECT_THAT(designs_in(whole_message_run(), 0),
                ElementsAre("JSON (cjson)|1.00 ms|-|30.0 us|158 us|70.8 us|1.26 ms|177",
                            "JSON + deflate|1.00 ms|1.00 ms|30.0 us|142 us|64.4 us|2.24 ms|161",
                            "CBOR (tinycbor)|100 us|-|30.0 us|125 us|57.6 us|313 us|144",
                            "protobuf (protobuf-c)|50.0 us|-|30.0 us|74.0 us|35.2 us|189 us|88",
                            "protobuf (nanopb)|200 us|-|30.0 us|74.0 us|35.2 us|339 us|88"));
}

// With their head of 8, three pieces of 4 KiB take four records.
TEST(WholeMessage, ABatchGoesInPiecesAndRecords) {
    const std::vector<std::string> batch = designs_in(whole_message_run(), 1);
    EXPECT_EQ(batch.at(0), "JSON (cjson)|100 ms|-|1.20 ms|12.3 ms|4.96 ms|119 ms|12412");
    EXPECT_EQ(batch.at(1), "JSON + deflate|100 ms|24.0 ms|155 us|1.55 ms|629 us|126 ms|1573");
    EXPECT_THAT(conclude(whole_message_run()).messages.at(0).premises,
                testing::IsSupersetOf({"The frame of one reading is an MQTT PUBLISH (lwip).",
                                       "The frame of a batch is a WebSocket message (wslay)."}));
    EXPECT_THAT(
        decided({whole_message_run()}, "Whole message"),
        ElementsAre(
            "silicon: Over TLS at 20 Mbit/s, a batch in JSON (cjson) takes 119 ms, of which "
            "encoding is the largest part: 84 %. In protobuf (protobuf-c) it takes 11.0 ms."));
}

TEST(WholeMessage, AFrameThatNoRowPricesIsSaidToBeLeftOut) {
    ResultFile file = whole_message_run();
    drop_library(file, "wslay");
    EXPECT_THAT(designs_in(file, 1).at(0), testing::StartsWith("JSON (cjson)|100 ms|-|-|"));
    EXPECT_THAT(conclude(file).messages.at(0).premises,
                testing::Contains("No row can price the frame of a batch, so it is left out."));
}

TEST(WholeMessage, ABoardsOwnLinkPricesTheAir) {
    ResultFile file = whole_message_run();
    file.run.link = {{"send_bytes_per_s", 125'000}};
    EXPECT_THAT(designs_in(file, 0).at(0), HasSubstr("|1.42 ms|2.60 ms|177"));
    EXPECT_THAT(decided({file}, "Whole message"),
                ElementsAre(AllOf(HasSubstr("at 1 Mbit/s"), HasSubstr("no one part is clearly"))));
    // A PC's loopback is no chip's link.
    file.run.evidence = Evidence::estimated;
    EXPECT_THAT(decided({file}, "Whole message"), ElementsAre(HasSubstr("at 20 Mbit/s")));
}

TEST(WholeMessage, NeedsAChipsTimesAndACipherAndSaysHowToGetThem) {
    for (const ResultFile& file :
         {codec_run(), whole_message_run(Evidence::host), whole_message_run(Evidence::emulated)}) {
        EXPECT_THAT(conclude(file).messages, IsEmpty());
        EXPECT_THAT(conclude(file).notes, testing::Contains(HasSubstr("'run codec crypto.aead")));
    }
    EXPECT_THAT(conclude(whole_message_run()).notes, IsEmpty());
}

}  // namespace
}  // namespace espbench::test
