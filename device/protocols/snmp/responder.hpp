// The command responder: what each kind of request is answered with (RFC 3416 §4.2).
#pragma once

#include <cstdint>

#include "protocols/snmp/mib.hpp"
#include "protocols/snmp/pdu.hpp"

namespace espbench::snmp {

struct Verdict {
    ErrorStatus status = ErrorStatus::none;
    std::int32_t index = 0;  // Of the binding at fault, from 1.
};

// Answers a Get, GetNext, GetBulk or Set into `out`, which is empty. The work is bounded by the
// room in `out`, whatever the request asks for.
Verdict respond(const Pdu& request, const Readings& readings, BindingList& out);

// A refusal carries the request's own bindings.
Verdict refuse(const Pdu& request, Verdict reason, BindingList& out);

// The answer that stands in for one that does not fit.
Verdict too_big(BindingList& out);

}  // namespace espbench::snmp
