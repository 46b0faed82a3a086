// The cases' expected messages, against implementations that owe nothing to the measured ones.
#include "suites/codecs/known_messages.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "codecs/compression.hpp"
#include "core/frame.hpp"
#include "suites/codecs/readings.hpp"
#include "support/expect.hpp"
#include "support/process.hpp"

namespace espbench::test {
namespace {

using codecs::Reading;
using suites::KnownMessage;
namespace known = suites::known;

constexpr std::array<std::size_t, 2> kAmounts{1, suites::kBatchReadings};
constexpr std::array<std::size_t, 2> kJsonSizes{128, 4096};

std::string spelled(const KnownMessage& message) {
    return fmt::format("{{{}, {:#018x}U}}", message.size, message.fingerprint);
}

std::string spelled(Bytes message) {
    return spelled({message.size(), suites::fingerprint(message)});
}

nlohmann::ordered_json tree_of(std::size_t count) {
    auto list = nlohmann::ordered_json::array();
    for (const Reading& it : must(suites::make_readings(count))) {
        list.push_back({{"device", it.device.data()},
                        {"seq", it.seq},
                        {"time", it.time},
                        {"temp", it.temp},
                        {"humidity", it.humidity},
                        {"pressure", it.pressure},
                        {"rssi", it.rssi},
                        {"alarm", it.alarm}});
    }
    return count == 1 ? list[0] : list;
}

TEST(KnownMessages, JsonAndCborAreNlohmanns) {
    for (std::size_t i = 0; i < kAmounts.size(); ++i) {
        const auto tree = tree_of(kAmounts[i]);
        EXPECT_EQ(text_of(must(suites::as_json(must(suites::make_readings(kAmounts[i]))))),
                  tree.dump());
        EXPECT_EQ(spelled(known::kCbor[i]), spelled(nlohmann::ordered_json::to_cbor(tree)));
    }
}

TEST(KnownMessages, ProtobufIsProtocs) {
    const auto fields_of = [](const nlohmann::ordered_json& reading) {
        std::string text;
        for (const auto& [name, value] : reading.items())
            text += fmt::format("{}: {} ", name, value.dump());
        return text;
    };
    const auto encoded = [](const std::string& type, const std::string& text) {
        const Finished protoc = run(
            {"protoc", "--encode=" + type, "-I" + in_project("device/codecs"), "readings.proto"},
            text);
        EXPECT_EQ(protoc.err, "");
        return spelled(bytes_of(protoc.out));
    };
    EXPECT_EQ(spelled(known::kProtobuf[0]), encoded("Reading", fields_of(tree_of(1))));
    std::string batch;
    for (const auto& reading : tree_of(suites::kBatchReadings))
        batch += "readings { " + fields_of(reading) + "}\n";
    EXPECT_EQ(spelled(known::kProtobuf[1]), encoded("Batch", batch));
}

TEST(KnownMessages, LibxmlReadsTheXml) {
    const auto readings = must(suites::make_readings(suites::kBatchReadings));
    const Finished xmllint =
        run({"xmllint", "--xpath", "concat(count(/*/reading/@*), ' ', /*/*[100]/@pressure)", "-"},
            std::string(text_of(must(suites::as_xml(readings)))));
    EXPECT_EQ(xmllint.out, fmt::format("800 {}\n", readings[99].pressure));
}

// GNU gzip has an inflater of its own. It takes the stream inside RFC 1952's frame.
TEST(KnownMessages, GzipExpandsTheDeflated) {
    const auto little_endian = [](std::size_t number) {
        const auto bytes = big_endian<4>(number);
        return std::string(bytes.rbegin(), bytes.rend());
    };
    const std::array<Bytes, 2> streams{known::kDeflatedShort, known::kDeflatedLong};
    for (std::size_t i = 0; i < streams.size(); ++i) {
        const std::string plain(text_of(must(suites::json_of_size(kJsonSizes[i]))));
        std::vector<std::uint8_t> now(plain.size());
        now.resize(must(codecs::espbench_zlib_deflate.compress(bytes_of(plain), now)));
        EXPECT_EQ(fmt::format("{:02x}", fmt::join(streams[i], "")),
                  fmt::format("{:02x}", fmt::join(now, "")));
        const Finished gzip =
            run({"gzip", "-d"}, std::string(text_of(kHex<"1f8b0800000000000003">)) +
                                    std::string(text_of(streams[i])) + little_endian(crc32(plain)) +
                                    little_endian(plain.size()));
        EXPECT_EQ(gzip.status, 0) << gzip.err;
        EXPECT_EQ(gzip.out, plain);
    }
}

// heatshrink has no second implementation in Debian. Its stream is bits: a 1 and a byte, or a 0, a
// distance of 8 bits and a length of 4, each less one.
std::string expanded_by_the_format(Bytes packed) {
    std::size_t at = 0;
    const auto take = [&](std::size_t count) {
        std::size_t value = 0;
        for (; count > 0; --count, ++at) value = value * 2 + (packed[at / 8] >> (7 - at % 8) & 1);
        return value;
    };
    std::string plain;
    while (at + 9 <= 8 * packed.size()) {
        if (take(1) == 1) {
            plain += static_cast<char>(take(8));
            continue;
        }
        const std::size_t distance = take(8) + 1;
        for (std::size_t length = take(4) + 1; length > 0; --length)
            plain += plain.at(plain.size() - distance);
    }
    return plain;
}

TEST(KnownMessages, HeatshrinksFollowItsFormat) {
    for (std::size_t i = 0; i < kJsonSizes.size(); ++i) {
        const Buffer plain = must(suites::json_of_size(kJsonSizes[i]));
        std::vector<std::uint8_t> packed(2 * plain.size());
        packed.resize(must(codecs::espbench_heatshrink_compression.compress(plain, packed)));
        EXPECT_EQ(expanded_by_the_format(packed), text_of(plain));
        EXPECT_EQ(spelled(known::kHeatshrink[i]), spelled(packed));
    }
}

}  // namespace
}  // namespace espbench::test
