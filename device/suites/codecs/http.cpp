// A server's parsing of HTTP/1.1 requests, and HTTP/2's header compression.
#include <algorithm>
#include <utility>

#include "codecs/web.hpp"
#include "suites/codecs/families.hpp"
#include "suites/codecs/readings.hpp"
#include "suites/codecs/subject.hpp"

namespace espbench::suites {
namespace {

using codecs::Header;
using codecs::HeaderCompressor;
using codecs::Request;
using codecs::RequestParser;

// A browser's GET, or a reading that is posted whole or in three chunks.
Request request_for(std::string_view kind, std::string_view reading, std::string_view length) {
    Request request{kind == "get" ? "GET" : "POST", "/api/v1/readings?unit=c", {}, {}};
    request.headers.push_back({"Host", "boiler-07.local"});
    request.headers.push_back({"User-Agent", "Mozilla/5.0 (X11; Linux x86_64; rv:128.0)"});
    request.headers.push_back({"Accept", "application/json"});
    request.headers.push_back({"Connection", "keep-alive"});
    if (kind == "get") {
        request.headers.push_back({"Accept-Encoding", "gzip, deflate"});
        request.headers.push_back({"Accept-Language", "en-GB,en;q=0.5"});
        return request;
    }
    request.headers.push_back({"Content-Type", "application/json"});
    request.headers.push_back(kind == "post" ? Header{"Content-Length", length}
                                             : Header{"Transfer-Encoding", "chunked"});
    const std::size_t piece = kind == "post" ? reading.size() : 48;
    for (std::size_t at = 0; at < reading.size(); at += piece)
        request.body.push_back(reading.substr(at, piece));
    return request;
}

// As RFC 9112 §2.1 and §7.1 have it.
void spell(const Request& request, Writer& out) {
    out.print(request.method, ' ', request.target, " HTTP/1.1\r\n");
    for (const Header& header : request.headers) out.print(header.name, ": ", header.value, "\r\n");
    out.print("\r\n");
    if (request.body.size() == 1) return out.print(request.body[0]);
    for (const std::string_view chunk : request.body)
        out.print(Hex{static_cast<std::uint32_t>(chunk.size()), 2}, "\r\n", chunk, "\r\n");
    if (!request.body.empty()) out.print("0\r\n\r\n");
}

Status measure_parsing(Bench& bench, const RequestParser& library, std::string_view kind) {
    const Buffer reading = EB_TRY(json_reading());
    const Text<7> length(reading.size());
    const Request sent = request_for(kind, text_of(reading), length);
    Text<511> text;
    spell(sent, text);
    const Bytes message = bytes_of(text);
    Request parsed;
    const auto parse = [&](Bytes bytes) {
        parsed.headers.clear();
        parsed.body.clear();
        return library.parse(bytes, parsed);
    };
    EB_TRY(bench.measure({
        .operation = [&] { return parse(message); },
        .check =
            [&] {
                const Request got = std::exchange(parsed, {});
                return require(got.method == sent.method && got.target == sent.target &&
                                   std::ranges::equal(got.headers, sent.headers) &&
                                   std::ranges::equal(got.body, sent.body),
                               kChecking, "it is not the request that was sent");
            },
    }));
    count_encoded(bench, message.size());
    return expect_truncation_refused(message, parse);
}

// The three requests of RFC 7541 §C.4.
constexpr auto kFirst = std::to_array<Header>(
    {{":method", "GET"}, {":scheme", "http"}, {":path", "/"}, {":authority", "www.example.com"}});
constexpr auto kSecond = std::to_array<Header>(
    {kFirst[0], kFirst[1], kFirst[2], kFirst[3], {"cache-control", "no-cache"}});
constexpr auto kThird = std::to_array<Header>({kFirst[0],
                                               {":scheme", "https"},
                                               {":path", "/index.html"},
                                               kFirst[3],
                                               {"custom-key", "custom-value"}});
constexpr std::array<std::span<const Header>, 3> kLists{kFirst, kSecond, kThird};
constexpr std::array<Bytes, 3> kBlocks{kHex<"828684418cf1e3c2e5f23a6ba0ab90f4ff">,
                                       kHex<"828684be5886a8eb10649cbf">,
                                       kHex<"828785bf408825a849e95ba97d7f8925a849e95bb8e8b4bf">};
constexpr std::size_t kBlocksSize = kBlocks[0].size() + kBlocks[1].size() + kBlocks[2].size();

Status measure_packing(Bench& bench, const HeaderCompressor& library) {
    std::array<std::array<std::uint8_t, 64>, kLists.size()> room{};
    std::array<MutableBytes, kLists.size()> blocks;
    EB_TRY(bench.measure({
        .operation =
            [&] {
                std::ranges::copy(room, blocks.begin());
                return library.encode(kLists, blocks);
            },
        .check = [&]() -> Status {
            for (std::size_t i = 0; i < blocks.size(); ++i)
                EB_TRY(expect_equal(blocks[i], kBlocks[i]));
            return {};
        },
    }));
    count_encoded(bench, kBlocksSize);
    return {};
}

Status measure_unpacking(Bench& bench, const HeaderCompressor& library) {
    Text<255> expected;
    for (const std::span<const Header> list : kLists) {
        for (const Header& header : list) expected.print(header.name, header.value);
    }
    Text<255> decoded;
    const auto decode = [&](std::span<const Bytes> blocks) {
        decoded.truncate(0);
        return library.decode(
            blocks, [&](const Header& header) { decoded.print(header.name, header.value); });
    };
    EB_TRY(bench.measure({
        .operation = [&] { return decode(kBlocks); },
        .check =
            [&] {
                return require(std::exchange(decoded, {}).view() == expected.view(), kChecking,
                               "they are not the headers of RFC 7541");
            },
    }));
    count_encoded(bench, kBlocksSize);
    return expect_truncation_refused(kBlocks[0], [&](Bytes part) { return decode({&part, 1}); });
}

}  // namespace

void http_codec_cases(Catalog& catalog) {
    const Candidate<RequestParser> parser{"http_parser", &codecs::espbench_http_parser_requests};
    for (const std::string_view kind : {"get", "post", "chunked"}) {
        add_codec(catalog, parser, CaseId("http.parse-", kind),
                  {.protocol = "http", .action = "decode", .mode = kind}, 0,
                  [&](Bench& bench, const auto& job) { return measure_parsing(bench, job, kind); });
    }
    const Candidate<HeaderCompressor> hpack{"nghttp2", &codecs::espbench_nghttp2_hpack};
    add_codec(catalog, hpack, "hpack.encode", {.protocol = "hpack", .action = "encode"}, 0,
              measure_packing);
    add_codec(catalog, hpack, "hpack.decode", {.protocol = "hpack", .action = "decode"}, 0,
              measure_unpacking);
}

}  // namespace espbench::suites
