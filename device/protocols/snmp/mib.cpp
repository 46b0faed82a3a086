#include "protocols/snmp/mib.hpp"

#include <algorithm>
#include <array>

#include "protocols/snmp/oid.hpp"

namespace espbench::snmp {
namespace {

using ber::Tag;

struct Object {
    Bytes name;  // Of its one instance, which ends in 0.
    Value (*read)(const Readings&) = nullptr;
    std::optional<Counter> counter{};  // In place of `read`.
};

template <std::uint32_t... Arcs>
constexpr Bytes kInMib2 = kOid<1, 3, 6, 1, 2, 1, Arcs..., 0>;
template <std::uint32_t... Arcs>
constexpr Bytes kInModules = kOid<1, 3, 6, 1, 6, 3, Arcs..., 0>;

constexpr Object counter(Bytes name, Counter which) {
    return {.name = name, .counter = which};
}

template <std::string_view System::* Member>
Value text(const Readings& readings) {
    return {.tag = Tag::octets, .octets = bytes_of(readings.system.*Member)};
}

template <Tag Type, std::int64_t Number>
Value constant(const Readings& /*readings*/) {
    return {.tag = Type, .number = Number};
}

Value object_id(const Readings& /*readings*/) {
    return {.tag = Tag::oid, .octets = kOid<1, 3, 6, 1, 4, 1, kEnterprise>};
}

Value uptime(const Readings& readings) {
    return {.tag = Tag::time_ticks, .number = static_cast<std::uint32_t>(readings.uptime_ms / 10)};
}

Value engine_id(const Readings& readings) {
    return {.tag = Tag::octets, .octets = readings.engine.id};
}

Value engine_boots(const Readings& readings) {
    return {.tag = Tag::integer, .number = readings.engine.boots};
}

Value engine_time(const Readings& readings) {
    return {.tag = Tag::integer, .number = readings.engine_time()};
}

// A bit for each layer at which a host offers services: end-to-end (4) and applications (7).
constexpr std::int64_t kHostServices = 1U << (4U - 1) | 1U << (7U - 1);

// A new object is a new row.
constexpr auto kObjects = std::to_array<Object>({
    // system, RFC 3418. Its table of capabilities is empty, and so has never changed.
    {kInMib2<1, 1>, text<&System::description>},
    {kInMib2<1, 2>, object_id},
    {kInMib2<1, 3>, uptime},
    {kInMib2<1, 4>, text<&System::contact>},
    {kInMib2<1, 5>, text<&System::name>},
    {kInMib2<1, 6>, text<&System::location>},
    {kInMib2<1, 7>, constant<Tag::integer, kHostServices>},
    {kInMib2<1, 8>, constant<Tag::time_ticks, 0>},
    // snmp, RFC 3418.
    counter(kInMib2<11, 1>, Counter::packets),
    counter(kInMib2<11, 3>, Counter::bad_versions),
    counter(kInMib2<11, 6>, Counter::parse_errors),
    // snmpEngine, RFC 3411.
    {kInModules<10, 2, 1, 1>, engine_id},
    {kInModules<10, 2, 1, 2>, engine_boots},
    {kInModules<10, 2, 1, 3>, engine_time},
    {kInModules<10, 2, 1, 4>, constant<Tag::integer, kMaxMessageSize>},
    // snmpMPDStats, RFC 3412.
    counter(kInModules<11, 2, 1, 1>, Counter::unknown_security_models),
    counter(kInModules<11, 2, 1, 2>, Counter::invalid_messages),
    counter(kInModules<11, 2, 1, 3>, Counter::unknown_pdu_handlers),
    // snmpTargetObjects, RFC 3413.
    counter(kInModules<12, 1, 5>, Counter::unknown_contexts),
    // usmStats, RFC 3414.
    counter(kInModules<15, 1, 1, 1>, Counter::unsupported_security_levels),
    counter(kInModules<15, 1, 1, 2>, Counter::not_in_time_windows),
    counter(kInModules<15, 1, 1, 3>, Counter::unknown_user_names),
    counter(kInModules<15, 1, 1, 4>, Counter::unknown_engine_ids),
    counter(kInModules<15, 1, 1, 5>, Counter::wrong_digests),
    counter(kInModules<15, 1, 1, 6>, Counter::decryption_errors),
});
static_assert(std::ranges::is_sorted(kObjects, oid_less, &Object::name));

Value count_of(Counter which, const Readings& readings) {
    return {.tag = Tag::counter, .number = readings.counters[which]};
}

Binding read(const Object& object, const Readings& readings) {
    return {object.name,
            object.counter ? count_of(*object.counter, readings) : object.read(readings)};
}

// The name without its instance.
Bytes type_of(const Object& object) {
    return object.name.first(object.name.size() - 1);
}

}  // namespace

// RFC 3416 §4.2.1.
Binding get(Bytes name, const Readings& readings) {
    const auto* after = std::ranges::upper_bound(kObjects, name, oid_less, type_of);
    if (after == kObjects.begin() || !oid_starts_with(name, type_of(after[-1]))) {
        return {name, {.tag = Tag::no_such_object}};
    }
    if (!std::ranges::equal(name, after[-1].name)) return {name, {.tag = Tag::no_such_instance}};
    return read(after[-1], readings);
}

// RFC 3416 §4.2.2.
Binding get_next(Bytes name, const Readings& readings) {
    const auto* next = std::ranges::upper_bound(kObjects, name, oid_less, &Object::name);
    if (next == kObjects.end()) return {name, {.tag = Tag::end_of_mib_view}};
    return read(*next, readings);
}

Binding get(Counter counter, const Readings& readings) {
    return {std::ranges::find(kObjects, counter, &Object::counter)->name,
            count_of(counter, readings)};
}

}  // namespace espbench::snmp
