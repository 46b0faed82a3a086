// What the rows of formats, compressors and protocols' messages say.
#pragma once

#include <optional>

#include "results/model.hpp"

namespace espbench::results {

// Its provider is a library, or a way of formatting. Several of them can share one case.
bool is_of_a_codec_library(const Row& row);

// The size of the message that was written or read.
inline std::optional<double> encoded_bytes(const Row& row) {
    return find_named(row.counters, "encoded_bytes");
}

// What its library adds to a program, without the C library.
inline std::optional<double> flash_bytes(const Row& row) {
    return find_named(row.counters, "flash_bytes");
}

}  // namespace espbench::results
