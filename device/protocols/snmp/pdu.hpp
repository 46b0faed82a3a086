// Scoped PDUs and their variable bindings (RFC 3412 §6.8, RFC 3416 §3).
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "core/bytes.hpp"
#include "protocols/snmp/ber.hpp"

namespace espbench::snmp {

// Those that a read-only agent has a use for.
enum class ErrorStatus : std::uint8_t {
    none = 0,
    too_big = 1,
    authorization_error = 16,
    not_writable = 17,
};

struct Pdu {
    Bytes context_engine_id{};
    Bytes context_name{};
    ber::Tag type = ber::Tag::get;
    std::int32_t request_id = 0;
    std::int32_t error_status = 0;
    std::int32_t error_index = 0;
    Bytes bindings{};  // The content of the list.

    // GetBulk puts the same two fields to another use.
    [[nodiscard]] std::int32_t non_repeaters() const { return error_status; }
    [[nodiscard]] std::int32_t max_repetitions() const { return error_index; }

    // Whether the sender waits for an answer (RFC 3411 §2.8).
    [[nodiscard]] bool is_confirmed() const {
        return type != ber::Tag::response && type != ber::Tag::report && type != ber::Tag::trap;
    }
};

// From the content of a ScopedPDU's sequence, into which the result points. Every binding is
// checked here, so that none can fail once the reply is under way.
std::optional<Pdu> decode_pdu(Bytes scoped);

// Completes a ScopedPDU in front of its bindings, which are all that `out` holds so far.
void encode_pdu(const Pdu& pdu, ber::Writer& out);

// Removes the first binding from a list that is known to be well formed, and returns its name.
Bytes take_name(Bytes& bindings);

// A number if the tag is that of one, and otherwise octets.
struct Value {
    ber::Tag tag = ber::Tag::null;
    std::int64_t number = 0;
    Bytes octets{};
};

// The content of a list of bindings, as it grows in a buffer.
class BindingList {
public:
    explicit BindingList(MutableBytes buffer) : buffer_(buffer) {}

    // Both return false, and change nothing, when there is no room.
    bool add(Bytes name, const Value& value);
    bool assign(Bytes bindings);
    // Drops the fewest bindings from the end that free `bytes`, or else all.
    void shed(std::size_t bytes);
    void clear() { size_ = 0; }

    [[nodiscard]] Bytes bytes() const { return buffer_.first(size_); }

private:
    MutableBytes buffer_;
    std::size_t size_ = 0;
};

}  // namespace espbench::snmp
