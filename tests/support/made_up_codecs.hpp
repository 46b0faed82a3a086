// Rows of codecs with round figures. Their ids say nothing, since no rule may read them.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "results/cases.hpp"
#include "support/made_up.hpp"

namespace espbench::test {

inline results::Row codec_row(const std::string& library, results::Traits traits, double us,
                              double encoded, std::uint64_t heap = 0, double flash = 1000) {
    traits.role = Role::codec;
    std::string id = "case." + traits.protocol + traits.algorithm + '.' + traits.action;
    if (!traits.mode.empty()) id += '.' + traits.mode;
    if (traits.size != 0) id += '/' + std::to_string(traits.size);
    results::Row row = made_up_row(id, us * 1000, library);
    row.traits = traits;
    row.heap_peak = heap;
    row.stack = 500;
    row.counters = {{"encoded_bytes", encoded}, {"flash_bytes", flash}};
    row.conditions = {{"library", '"' + library + " 1.0\""}};
    return row;
}

inline results::Row record_row(const std::string& library, const std::string& format,
                               const std::string& mode, double us, double encoded,
                               std::uint64_t heap = 0, double flash = 1000) {
    return codec_row(library, {.algorithm = format, .action = "encode", .mode = mode}, us, encoded,
                     heap, flash);
}

inline results::Row deflating_row(std::uint32_t size, double us, double encoded) {
    return codec_row("zlib", {.algorithm = "deflate", .action = "compress", .size = size}, us,
                     encoded, 30500);
}

inline results::Row text_row(const std::string& way, const std::string& text, double us) {
    results::Row row = codec_row(way, {.algorithm = text, .action = "format"}, us, 10);
    row.conditions.clear();
    row.counters.pop_back();
    return row;
}

// 10 us for a call, and 1 us for each byte.
inline results::Row sealing_row(std::uint32_t size) {
    results::Row row = made_up_row("case.seal/" + std::to_string(size), 1000.0 * (10 + size));
    row.traits = results::cases::sealing("aes128-gcm", size);
    return row;
}

inline std::vector<results::Row> codec_rows() {
    return {
        record_row("cjson", "json", "reading", 1000, 128, 600, 4000),
        record_row("tinycbor", "cbor", "reading", 100, 96, 0, 5000),
        record_row("protobuf-c", "protobuf", "reading", 50, 40, 0, 9000),
        record_row("nanopb", "protobuf", "reading", 200, 40, 0, 7000),
        record_row("cjson", "json", "batch", 100'000, 12288, 60000, 4000),
        record_row("protobuf-c", "protobuf", "batch", 5000, 4000, 7000, 9000),
        record_row("nanopb", "protobuf", "batch", 20'000, 4000, 0, 7000),
        deflating_row(128, 1000, 112),
        deflating_row(4096, 8000, 512),
        codec_row("lwip", {.protocol = "mqtt", .action = "encode"}, 30, 148),
        codec_row("wslay", {.protocol = "websocket", .action = "encode", .size = 128}, 20, 136),
        codec_row("wslay", {.protocol = "websocket", .action = "encode", .size = 4096}, 400, 4104),
        text_row("snprintf", "u32", 8),
        text_row("to_chars", "u32", 2),
        text_row("snprintf", "float", 20),
        text_row("to_chars", "float", 19.9)};
}

// An estimate may be from two thirds of its figure to half as much again.
inline results::ResultFile codec_run(Evidence evidence = Evidence::silicon,
                                     const std::vector<results::Row>& rows = codec_rows()) {
    results::ResultFile file = made_up_run({}, evidence);
    file.rows = rows;
    if (evidence == Evidence::estimated) {
        for (results::Row& row : file.rows)
            row.range = {row.median.value_or(0) / 1.5, row.median.value_or(0) * 1.5};
    }
    return file;
}

inline results::ResultFile whole_message_run(Evidence evidence = Evidence::silicon) {
    std::vector<results::Row> rows = codec_rows();
    for (const std::uint32_t size : {64U, 1024U, 16384U}) rows.push_back(sealing_row(size));
    return codec_run(evidence, rows);
}

inline void drop_library(results::ResultFile& file, const std::string& library) {
    std::erase_if(file.rows, [&](const results::Row& row) { return row.provider == library; });
}

}  // namespace espbench::test
