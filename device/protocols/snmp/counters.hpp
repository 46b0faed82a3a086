#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace espbench::snmp {

// All but the first are the reasons for which a message is not served.
enum class Counter : std::uint8_t {
    packets,  // RFC 3418.
    bad_versions,
    parse_errors,
    unknown_security_models,  // RFC 3412.
    invalid_messages,
    unknown_pdu_handlers,
    unknown_contexts,             // RFC 3413.
    unsupported_security_levels,  // RFC 3414.
    not_in_time_windows,
    unknown_user_names,
    unknown_engine_ids,
    wrong_digests,
    decryption_errors,
};

// Why a message is not served, or nothing while it may be.
using Fault = std::optional<Counter>;

// They wrap, as a Counter32 does.
class Counters {
public:
    void increment(Counter counter) { ++values_[static_cast<std::size_t>(counter)]; }
    std::uint32_t operator[](Counter counter) const {
        return values_[static_cast<std::size_t>(counter)];
    }

private:
    std::array<std::uint32_t, static_cast<std::size_t>(Counter::decryption_errors) + 1> values_{};
};

}  // namespace espbench::snmp
