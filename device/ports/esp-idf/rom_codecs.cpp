// The ROM's miniz and CRC-32, which take no flash.
#include <cstdlib>

#include <esp_rom_crc.h>
#include <miniz.h>

#include "codecs/compression.hpp"
#include "core/owned.hpp"

namespace espbench::codecs {
namespace {

// tinfl_decompress_mem_to_mem() would put its 11 kB on the stack.
Status expand(Bytes packed, MutableBytes plain) {
    const auto state =
        EB_TRY(Array<tinfl_decompressor>::adopt(std::malloc(sizeof(tinfl_decompressor)), 1));
    tinfl_init(state.data());
    std::size_t taken = packed.size();
    std::size_t size = plain.size();
    // Told that no more input follows, it would make up zeros for what is missing.
    const tinfl_status status =
        tinfl_decompress(state.data(), packed.data(), &taken, plain.data(), plain.data(), &size,
                         TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF | TINFL_FLAG_HAS_MORE_INPUT);
    return status == TINFL_STATUS_DONE && size == plain.size() ? Status{} : kNotTheSize;
}

}  // namespace

const Compressor espbench_rom_deflate{{"miniz, in the ROM", nullptr}, nullptr, expand};
const Checksum espbench_rom_checksum{
    {"the ROM", nullptr}, [](Bytes data) { return esp_rom_crc32_le(0, data.data(), data.size()); }};

}  // namespace espbench::codecs
