// Syslog messages (RFC 5424), and their framing for TLS (RFC 5425). Nothing here allocates.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "core/network.hpp"
#include "core/text.hpp"

namespace espbench::syslog {

// What every receiver must accept (RFC 5425 §4.3.1).
inline constexpr std::size_t kMaxMessageSize = 2048;
using MessageText = Text<kMaxMessageSize + 1>;

struct Parameter {
    std::string_view name;
    std::string_view value;  // UTF-8.
};

struct Element {
    std::string_view id;
    std::span<const Parameter> parameters;
};

// An empty field is sent as absent.
struct Message {
    std::uint8_t facility = 16;  // local0
    std::uint8_t severity = 6;   // informational
    std::optional<std::int64_t> unix_time_ms{};
    std::string_view hostname{};
    std::string_view application{};
    std::string_view process{};
    std::string_view type{};
    std::span<const Element> elements{};
    std::string_view text{};  // UTF-8.
};

// Replaces `out`. A field that the RFC does not allow, or a message that is too long, is an error.
Status format(const Message& message, MessageText& out);

// Writes frames to a stream, as many to a write as fit its buffer. Each write becomes a TLS record.
class FrameWriter {
public:
    FrameWriter(Stream& stream, MutableBytes buffer) : stream_(stream), buffer_(buffer) {}

    Status add(std::string_view message);
    Status flush();

private:
    Stream& stream_;
    MutableBytes buffer_;
    std::size_t used_ = 0;
};

}  // namespace espbench::syslog
