// Formats for a logger's readings. readings.proto has the same fields.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "codecs/library.hpp"
#include "core/bytes.hpp"
#include "core/result.hpp"

namespace espbench::codecs {

// A format with names uses those of the members.
struct Reading {
    std::array<char, 12> device{};  // Zeros end it and fill it.
    std::uint32_t seq = 0;
    std::uint32_t time = 0;
    float temp = 0;
    float humidity = 0;
    std::uint32_t pressure = 0;
    std::int32_t rssi = 0;
    bool alarm = false;

    bool operator==(const Reading&) const = default;
};

inline constexpr std::size_t kFields = 8;

// Returns false if the name is too long.
inline bool name_device(Reading& reading, std::string_view name) {
    reading.device = {};
    return name.copy(reading.device.data(), reading.device.size() - 1) == name.size();
}

// One reading is a record on its own, and several are a list of records. Each call takes and
// releases all the memory that it needs.
struct RecordFormat {
    Library library;
    // Returns the message's size. Null if the library only reads.
    Result<std::size_t> (*encode)(std::span<const Reading> readings, MutableBytes message);
    // Fields may come in any order. A message with another number of readings is an error.
    Status (*decode)(Bytes message, std::span<Reading> readings);
};

inline constexpr Error kNotTheReadings =
    failure(kDecoding, "the message does not hold the readings");

extern "C" {
[[gnu::weak]] extern const RecordFormat espbench_cjson_records, espbench_jsmn_records,
    espbench_tinycbor_records, espbench_protobuf_c_records, espbench_nanopb_records,
    espbench_expat_records;
}

}  // namespace espbench::codecs
