#include "protocols/snmp/pdu.hpp"

#include <algorithm>

#include "protocols/snmp/oid.hpp"

namespace espbench::snmp {
namespace {

using ber::Tag;

bool is_pdu(Tag tag) {
    constexpr std::uint8_t kVersion1Trap = 0xa4;
    return tag >= Tag::get && tag <= Tag::report && static_cast<std::uint8_t>(tag) != kVersion1Trap;
}

bool is_number(Tag tag) {
    return tag == Tag::integer || tag == Tag::counter || tag == Tag::time_ticks;
}

}  // namespace

std::optional<Pdu> decode_pdu(Bytes scoped) {
    bool malformed = false;
    ber::Reader scope(scoped, malformed);
    Pdu pdu;
    pdu.context_engine_id = scope.content(Tag::octets);
    pdu.context_name = scope.content(Tag::octets);
    const ber::Element body = scope.any();
    scope.expect(is_pdu(body.tag));
    scope.expect_end();
    pdu.type = body.tag;

    ber::Reader fields(body.content, malformed);
    pdu.request_id = fields.integer();
    pdu.error_status = fields.integer();
    pdu.error_index = fields.integer();
    pdu.bindings = fields.content(Tag::sequence);
    fields.expect_end();

    for (ber::Reader list(pdu.bindings, malformed); !list.at_end();) {
        ber::Reader binding = list.enter(Tag::sequence);
        binding.expect(is_valid_oid(binding.content(Tag::oid)));
        binding.any();  // Nothing is writable, so no value is ever looked into.
        binding.expect_end();
    }
    if (malformed) return std::nullopt;
    return pdu;
}

void encode_pdu(const Pdu& pdu, ber::Writer& out) {
    out.wrap(Tag::sequence);
    out.integer(pdu.error_index);
    out.integer(pdu.error_status);
    out.integer(pdu.request_id);
    out.wrap(pdu.type);
    out.element(Tag::octets, pdu.context_name);
    out.element(Tag::octets, pdu.context_engine_id);
    out.wrap(Tag::sequence);
}

Bytes take_name(Bytes& bindings) {
    bool malformed = false;
    ber::Reader list(bindings, malformed);
    const Bytes name = list.enter(Tag::sequence).content(Tag::oid);
    bindings = malformed ? Bytes{} : list.rest();
    return name;
}

bool BindingList::add(Bytes name, const Value& value) {
    const std::size_t value_size =
        is_number(value.tag) ? ber::number_size(value.number) : value.octets.size();
    const std::size_t size = ber::size_of(ber::size_of(name.size()) + ber::size_of(value_size));
    if (size > buffer_.size() - size_) return false;

    ber::Writer out(buffer_.subspan(size_, size));
    if (is_number(value.tag)) {
        out.number(value.tag, value.number);
    } else {
        out.element(value.tag, value.octets);
    }
    out.element(Tag::oid, name);
    out.wrap(Tag::sequence);
    size_ += size;
    return true;
}

bool BindingList::assign(Bytes bindings) {
    if (bindings.size() > buffer_.size()) return false;
    std::ranges::copy(bindings, buffer_.begin());
    size_ = bindings.size();
    return true;
}

void BindingList::shed(std::size_t bytes) {
    std::size_t kept = 0;
    for (Bytes rest = this->bytes(); !rest.empty() && rest.size() >= bytes;) {
        kept = size_ - rest.size();
        take_name(rest);
    }
    size_ = kept;
}

}  // namespace espbench::snmp
