// Compressing a logger's JSON, and CRC-32.
#include "codecs/compression.hpp"

#include <algorithm>
#include <utility>

#include "core/frame.hpp"
#include "suites/codecs/families.hpp"
#include "suites/codecs/known_messages.hpp"
#include "suites/codecs/readings.hpp"

namespace espbench::suites {
namespace {

using codecs::Checksum;
using codecs::Compressor;

constexpr std::array<std::uint32_t, 2> kSizes{128, 4096};
// What does not compress grows by an eighth at most.
constexpr std::size_t room_for(std::size_t size) {
    return size + size / 8 + 16;
}

Result<Buffer> packed_form(const Compressor& library, bool is_deflate, Bytes plain) {
    const bool is_long = plain.size() == kSizes[1];
    if (is_deflate)
        return Buffer::copy_of(is_long ? Bytes(known::kDeflatedLong)
                                       : Bytes(known::kDeflatedShort));
    const Buffer room = EB_TRY(Buffer::zeroed(room_for(plain.size())));
    const Bytes packed = room.first(EB_TRY(library.compress(plain, room)));
    EB_TRY(expect_message(packed, known::kHeatshrink[is_long]));
    return Buffer::copy_of(packed);
}

Status measure_compressing(Bench& bench, const Compressor& library, Bytes plain, Bytes expected) {
    const Buffer packed = EB_TRY(bench.buffer(room_for(plain.size())));
    std::size_t size = 0;
    return bench.measure({
        .operation = [&]() -> Status {
            size = EB_TRY(library.compress(plain, packed));
            return {};
        },
        .check = [&] { return expect_equal(packed.first(size), expected); },
    });
}

Status measure_expanding(Bench& bench, const Compressor& library, Bytes expected, Bytes packed) {
    const Buffer plain = EB_TRY(bench.buffer(expected.size()));
    EB_TRY(bench.measure({
        .operation = [&] { return library.expand(packed, plain); },
        .check = [&] { return expect_equal(plain, expected); },
    }));
    return expect_truncation_refused(packed,
                                     [&](Bytes part) { return library.expand(part, plain); });
}

void add(Catalog& catalog, const Candidate<Compressor>& library, std::string_view algorithm,
         std::string_view action) {
    const auto measure = [&](Bench& bench, const Compressor& job) -> Status {
        const Buffer plain = EB_TRY(json_of_size(bench.bytes()));
        const Buffer packed = EB_TRY(packed_form(job, algorithm == "deflate", plain));
        const auto body = action == "compress" ? measure_compressing : measure_expanding;
        EB_TRY(body(bench, job, plain, packed));
        count_encoded(bench, packed.size());
        return {};
    };
    for (const std::uint32_t size : kSizes) {
        add_codec(catalog, library, CaseId(algorithm, '.', action),
                  {.algorithm = algorithm, .action = action}, size, measure);
    }
}

Status measure_checksum(Bench& bench, const Checksum& library) {
    const Buffer data = EB_TRY(bench.input());
    const std::uint32_t expected = crc32(text_of(data));  // The console's own.
    std::uint32_t sum = 0;
    return bench.measure({
        .operation = [&]() -> Status {
            sum = library.crc32(data);
            return {};
        },
        .check =
            [&] {
                return require(std::exchange(sum, ~expected) == expected, kChecking,
                               "it is not the expected one");
            },
    });
}

void add(Catalog& catalog, const Candidate<Checksum>& library) {
    add_codec(catalog, library, "crc32", {.algorithm = "crc32", .action = "checksum"}, 1024,
              measure_checksum);
}

}  // namespace

// Only a chip has a ROM. Its compressor is left out, since it takes more heap than Wi-Fi leaves.
void compression_cases(Catalog& catalog) {
    const Candidate<Compressor> rom{"rom", &codecs::espbench_rom_deflate};
    for (const char* action : {"compress", "expand"})
        add(catalog, {"zlib", &codecs::espbench_zlib_deflate}, "deflate", action);
    if (rom.job != nullptr) add(catalog, rom, "deflate", "expand");
    for (const char* action : {"compress", "expand"})
        add(catalog, {"heatshrink", &codecs::espbench_heatshrink_compression}, "heatshrink",
            action);
    add(catalog, {"zlib", &codecs::espbench_zlib_checksum});
    if (rom.job != nullptr) add(catalog, {"rom", &codecs::espbench_rom_checksum});
}

}  // namespace espbench::suites
