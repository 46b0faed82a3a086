// Short texts, with the C library and by hand, and Base64.
#include <array>

#include "protocols/text/formatters.hpp"
#include "suites/codecs/families.hpp"
#include "suites/codecs/subject.hpp"

namespace espbench::suites {
namespace {

using text::Formatter;
using Room = Formatter::Room;

constexpr auto kId = kHex<"0f8fad5bd9cb469fa16570867728950e">;
constexpr std::string_view kIdDigits = "0f8fad5bd9cb469fa16570867728950e";

struct Job {
    std::string_view name;
    std::string_view expected;
    std::size_t (*write)(const Formatter&, Room);
};

constexpr auto kJobs = std::to_array<Job>({
    {"http-head",
     "HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: 1234\r\n"
     "Connection: keep-alive\r\n\r\n",
     [](const Formatter& it, Room out) {
         return it.http_head(200, "OK", "application/json", 1234, out);
     }},
    {"sse-event", "id: 1000\nevent: reading\ndata: {\"temp\":21.75}\n\n",
     [](const Formatter& it, Room out) {
         return it.sse_event(1000, "reading", "{\"temp\":21.75}", out);
     }},
    {"chunk-size", "5a0\r\n",
     [](const Formatter& it, Room out) { return it.chunk_size(1440, out); }},
    {"u32", "1800000000", [](const Formatter& it, Room out) { return it.u32(1'800'000'000, out); }},
    {"float", "-21.37", [](const Formatter& it, Room out) { return it.real(-21.37F, out); }},
});
constexpr Job kHexJob{"hex", kIdDigits,
                      [](const Formatter& it, Room out) { return it.hex(kId, out); }};

Status measure_writing(Bench& bench, const Formatter& formatter, const Job& job) {
    std::array<std::uint8_t, 128> bytes{};
    const Room room(reinterpret_cast<char*>(bytes.data()), bytes.size());
    std::size_t size = 0;
    EB_TRY(bench.measure({
        .operation = [&]() -> Status {
            size = job.write(formatter, room);
            return {};
        },
        .check = [&] { return expect_equal({bytes.data(), size}, bytes_of(job.expected)); },
    }));
    count_encoded(bench, job.expected.size());
    return {};
}

Status measure_reading_hex(Bench& bench, const Formatter& formatter) {
    std::array<std::uint8_t, kId.size()> id{};
    const auto read = [&](Bytes digits) {
        return require(formatter.read_hex(text_of(digits), id), codecs::kDecoding,
                       "they are not the digits of 16 bytes");
    };
    EB_TRY(bench.measure({
        .operation = [&] { return read(bytes_of(kIdDigits)); },
        .check = [&] { return expect_equal(id, kId); },
    }));
    count_encoded(bench, kIdDigits.size());
    return expect_truncation_refused(bytes_of(kIdDigits), read);
}

void add(Catalog& catalog, const Formatter& formatter, const char* writer, const char* reader) {
    constexpr std::array<std::uint32_t, 1> kIdSize{kId.size()};
    catalog.set_provider(writer);
    for (const Job& job : kJobs) {
        catalog.add(CaseId("codec.format.", job.name),
                    {.role = Role::codec, .algorithm = job.name, .action = "format"}, Effort::light,
                    [&](Bench& bench) { return measure_writing(bench, formatter, job); });
    }
    catalog.add_sizes(CaseId("codec.hex.encode"),
                      {.role = Role::codec, .algorithm = "hex", .action = "format"}, kIdSize,
                      Effort::light,
                      [&](Bench& bench) { return measure_writing(bench, formatter, kHexJob); });
    catalog.set_provider(reader);
    catalog.add_sizes(CaseId("codec.hex.decode"),
                      {.role = Role::codec, .algorithm = "hex", .action = "scan"}, kIdSize,
                      Effort::light,
                      [&](Bench& bench) { return measure_reading_hex(bench, formatter); });
}

Status measure_base64(Bench& bench, crypto::Provider& provider) {
    const Buffer data = EB_TRY(bench.input());
    const Buffer text = EB_TRY(bench.buffer(crypto::base64_size(data.size()) + 1));
    std::size_t size = 0;
    EB_TRY(bench.measure({
        .operation = [&]() -> Status {
            size = EB_TRY(provider.encode_base64(data, text));
            return {};
        },
        // That case decodes this very text.
        .check =
            [&] {
                return expect_known_answer("crypto.recipe.base64-decode/1024", {text.first(size)});
            },
    }));
    count_encoded(bench, size);
    return {};
}

}  // namespace

void text_cases(Catalog& catalog) {
    add(catalog, text::kWithStdio, "snprintf", "sscanf");
    add(catalog, text::kWithCharconv, "to_chars", "from_chars");
}

void base64_cases(Catalog& catalog, crypto::Provider& provider) {
    constexpr std::array<std::uint32_t, 1> kSize{1024};
    catalog.add_sizes(CaseId("codec.base64.encode"),
                      {.role = Role::codec, .algorithm = "base64", .action = "encode"}, kSize,
                      Effort::light, [&](Bench& bench) { return measure_base64(bench, provider); });
}

}  // namespace espbench::suites
