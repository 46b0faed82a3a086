#include "protocols/snmp/message.hpp"

#include <algorithm>
#include <cassert>

namespace espbench::snmp {
namespace {

using ber::Tag;

constexpr std::int32_t kVersion = 3;
constexpr std::int32_t kUserBasedModel = 3;

constexpr std::uint8_t kLevelFlags = 3;
constexpr std::uint8_t kPrivWithoutAuth = 2;
constexpr std::uint8_t kReportableFlag = 4;

Fault decode_security(Bytes parameters, Message& message) {
    bool malformed = false;
    ber::Reader outer(parameters, malformed);
    ber::Reader fields = outer.enter(Tag::sequence);
    outer.expect_end();
    message.engine_id = fields.content(Tag::octets);
    message.boots = fields.integer(0);
    message.time = fields.integer(0);
    message.user_name = fields.octets(kMaxNameSize);
    message.mac = fields.content(Tag::octets);
    message.salt = fields.content(Tag::octets);
    fields.expect_end();
    return malformed ? Fault(Counter::parse_errors) : std::nullopt;
}

}  // namespace

// In the order of RFC 3412 §4.2.1 and §7.2, which decides the counter when there are two faults.
Fault decode_message(Bytes datagram, Message& message) {
    bool malformed = datagram.size() > kMaxMessageSize;
    ber::Reader outer(datagram, malformed);
    ber::Reader parts = outer.enter(Tag::sequence);
    outer.expect_end();
    const std::int32_t version = parts.integer();
    if (malformed) return Counter::parse_errors;
    if (version != kVersion) return Counter::bad_versions;

    ber::Reader header = parts.enter(Tag::sequence);
    message.id = header.integer(0);
    message.max_size = header.integer(kMinMessageSize);
    const Bytes flags = header.content(Tag::octets);
    header.expect(flags.size() == 1);
    const std::int32_t model = header.integer(1);
    header.expect_end();
    const Bytes security = parts.content(Tag::octets);
    message.payload = parts.any();
    parts.expect(message.payload.tag == Tag::sequence || message.payload.tag == Tag::octets);
    parts.expect_end();
    if (malformed) return Counter::parse_errors;

    if (model != kUserBasedModel) return Counter::unknown_security_models;
    if ((flags[0] & kLevelFlags) == kPrivWithoutAuth) return Counter::invalid_messages;
    message.level = static_cast<Level>(flags[0] & kLevelFlags);
    message.reportable = (flags[0] & kReportableFlag) != 0;
    return decode_security(security, message);
}

Draft MessageBuffer::enclose(const Message& message, const Pdu& pdu, std::size_t block_size) {
    assert(pdu.bindings.data() == &bytes_[kMaxHeadSize] && block_size <= kMaxPadding + 1);
    const std::size_t end = kMaxHeadSize + pdu.bindings.size();
    ber::Writer out(MutableBytes(bytes_).first(end), pdu.bindings.size());
    encode_pdu(pdu, out);

    Draft draft;
    if (message.level == Level::auth_priv) {
        const std::size_t padding = (block_size - out.size() % block_size) % block_size;
        std::ranges::fill(MutableBytes(bytes_).subspan(end, padding), 0);
        out = ber::Writer(MutableBytes(bytes_).first(end + padding), out.size() + padding);
        draft.secret = out.written();
        out.wrap(Tag::octets);
    }

    std::size_t mark = out.size();
    out.element(Tag::octets, message.salt);
    draft.mac = out.element(Tag::octets, message.mac);
    out.element(Tag::octets, message.user_name);
    out.integer(message.time);
    out.integer(message.boots);
    out.element(Tag::octets, message.engine_id);
    out.wrap(Tag::sequence, mark);
    out.wrap(Tag::octets, mark);

    mark = out.size();
    const auto flags = static_cast<std::uint8_t>(static_cast<std::uint8_t>(message.level) |
                                                 (message.reportable ? kReportableFlag : 0));
    out.integer(kUserBasedModel);
    out.element(Tag::octets, {&flags, 1});
    out.integer(message.max_size);
    out.integer(message.id);
    out.wrap(Tag::sequence, mark);

    out.integer(kVersion);
    out.wrap(Tag::sequence);
    draft.whole = out.written();
    return draft;
}

}  // namespace espbench::snmp
