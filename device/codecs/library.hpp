// What every adapter says of its library. README.md has the rules for an adapter.
#pragma once

#include <cstdint>

#include "core/owned.hpp"
#include "core/result.hpp"

namespace espbench::codecs {

// In bytes, of what one adapter calls of its library, without the C library. The build measures it
// (cmake/footprints.cmake).
struct Footprint {
    std::uint32_t flash;
    std::uint32_t static_ram;
};

struct Library {
    const char* name;            // With its version, where it tells it.
    const Footprint* footprint;  // Null for what is in the chip's ROM.
    const char* settings = nullptr;
};

// The step that an adapter's error names.
inline constexpr const char* kEncoding = "encoding";
inline constexpr const char* kDecoding = "decoding";

inline constexpr Error kNoRoom = failure(kEncoding, "the message does not fit");

}  // namespace espbench::codecs

// "1.2.3", from macros that are plain numbers.
#define EB_VERSION(major, minor, patch) EB_QUOTE(major) "." EB_QUOTE(minor) "." EB_QUOTE(patch)
#define EB_QUOTE(text) #text
