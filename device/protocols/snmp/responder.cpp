#include "protocols/snmp/responder.hpp"

namespace espbench::snmp {
namespace {

using ber::Tag;

Verdict respond_to_get(const Pdu& request, const Readings& readings, BindingList& out) {
    for (Bytes rest = request.bindings; !rest.empty();) {
        const Bytes name = take_name(rest);
        const Binding found =
            request.type == Tag::get ? get(name, readings) : get_next(name, readings);
        if (!out.add(found.name, found.value)) return too_big(out);
    }
    return {};
}

// RFC 3416 §4.2.3. The answer is cut where the room ends, which is no error.
void respond_to_bulk(const Pdu& request, const Readings& readings, BindingList& out) {
    Bytes names = request.bindings;
    for (std::int32_t i = 0; i < request.non_repeaters() && !names.empty(); ++i) {
        const Binding found = get_next(take_name(names), readings);
        if (!out.add(found.name, found.value)) return;
    }
    bool has_more = true;
    for (std::int32_t row = 0; row < request.max_repetitions() && has_more; ++row) {
        const std::size_t row_start = out.bytes().size();
        has_more = false;
        while (!names.empty()) {
            const Binding found = get_next(take_name(names), readings);
            if (!out.add(found.name, found.value)) return;
            has_more |= found.value.tag != Tag::end_of_mib_view;
        }
        // Each row goes on from the one before, so no place in the walk need be kept.
        names = out.bytes().subspan(row_start);
    }
}

}  // namespace

Verdict respond(const Pdu& request, const Readings& readings, BindingList& out) {
    switch (request.type) {
        case Tag::get_bulk: respond_to_bulk(request, readings, out); return {};
        case Tag::set:
            // RFC 3416 §4.2.5 (2): whatever the first name is, nothing there can be written.
            if (request.bindings.empty()) return {};
            return refuse(request, {ErrorStatus::not_writable, 1}, out);
        default: return respond_to_get(request, readings, out);
    }
}

Verdict refuse(const Pdu& request, Verdict reason, BindingList& out) {
    return out.assign(request.bindings) ? reason : too_big(out);
}

Verdict too_big(BindingList& out) {
    out.clear();
    return {ErrorStatus::too_big};
}

}  // namespace espbench::snmp
