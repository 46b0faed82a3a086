// The adapters on other data than the cases', and the checks that the cases share.
#include <algorithm>
#include <cmath>
#include <vector>

#include "codecs/compression.hpp"
#include "codecs/records.hpp"
#include "protocols/text/formatters.hpp"
#include "suites/codecs/readings.hpp"
#include "suites/codecs/subject.hpp"
#include "support/property.hpp"

namespace espbench::test {
namespace {

using codecs::Reading;
using codecs::RecordFormat;
using Message = std::vector<std::uint8_t>;

std::vector<Reading> any_readings() {
    std::vector<Reading> readings(*rc::gen::inRange<std::size_t>(1, 5));
    const auto sixteenths = [] { return static_cast<float>(*rc::gen::inRange(-9999, 9999)) / 16; };
    for (Reading& it : readings) {
        it = {.seq = *rc::gen::arbitrary<std::uint32_t>(),
              .time = *rc::gen::arbitrary<std::uint32_t>(),
              .temp = sixteenths(),
              .humidity = sixteenths(),
              .pressure = *rc::gen::arbitrary<std::uint32_t>(),
              .rssi = *rc::gen::arbitrary<std::int32_t>(),
              .alarm = *rc::gen::arbitrary<bool>()};
        name_device(it, std::string(*rc::gen::inRange<std::size_t>(0, it.device.size()), 'x'));
    }
    return readings;
}

RC_GTEST_PROP(RecordFormats, AReaderTakesAllThatItsWriterWritesAndNoPartOfIt, ()) {
    using namespace codecs;
    const std::vector<Reading> sent = any_readings();
    for (const auto& [writer, reader] : std::vector<std::array<const RecordFormat*, 2>>{
             {&espbench_cjson_records, &espbench_cjson_records},
             {&espbench_cjson_records, &espbench_jsmn_records},
             {&espbench_tinycbor_records, &espbench_tinycbor_records},
             {&espbench_nanopb_records, &espbench_protobuf_c_records},
             {&espbench_protobuf_c_records, &espbench_nanopb_records}}) {
        Message message(1024);
        message.resize(must(writer->encode(sent, message)));
        std::vector<Reading> got(sent.size());
        RC_ASSERT(error_of(reader->decode(message, got)) == "");
        RC_ASSERT(std::ranges::equal(got, sent));

        message.resize(*rc::gen::inRange<std::size_t>(1, message.size()));
        message.shrink_to_fit();
        RC_ASSERT(!reader->decode(message, got));
        RC_ASSERT(!writer->encode(sent, message));
    }
}

RC_GTEST_PROP(Compressors, ExpandWhatTheyCompressAndNoPartOfIt, ()) {
    const auto plain = *rc::gen::nonEmpty(
        rc::gen::scale(8, rc::gen::container<Message>(rc::gen::inRange<std::uint8_t>('a', 'e'))));
    for (const codecs::Compressor* library :
         {&codecs::espbench_zlib_deflate, &codecs::espbench_heatshrink_compression}) {
        Message packed(2 * plain.size() + 16);
        packed.resize(must(library->compress(plain, packed)));
        Message got(plain.size());
        RC_ASSERT(error_of(library->expand(packed, got)) == "");
        RC_ASSERT(got == plain);
        packed.resize(*rc::gen::inRange<std::size_t>(0, packed.size()));
        RC_ASSERT(!library->expand(packed, got));
    }
}

RC_GTEST_PROP(Formatters, WriteTheSameByHandAsSnprintf,
              (std::uint32_t number, const Message& data)) {
    using text::Formatter;
    const auto room = *rc::gen::inRange<std::size_t>(1, 140);
    // Not near a half of a hundredth, which they round differently.
    const float real = static_cast<float>(*rc::gen::inRange(-999'999, 999'999)) / 100;
    const auto all_written_by = [&](const Formatter& it) {
        std::vector<char> out(room);
        std::string all;
        const auto keep = [&](std::size_t size) { all.append(out.data(), size) += '|'; };
        keep(it.http_head(number % 1000, "Not Found", "text/plain", number, out));
        keep(it.sse_event(number, "tick", "{}", out));
        keep(it.chunk_size(number, out));
        keep(it.u32(number, out));
        keep(it.real(real, out));
        keep(it.hex(data, out));
        return all;
    };
    RC_ASSERT(all_written_by(text::kWithCharconv) == all_written_by(text::kWithStdio));

    std::string digits(2 * data.size() + 1, '\0');
    digits.resize(text::kWithStdio.hex(data, digits));
    for (const Formatter* it : {&text::kWithStdio, &text::kWithCharconv}) {
        Message got(data.size());
        RC_ASSERT(it->read_hex(digits, got) && got == data);
        RC_ASSERT(!it->read_hex("4g", {&got.emplace_back(), 1}));
    }
}

TEST(CodecChecks, ADecoderThatTakesATruncatedMessageFails) {
    const Bytes message = bytes_of("12345678");
    const auto verdict_on = [&](std::size_t accepted, Error refusal) {
        return error_of(suites::expect_truncation_refused(
            message, [&](Bytes part) { return part.size() == accepted ? Status{} : refusal; }));
    };
    const Error broken = failure("decoding", "it is broken");
    EXPECT_EQ(verdict_on(8, broken), "");
    EXPECT_THAT(verdict_on(7, broken), HasSubstr("a truncated message was accepted"));
    EXPECT_THAT(verdict_on(4, broken), HasSubstr("a truncated message was accepted"));
    EXPECT_THAT(verdict_on(8, out_of_memory("decoding")), HasSubstr("out of memory"));
}

TEST(CodecChecks, AMessageMustBeTheKnownOne) {
    const suites::KnownMessage known{3, suites::fingerprint(bytes_of("abc"))};
    EXPECT_EQ(error_of(suites::expect_message(bytes_of("abc"), known)), "");
    EXPECT_NE(error_of(suites::expect_message(bytes_of("abd"), known)), "");
}

}  // namespace
}  // namespace espbench::test
