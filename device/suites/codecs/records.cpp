// A reading and a batch, in each format.
#include <algorithm>

#include "suites/codecs/families.hpp"
#include "suites/codecs/known_messages.hpp"
#include "suites/codecs/readings.hpp"

namespace espbench::suites {
namespace {

using codecs::Reading;
using codecs::RecordFormat;

struct Format {
    std::string_view name;
    // A format of text has the first, and any other the second.
    Result<Buffer> (*spell)(std::span<const Reading>);
    const known::Messages* known;
};

constexpr Format kJson{"json", as_json, nullptr};
constexpr Format kXml{"xml", as_xml, nullptr};
constexpr Format kCbor{"cbor", nullptr, &known::kCbor};
constexpr Format kProtobuf{"protobuf", nullptr, &known::kProtobuf};

// A text is not kept, because cJSON's tree of a batch leaves a chip little room.
Result<KnownMessage> due(const Format& format, std::span<const Reading> readings) {
    if (format.known != nullptr) return (*format.known)[readings.size() > 1];
    const Buffer text = EB_TRY(format.spell(readings));
    return KnownMessage{text.size(), fingerprint(text)};
}

Status measure_encoding(Bench& bench, const RecordFormat& library, const Format& format,
                        std::size_t count) {
    const auto readings = EB_TRY(make_readings(count));
    const KnownMessage expected = EB_TRY(due(format, readings));
    const Buffer message = EB_TRY(bench.buffer(count * kRoomForReading));
    std::size_t size = 0;
    EB_TRY(bench.measure({
        .operation = [&]() -> Status {
            size = EB_TRY(library.encode(readings, message));
            return {};
        },
        .check =
            [&] {
                const Status verdict = expect_message(message.first(size), expected);
                std::ranges::fill(message, 0);
                return verdict;
            },
    }));
    count_encoded(bench, expected.size);
    return {};
}

Result<Buffer> message_of(const RecordFormat& library, const Format& format,
                          std::span<const Reading> readings) {
    if (format.spell != nullptr) return format.spell(readings);
    const Buffer room = EB_TRY(Buffer::zeroed(readings.size() * kRoomForReading));
    const Bytes message = room.first(EB_TRY(library.encode(readings, room)));
    EB_TRY(expect_message(message, EB_TRY(due(format, readings))));
    return Buffer::copy_of(message);
}

Status measure_decoding(Bench& bench, const RecordFormat& library, const Format& format,
                        std::size_t count) {
    const auto readings = EB_TRY(make_readings(count));
    const Buffer message = EB_TRY(message_of(library, format, readings));
    const auto decoded = EB_TRY(Array<Reading>::zeroed(count));
    EB_TRY(bench.measure({
        .operation = [&] { return library.decode(message, decoded); },
        .check =
            [&] {
                const bool is_same = std::ranges::equal(decoded, readings);
                std::ranges::fill(decoded, Reading{});
                return require(is_same, kChecking, "the readings are not those that were sent");
            },
    }));
    count_encoded(bench, message.size());
    return expect_truncation_refused(message,
                                     [&](Bytes part) { return library.decode(part, decoded); });
}

void add(Catalog& catalog, const Candidate<RecordFormat>& library, const Format& format,
         std::string_view verb, std::string_view amount) {
    const bool encodes = verb == "encode";
    const std::size_t count = amount == "batch" ? kBatchReadings : 1;
    add_codec(catalog, library, CaseId(format.name, '.', verb, '.', amount),
              {.algorithm = format.name, .action = encodes ? "encode" : "decode", .mode = amount},
              0, [&](Bench& bench, const RecordFormat& job) {
                  return (encodes ? measure_encoding : measure_decoding)(bench, job, format, count);
              });
}

}  // namespace

void record_format_cases(Catalog& catalog) {
    const auto add_both = [&](const Candidate<RecordFormat>& library, const Format& format,
                              std::string_view verb) {
        for (const char* amount : {"reading", "batch"}) add(catalog, library, format, verb, amount);
    };
    for (const char* verb : {"encode", "decode"})
        add_both({"cjson", &codecs::espbench_cjson_records}, kJson, verb);
    add_both({"jsmn", &codecs::espbench_jsmn_records}, kJson, "decode");
    for (const char* verb : {"encode", "decode"})
        add_both({"tinycbor", &codecs::espbench_tinycbor_records}, kCbor, verb);
    for (const char* verb : {"encode", "decode"}) {
        add_both({"protobuf-c", &codecs::espbench_protobuf_c_records}, kProtobuf, verb);
        add_both({"nanopb", &codecs::espbench_nanopb_records}, kProtobuf, verb);
    }
    add(catalog, {"expat", &codecs::espbench_expat_records}, kXml, "parse", "batch");
}

}  // namespace espbench::suites
