// Raw deflate, as WebSocket has it. zlib's default settings would take 256 KiB of heap.
#include <zlib.h>

#include "codecs/compression.hpp"

namespace espbench::codecs {
namespace {

constexpr int kRawWindowBits = -12;
constexpr int kMemoryLevel = 4;

z_stream stream_between(Bytes in, MutableBytes out) {
    z_stream stream{};
    stream.next_in = in.data();
    stream.avail_in = static_cast<uInt>(in.size());
    stream.next_out = out.data();
    stream.avail_out = static_cast<uInt>(out.size());
    return stream;
}

Result<std::size_t> compress(Bytes plain, MutableBytes packed) {
    z_stream stream = stream_between(plain, packed);
    if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, kRawWindowBits, kMemoryLevel,
                     Z_DEFAULT_STRATEGY) != Z_OK)
        return out_of_memory(kEncoding);
    const int status = deflate(&stream, Z_FINISH);
    deflateEnd(&stream);
    if (status != Z_STREAM_END) return kNoRoom;
    return packed.size() - stream.avail_out;
}

Status expand(Bytes packed, MutableBytes plain) {
    z_stream stream = stream_between(packed, plain);
    if (inflateInit2(&stream, kRawWindowBits) != Z_OK) return out_of_memory(kDecoding);
    const int status = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    return status == Z_STREAM_END && stream.avail_out == 0 ? Status{} : kNotTheSize;
}

}  // namespace

extern "C" const Footprint espbench_zlib_deflate_footprint;
const Compressor espbench_zlib_deflate{{"zlib " ZLIB_VERSION, &espbench_zlib_deflate_footprint,
                                        "level 6, a window of 4 KiB, memory level 4"},
                                       compress,
                                       expand};

}  // namespace espbench::codecs
