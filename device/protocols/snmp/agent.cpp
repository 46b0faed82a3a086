#include "protocols/snmp/agent.hpp"

#include <algorithm>
#include <cstdlib>

#include "protocols/snmp/responder.hpp"

namespace espbench::snmp {
namespace {

using ber::Tag;

constexpr std::int32_t kTimeWindowSeconds = 150;

// So a report or a tooBig fits every manager, and no reply has to be dropped for its size.
constexpr std::size_t kMaxReportBinding = 32;
static_assert(MessageBuffer::kMaxHeadSize + kMaxReportBinding + MessageBuffer::kMaxPadding <=
              kMinMessageSize);

std::optional<Pdu> decode_decrypted(Bytes plaintext) {
    bool malformed = false;
    // What follows the sequence is padding.
    return decode_pdu(ber::Reader(plaintext, malformed).content(Tag::sequence));
}

}  // namespace

Result<Owned<Agent>> Agent::make(crypto::Provider& provider, const Settings& settings) {
    Owned<Agent> agent = EB_TRY(make_owned<Agent>(provider, settings));
    EB_TRY(agent->set_users(settings.engine.users));
    return agent;
}

Agent::Agent(crypto::Provider& provider, const Settings& settings)
    : engine_{.id = settings.engine.id, .boots = settings.engine.boots},
      system_(settings.system),
      usm_(provider, settings.first_salt) {}

Status Agent::set_users(const Users& users) {
    for (const User& user : users) EB_TRY(usm_.prepare(user));
    engine_.users = users;
    return {};
}

Result<Bytes> Agent::process(MutableBytes datagram, std::uint64_t uptime_ms) {
    counters_.increment(Counter::packets);
    Request request;
    if (const Fault fault = decode_message(datagram, request.message)) {
        counters_.increment(*fault);
        return Bytes{};
    }

    const Readings readings{system_, engine_, counters_, uptime_ms};
    Fault fault = EB_TRY(open(datagram, readings, request));
    if (!fault) {
        // These answer a request, and the agent has made none (RFC 3412 §7.2 step 12).
        if (request.pdu->type == Tag::response || request.pdu->type == Tag::report) return Bytes{};
        fault = dispatch(*request.pdu);
    }
    if (!fault) return answer(request, readings);

    counters_.increment(*fault);
    // The flag decides only where the PDU cannot be read (RFC 3412 §6.4).
    const bool is_awaited = request.pdu ? request.pdu->is_confirmed() : request.message.reportable;
    if (fault == Counter::parse_errors || !is_awaited) return Bytes{};
    return report(*fault, request, readings);
}

// RFC 3414 §3.2, in its order. Without a fault, the request then has its user and its PDU.
Result<Fault> Agent::open(MutableBytes datagram, const Readings& readings, Request& request) {
    const Message& message = request.message;
    // Ahead of the checks, because a report repeats the request's ID if it can.
    if (message.level != Level::auth_priv && message.payload.tag == Tag::sequence) {
        request.pdu = decode_pdu(message.payload.content);
    }

    if (engine_.id != message.engine_id) return Counter::unknown_engine_ids;
    request.user = engine_.users.find(message.user_name);
    if (request.user == nullptr) return Counter::unknown_user_names;
    const User& user = *request.user;
    if (message.level > user.level()) return Counter::unsupported_security_levels;
    if (message.level != Level::no_auth) {
        if (!EB_TRY(usm_.verify(user, message, datagram))) return Counter::wrong_digests;
        if (!is_timely(message, readings)) return Counter::not_in_time_windows;
    }
    if (message.level == Level::auth_priv) {
        const auto plaintext = EB_TRY(usm_.decrypt(user, message, datagram));
        if (!plaintext) return Counter::decryption_errors;
        // A wrong key gives noise, which is a parse error: the ciphers cannot tell.
        request.pdu = decode_decrypted(*plaintext);
    }
    if (!request.pdu) return Counter::parse_errors;
    return std::nullopt;
}

bool Agent::is_timely(const Message& message, const Readings& readings) const {
    return engine_.boots != kLastBoot && message.boots == engine_.boots &&
           std::abs(message.time - readings.engine_time()) <= kTimeWindowSeconds;
}

// RFC 3412 §4.2.2.1 and RFC 3413 §3.2. An empty engine ID is taken to mean this engine.
Fault Agent::dispatch(const Pdu& pdu) const {
    const bool is_ours = pdu.context_engine_id.empty() || engine_.id == pdu.context_engine_id;
    if (!is_ours || pdu.type == Tag::trap || pdu.type == Tag::inform) {
        return Counter::unknown_pdu_handlers;
    }
    if (!pdu.context_name.empty()) return Counter::unknown_contexts;
    return std::nullopt;
}

Result<Bytes> Agent::answer(const Request& request, const Readings& readings) {
    const Pdu& asked = *request.pdu;
    BindingList bindings = reply_.bindings();
    // The whole of access control: a user reads everything, at the user's own level only.
    Verdict verdict = request.message.level == request.user->level()
                          ? respond(asked, readings, bindings)
                          : refuse(asked, {ErrorStatus::authorization_error}, bindings);

    const std::size_t limit =
        std::min(static_cast<std::size_t>(request.message.max_size), kMaxMessageSize);
    Message message = reply_to(request.message, request.message.level, readings);
    // Laying a message out costs little beside sealing it, and gives its size to the byte.
    for (;;) {
        const Pdu pdu{.context_engine_id = asked.context_engine_id,
                      .type = Tag::response,
                      .request_id = asked.request_id,
                      .error_status = static_cast<std::int32_t>(verdict.status),
                      .error_index = verdict.index,
                      .bindings = bindings.bytes()};
        const Draft draft = usm_.draft(request.user, message, pdu, reply_);
        if (draft.whole.size() <= limit) {
            EB_TRY(usm_.seal(request.user, message, draft));
            return draft.whole;
        }
        if (asked.type == Tag::get_bulk && verdict.status == ErrorStatus::none) {
            bindings.shed(draft.whole.size() - limit);
        } else {
            verdict = too_big(bindings);
        }
    }
}

// RFC 3412 §7.1 step 3.
Result<Bytes> Agent::report(Counter fault, const Request& request, const Readings& readings) {
    BindingList bindings = reply_.bindings();
    const Binding counter = get(fault, readings);
    bindings.add(counter.name, counter.value);
    const Pdu pdu{.context_engine_id = engine_.id,
                  .type = Tag::report,
                  .request_id = request.pdu ? request.pdu->request_id : 0,
                  .bindings = bindings.bytes()};

    // A manager sets its clock by this one report, so it is signed (RFC 3414 §3.2 step 7a).
    const Level level = fault == Counter::not_in_time_windows ? Level::auth : Level::no_auth;
    Message message = reply_to(request.message, level, readings);
    const Draft draft = usm_.draft(request.user, message, pdu, reply_);
    EB_TRY(usm_.seal(request.user, message, draft));
    return draft.whole;
}

Message Agent::reply_to(const Message& request, Level level, const Readings& readings) const {
    return {.id = request.id,
            .level = level,
            .engine_id = engine_.id,
            .boots = engine_.boots,
            .time = readings.engine_time(),
            .user_name = request.user_name};
}

}  // namespace espbench::snmp
