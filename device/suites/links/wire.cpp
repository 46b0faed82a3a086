#include "suites/links/wire.hpp"

#include <utility>

#include "core/settings.hpp"

namespace espbench::suites {
namespace {

// Negotiation takes up to 4 s, and ESP-IDF looks at the link every 2 s.
constexpr std::uint32_t kLinkTimeoutMs = 10'000;
// A switch that runs the spanning tree protocol forwards nothing for 30 s.
constexpr std::uint32_t kDhcpTimeoutMs = 45'000;
constexpr std::uint32_t kPauseMs = 50;

bool has_link(const EthernetState& state) {
    return state.has_link;
}

bool has_address(const EthernetState& state) {
    return state.has_link && state.own != Endpoint{};
}

void note_link(Probe& probe, const EthernetSetup& setup, const EthernetState& state) {
    probe.note("interface", name_of(setup.wiring.controller));
    if (setup.wiring.controller == EthernetController::openeth) return;
    probe.note("line", state.mbit_per_s, " Mbit/s ", state.is_full_duplex ? "full" : "half",
               " duplex");
    if (setup.wiring.controller != EthernetController::w5500) return;
    const int decimals = state.spi_khz % 1000 == 0 ? 0 : 3;
    probe.note("spi_mhz", Decimal{state.spi_khz / 1000.0, decimals});
    if (setup.wiring.is_polled()) probe.note("polled_every_ms", kW5500PollMs);
}

}  // namespace

bool Wire::is_chosen() {
    const Result<Buffer> wiring = settings::get(setting::kEthernet);
    // With no memory to tell, the case had better fail here than run on another network.
    return !wiring || wiring->size() != 0 || driver_.is_emulated();
}

SpiClocks Wire::clocks_to_sweep() const {
    const auto setup = wanted_setup();
    const auto text = settings::get_text(setting::kEthernetMhz);
    if (!setup || setup->wiring.controller != EthernetController::w5500 || !text) return {};
    const auto clocks = parse_spi_clocks(*text);
    return clocks && clocks->size() > 1 ? *clocks : SpiClocks{};
}

Result<EthernetSetup> Wire::wanted_setup() const {
    const settings::TextValue text = EB_TRY(settings::get_text(setting::kEthernet));
    if (text.empty()) return EthernetSetup{};
    EthernetSetup setup{EB_TRY(parse_ethernet_wiring(text))};
    if (setup.wiring.controller != EthernetController::w5500) return setup;
    const SpiClocks clocks =
        EB_TRY(parse_spi_clocks(EB_TRY(settings::get_text(setting::kEthernetMhz))));
    setup.spi_mhz = swept_mhz_ != 0 ? swept_mhz_ : clocks[0];
    return setup;
}

Result<Endpoint> Wire::join(FunctionRef<Status()> keep_alive) {
    return EB_TRY(connect(keep_alive)).own;
}

Result<EthernetState> Wire::connect(FunctionRef<Status()> keep_alive) {
    EB_TRY(start(EB_TRY(wanted_setup())));
    const bool was_connected = std::exchange(is_connected_, false);
    Attempt& attempt = *attempt_;

    EthernetState state =
        EB_TRY(await(has_link, attempt.has_missed_link ? 0 : kLinkTimeoutMs, keep_alive));
    attempt.has_missed_link = !has_link(state);
    EB_TRY(require(has_link(state), "waiting for the Ethernet link",
                   "there is none: is the cable plugged in at both ends?"));

    state = EB_TRY(await(has_address, attempt.has_missed_address ? 0 : kDhcpTimeoutMs, keep_alive));
    attempt.has_missed_address = !has_address(state);
    if (!has_address(state)) return timed_out("waiting for an address from DHCP");

    // A peer that was silent at another clock, or with the cable out, may answer now.
    if (!was_connected) settings::begin_contact_round();
    attempt.round = settings::contact_round();
    is_connected_ = true;
    return state;
}

Status Wire::start(const EthernetSetup& setup) {
    const bool is_same = attempt_ && attempt_->setup == setup;
    if (!is_same) leave();
    if (!is_same || attempt_->round != settings::contact_round())
        attempt_ = Attempt{setup, settings::contact_round()};
    if (is_started_) return {};
    if (attempt_->refusal) return *attempt_->refusal;
    const Status started = driver_.start(setup);
    is_started_ = static_cast<bool>(started);
    attempt_ = Attempt{setup, settings::contact_round()};
    if (!started) attempt_->refusal = started.error();
    return started;
}

Result<EthernetState> Wire::await(bool (*is_ready)(const EthernetState&), std::uint32_t timeout_ms,
                                  FunctionRef<Status()> keep_alive) {
    for (std::uint32_t waited_ms = 0;; waited_ms += kPauseMs) {
        const EthernetState state = EB_TRY(driver_.state());
        if (is_ready(state) || waited_ms >= timeout_ms) return state;
        if (keep_alive) EB_TRY(keep_alive());
        driver_.pause(kPauseMs);
    }
}

void Wire::leave() {
    if (std::exchange(is_started_, false)) driver_.stop();
    is_connected_ = has_served_ = false;
}

Status Wire::run(Bench& bench, CaseBody body, std::uint8_t spi_mhz) {
    // The case joins too, and must find the same clock.
    swept_mhz_ = spi_mhz;
    const Status measured = run_connected(bench, body);
    swept_mhz_ = 0;
    // A controller that has worked and then falls silent may be stuck, and is started anew.
    if (!measured && measured.error().kind == Error::Kind::timed_out && has_served_) leave();
    if (measured) has_served_ = true;
    return measured;
}

// A lost link explains a failure better than the socket's error does, and spoils a success.
Status Wire::run_connected(Bench& bench, CaseBody body) {
    const EthernetState before = EB_TRY(connect([&] { return bench.keep_alive(); }));
    note_link(bench.probe(), attempt_->setup, before);
    const Status measured = body(bench);
    if (!measured && measured.error().kind == Error::Kind::interrupted) return measured;
    if (EB_TRY(driver_.state()).link_losses == before.link_losses) return measured;
    is_connected_ = false;
    return failure("Ethernet", "the link went down during the case");
}

void Wire::stand_aside() {
    if (is_started_ && (attempt_->setup.wiring.is_polled() || !is_chosen())) leave();
}

void relay_with_wire(Catalog& catalog, Suite suite, Wire& wire) {
    walk({&suite, 1}, [&](Case subject) {
        const CaseBody body = subject.body;
        const auto run = [&](Bench& bench) {
            if (has(subject.needs, Needs::lab) && wire.is_chosen()) return wire.run(bench, body);
            wire.stand_aside();
            return body(bench);
        };
        subject.body = run;
        catalog.relay(subject);
    });
}

}  // namespace espbench::suites
