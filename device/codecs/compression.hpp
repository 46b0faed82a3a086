#pragma once

#include <cstddef>
#include <cstdint>

#include "codecs/library.hpp"
#include "core/bytes.hpp"
#include "core/result.hpp"

namespace espbench::codecs {

// Each call is for one whole message, and takes and releases all the memory that it needs.
struct Compressor {
    Library library;
    // Returns the size of what it wrote. Null if the library can only expand.
    Result<std::size_t> (*compress)(Bytes plain, MutableBytes packed);
    // Anything but exactly the size of `plain` is an error.
    Status (*expand)(Bytes packed, MutableBytes plain);
};

inline constexpr Error kNotTheSize =
    failure(kDecoding, "the message is broken, or has another size");

struct Checksum {
    Library library;
    std::uint32_t (*crc32)(Bytes data);
};

extern "C" {
[[gnu::weak]] extern const Compressor espbench_zlib_deflate, espbench_rom_deflate,
    espbench_heatshrink_compression;
[[gnu::weak]] extern const Checksum espbench_zlib_checksum, espbench_rom_checksum;
}

}  // namespace espbench::codecs
