#include "model/terms.hpp"

#include <array>

#include "model/accelerators.hpp"
#include "model/mbedtls4.hpp"

namespace espbench::model {
namespace {

using results::Event;
using results::Kind;

// Each costs this beyond the one instruction that it is.
constexpr auto kCorePrices = std::to_array<std::pair<Event, std::string_view>>({
    {Event::load_stalls, "core.load_stall"},
    {Event::divisions, "core.division"},
    {Event::quotient_bits, "core.quotient_bit"},
    {Event::taken_branches, "core.taken_branch"},
    {Event::static_mispredictions, "core.static_misprediction"},
    {Event::dynamic_mispredictions, "core.dynamic_misprediction"},
    {Event::jumps, "core.jump"},
    {Event::indirect_jumps, "core.indirect_jump"},
    {Event::unaligned_targets, "core.unaligned_target"},
});

// In Mbed TLS 3.6.5, setting RSA's blinding up takes twice as long.
bool inverts_blinding_whole(const sdk::Version& idf) {
    return sdk::mbedtls_version(idf) == sdk::Version{3, 6, 5};
}

}  // namespace

std::string_view Pricing::unit_for(const results::Work& work) const {
    Terms unused;
    return add_accelerated(work, *this, unused);
}

void Pricing::add(const results::Work& work, Terms& terms) const {
    const double cycle_ns = 1000 / setup_.cpu_mhz;
    const Kind kind = work.job.kind;
    const std::string_view unit = add_accelerated(work, *this, terms);
    if (unit.empty()) add_software(kind, work.counts, terms);
    if (unit.empty() && kind == Kind::public_power && falls_back_to_secret_power(setup_)) {
        results::Counts more;
        more.add(work.counts, kSecretExponentFactor - 1);
        add_software(kind, more, terms);
    }
    if (kind == Kind::inversion && work.job.sizes[0] >= 32 && inverts_blinding_whole(setup_.idf))
        add_software(kind, work.counts, terms);
    if (kind == Kind::connect) terms["net.connect"] += work.calls * cycle_ns;
    if (kind == Kind::send) terms["net.send"] += work.calls * cycle_ns;
    if (kind == Kind::receive) terms["net.receive"] += work.calls * cycle_ns;
    if (kind == Kind::read) terms["net.read"] += work.calls * cycle_ns;
    if (kind == Kind::send || kind == Kind::receive) terms["net.byte"] += work.units * cycle_ns;
    if (approximates_mbedtls4(setup_)) add_for_mbedtls4(work, unit, *this, terms);
}

Terms Pricing::terms_of(std::span<const results::Work> all) const {
    Terms terms;
    for (const results::Work& work : all) add(work, terms);
    if (approximates_mbedtls4(setup_)) {
        for (const results::Work& work : rsa_set_up_for_mbedtls4(all)) add(work, terms);
    }
    return terms;
}

void Pricing::add_software(Kind kind, const results::Counts& counts, Terms& terms) const {
    const double cycle_ns = 1000 / setup_.cpu_mhz;
    const double low = counts[Event::multiplies];
    const double high = counts[Event::high_multiplies];
    terms["core.instruction"] += (counts[Event::instructions] - low - high) * cycle_ns;
    terms["core.multiply"] += low * cycle_ns;
    terms["core.high_multiply"] += high * cycle_ns;
    const bool is_on_big_numbers = kind >= Kind::product && kind <= Kind::public_power;
    if (is_on_big_numbers && setup_.optimization == "-Os")
        terms["core.multiply_for_size"] += high * cycle_ns;
    for (const auto& [event, name] : kCorePrices) {
        if (counts[event] != 0) terms[name] += counts[event] * cycle_ns;
    }
    terms["heap.call"] += counts[Event::heap_calls] * cycle_ns * driver_scale(*this);
    const bool is_beside_drivers = setup_.units.contains("sha") && !has_driver(kind);
    const Event misses = setup_.flash.misses;
    terms["flash.miss"] +=
        counts[is_beside_drivers ? with_drivers(misses) : misses] * setup_.flash.line_ns();
}

double Pricing::time_of(const Terms& terms) const {
    double time = 0;
    for (const auto& [name, quantity] : terms) time += quantity * price(name).value;
    return time;
}

}  // namespace espbench::model
