// The data of the codec cases: a logger's readings, a minute apart, the same on every target.
#pragma once

#include <cstddef>

#include "codecs/records.hpp"
#include "core/owned.hpp"

namespace espbench::suites {

inline constexpr std::size_t kBatchReadings = 100;
// No format takes more for a reading, with what is around it.
inline constexpr std::size_t kRoomForReading = 136;

// Fewer are the start of more.
Result<Array<codecs::Reading>> make_readings(std::size_t count);

// Written without any of the libraries. The JSON has no spaces.
Result<Buffer> as_json(std::span<const codecs::Reading> readings);
Result<Buffer> as_xml(std::span<const codecs::Reading> readings);

// One reading's JSON, which the protocols carry.
Result<Buffer> json_reading();
// The start of a batch's JSON, of at most 8 KiB.
Result<Buffer> json_of_size(std::size_t size);

}  // namespace espbench::suites
