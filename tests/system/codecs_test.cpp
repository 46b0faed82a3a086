// `espbench run codec`, on the host, rv32 and a virtual chip.
#include <set>

#include "support/rows.hpp"

namespace espbench::test {
namespace {

const results::Row& row_of(const Measured& measured, const std::string& id,
                           const std::string& provider) {
    const auto found = std::ranges::find_if(measured.file.rows, [&](const results::Row& row) {
        return row.id == id && row.provider == provider;
    });
    if (found == measured.file.rows.end()) throw std::runtime_error("there is no row " + id);
    return *found;
}

TEST(Codecs, EveryCasePassesAndSaysWhatItsLibraryCosts) {
    const Measured measured = measure({"codec"});
    EXPECT_EQ(measured.status, 0) << measured.err;
    std::set<std::string> passed;
    for (const results::Row& row : measured.file.rows) {
        SCOPED_TRACE(row.id + ' ' + row.provider);
        if (row.status == Outcome::ok) passed.insert(row.id);
        EXPECT_EQ(row.reason, "");
        EXPECT_EQ(figure(row.counters, "encoded_bytes") > 0, row.traits.algorithm != "crc32");
        EXPECT_EQ(figure(row.counters, "flash_bytes") > 0, !condition(row, "library").empty());
    }
    EXPECT_EQ(passed.size(), 49U);

    const auto& tree = row_of(measured, "codec.json.decode.batch", "cjson");
    const auto& tokens = row_of(measured, "codec.json.decode.batch", "jsmn");
    EXPECT_EQ(figure(tree.counters, "encoded_bytes"), figure(tokens.counters, "encoded_bytes"));
    EXPECT_EQ(tokens.heap_peak, 1701U * 20) << "17 tokens a reading and the list's, of five ints";
    EXPECT_GT(tree.heap_peak, tokens.heap_peak);
    EXPECT_EQ(row_of(measured, "codec.protobuf.decode.batch", "nanopb").heap_peak, 0U);
}

TEST(Codecs, TheirCountsRepeat) {
    const Command command{"codec", "--target", "rv32", "--samples", "2"};
    const Measured first = measure_fully(command);
    const Measured second = measure_fully(command);
    for (const results::Row& row : first.file.rows) {
        SCOPED_TRACE(row.id + ' ' + row.provider);
        EXPECT_EQ(row.reason, "");
        EXPECT_EQ(row.samples, row_of(second, row.id, row.provider).samples);
    }
    // The figure is of what the case calls: CRC-32's tables and little else.
    EXPECT_THAT(figure(first.row("codec.crc32/1024").counters, "flash_bytes"),
                AllOf(testing::Gt(5 * 1024), testing::Lt(8 * 1024)));
}

TEST(Codecs, AnAbsentLibrarysRowsSayHowToGetIt) {
    const Measured measured = measure_fully({"codec.xml", "codec.cbor", "--chip", "esp32c3"});
    EXPECT_EQ(measured.status, 0) << measured.err;
    EXPECT_THAT(measured.row("codec.xml.parse.batch").reason,
                AllOf(HasSubstr("make build PROVIDERS=all"), HasSubstr("--provider all")));
    EXPECT_EQ(figure(measured.row("codec.cbor.encode.reading").counters, "encoded_bytes"), 87);
    EXPECT_EQ(measure_fully({"codec.xml", "--chip", "esp32c3", "--provider", "all"})
                  .row("codec.xml.parse.batch")
                  .reason,
              "");
}

TEST(Codecs, TheShippedCountsTellTwoLibrariesOfOneCaseApart) {
    const TemporaryFolder folder;
    Measured shipped{run(espbench({"estimate", "--only", "codec.json.decode", "--chip", "esp32c3",
                                   "-o", folder / "estimate.json"})),
                     {}};
    ASSERT_EQ(shipped.status, 0) << shipped.err;
    shipped.file = results::load(folder / "estimate.json");
    const Measured counted = measure_fully({"codec.json.decode", "--chip", "esp32c3"});
    ASSERT_EQ(counted.file.rows.size(), 4U);
    for (const results::Row& row : counted.file.rows) {
        EXPECT_NEAR(row_of(shipped, row.id, row.provider).median.value_or(0), row.median.value(),
                    0.05 * *row.median);
    }
}

}  // namespace
}  // namespace espbench::test
