// For the parsers that give a field as text.
#pragma once

#include <cstdlib>
#include <string_view>

#include "codecs/records.hpp"

namespace espbench::codecs {

// With the C library's conversions, as an application has them. Something that is no part of a
// number must follow `value` in memory. Returns false for an unknown name or a bad value.
inline bool read_field(std::string_view name, std::string_view value, Reading& reading) {
    if (name == "device") return name_device(reading, value);
    if (name == "alarm") {
        reading.alarm = value == "true";
        return reading.alarm || value == "false";
    }
    char* end = nullptr;
    const auto whole = [&] {
        return static_cast<std::uint32_t>(std::strtoul(value.data(), &end, 10));
    };
    if (name == "seq") {
        reading.seq = whole();
    } else if (name == "time") {
        reading.time = whole();
    } else if (name == "temp") {
        reading.temp = std::strtof(value.data(), &end);
    } else if (name == "humidity") {
        reading.humidity = std::strtof(value.data(), &end);
    } else if (name == "pressure") {
        reading.pressure = whole();
    } else if (name == "rssi") {
        reading.rssi = static_cast<std::int32_t>(std::strtol(value.data(), &end, 10));
    }
    return end == value.data() + value.size();
}

}  // namespace espbench::codecs
