#include <zlib.h>

#include "codecs/compression.hpp"

namespace espbench::codecs {

extern "C" const Footprint espbench_zlib_checksum_footprint;
const Checksum espbench_zlib_checksum{
    {"zlib " ZLIB_VERSION, &espbench_zlib_checksum_footprint},
    [](Bytes data) { return static_cast<std::uint32_t>(crc32_z(0, data.data(), data.size())); }};

}  // namespace espbench::codecs
