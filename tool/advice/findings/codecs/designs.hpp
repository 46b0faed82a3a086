// Ways to send a logger's message, with each part priced for the bytes that reach it.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "advice/findings/codecs/rows.hpp"

namespace espbench::advice::findings::codecs {

enum Part : std::uint8_t { encoding, compression, framing, encryption, air, part_count };

struct MessageDesign {
    std::string name;
    // In ns. A part that the design lacks, or that the run has no row for, is empty.
    std::array<std::optional<Bounded>, part_count> parts{};
    double bytes = 0;  // What leaves the last part that has been priced.
    bool is_plain_json = false;

    [[nodiscard]] Bounded total() const;
};

struct MessageDesigns {
    std::vector<MessageDesign> all;
    std::string frame;  // "an MQTT PUBLISH (lwip)". Empty if no row can price one.
    Rows rows;          // Those that the figures are from.
};

// None without a chip's times for an encoder and for the cipher.
MessageDesigns designs_for(Load load, const Figures& figures);

struct Air {
    double bits_per_s;
    bool is_measured;
};
// A board's own rate of plain TCP, or else the one that Espressif publishes.
Air air_of(const results::Run& run);

// TLS 1.2 with AES-GCM: a header of 5, a nonce of 8 and a tag of 16 (RFC 5288).
inline constexpr double kRecordOverhead = 29;
// The most that ESP-IDF puts in a record that it sends.
std::uint64_t bytes_in_a_record();

}  // namespace espbench::advice::findings::codecs
