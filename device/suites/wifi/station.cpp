#include "suites/wifi/station.hpp"

#include <ctime>

#include "core/access_settings.hpp"
#include "core/port.hpp"
#include "core/settings.hpp"
#include "core/wall_time.hpp"
#include "suites/wifi/words.hpp"

namespace espbench::suites::wifi {
namespace {

using Kind = RadioEvent::Kind;

// Together they stay inside the 90 s for which the tool waits for a chip.
constexpr std::uint32_t kAssociationTimeoutMs = 30'000;
constexpr std::uint32_t kDhcpTimeoutMs = 20'000;
// lwIP holds its first query back for up to 5 s.
constexpr std::uint32_t kTimeServerTimeoutMs = 10'000;
constexpr std::uint32_t kLeavingTimeoutMs = 5000;

bool knows_the_time() {
    return is_plausible_time(std::time(nullptr));
}

}  // namespace

Result<Station*> Station::of_this_device() {
    Radio* radio = EB_TRY(port::radio());
    static Station station(*radio);
    return &station;
}

Result<Endpoint> Station::join() {
    if (failed_join_ && failed_join_->run_number == settings::run_number())
        return failed_join_->error;
    if (!check_connection()) {
        if (const Status joined = join_anew(); !joined) {
            switch_off();
            failed_join_ = {settings::run_number(), joined.error()};
            return joined.error();
        }
    }
    return Endpoint{.address = lease_.address};
}

Status Station::join_anew() {
    EB_TRY(load(EB_TRY(Profile::usual())));
    EB_TRY(associate());
    EB_TRY(await_address());
    if (knows_the_time()) return {};
    const settings::TextValue server = EB_TRY(settings::get_text(setting::kTimeServer));
    // An isolated network has no time server, and the lab can still set the clock.
    static_cast<void>(
        radio_.fetch_time(server.empty() ? "pool.ntp.org" : server.c_str(), kTimeServerTimeoutMs));
    return {};
}

Status Station::check_connection() {
    constexpr const char* kStep = "staying on Wi-Fi";
    EB_TRY(require(is_connected(), kStep, "it is not connected"));
    while (const auto event = radio_.next_event(0)) {
        if (event->kind == Kind::got_address) lease_ = event->lease;
        if (event->kind != Kind::disconnected) continue;
        state_ = State::idle;
        return failure(kStep, explain_disconnection(kStep, event->reason).cause, event->reason);
    }
    return {};
}

Status Station::load(Profile profile) {
    switch_off();
    profile_ = std::move(profile);
    EB_TRY(require(!profile_.method() || knows_the_time(), "associating",
                   "802.1X checks dates, and the clock is not set: run 'espbench provision', or "
                   "join a personal network first"));
    return restart();
}

Status Station::restart() {
    switch_off();
    const WifiNetwork& network = profile_.network();
    // Set first, so that switch_off() also undoes a start that got halfway.
    state_ = State::idle;
    return radio_.start(network.ssid.empty() ? nullptr : &network);
}

Status Station::associate() {
    EB_TRY(radio_.connect());
    mode_ = EB_TRY(await(Kind::connected, "associating", kAssociationTimeoutMs)).mode;
    state_ = State::associated;
    return {};
}

Status Station::await_address() {
    lease_ = EB_TRY(await(Kind::got_address, "waiting for DHCP", kDhcpTimeoutMs)).lease;
    state_ = State::addressed;
    return {};
}

Status Station::disconnect() {
    if (state_ <= State::idle) return {};
    EB_TRY(radio_.disconnect());
    EB_TRY(await(Kind::disconnected, "disconnecting", kLeavingTimeoutMs));
    state_ = State::idle;
    return {};
}

void Station::switch_off() {
    if (is_on()) radio_.stop();
    state_ = State::off;
    saves_power_ = false;
}

Status Station::prepare_to_scan() {
    return load({});
}

Status Station::set_power_saving(bool on) {
    if (on != saves_power_) EB_TRY(radio_.set_power_saving(on));
    saves_power_ = on;
    return {};
}

Status Station::note_conditions(Probe& probe) {
    const AccessPoint heard = EB_TRY(radio_.access_point());
    note_link(probe, heard.rssi_dbm, heard.channel, saves_power_);
    return {};
}

Result<RadioEvent> Station::await(Kind kind, const char* step, std::uint32_t timeout_ms) {
    const std::uint64_t deadline = port::uptime_ms() + timeout_ms;
    for (std::uint64_t now = deadline - timeout_ms; now < deadline; now = port::uptime_ms()) {
        const auto event = radio_.next_event(static_cast<std::uint32_t>(deadline - now));
        if (!event) break;
        if (event->kind == kind) return *event;
        if (event->kind != Kind::disconnected) continue;
        state_ = State::idle;
        return explain_disconnection(step, event->reason);
    }
    // The driver may still be trying, and its late event must not be taken for another attempt's.
    switch_off();
    return timed_out(step);
}

void note_link(Probe& probe, int rssi_dbm, unsigned channel, bool saves_power) {
    probe.note("rssi_dbm", rssi_dbm);
    probe.note("channel", channel);
    probe.note("power_saving", saves_power ? "on" : "off");
}

}  // namespace espbench::suites::wifi
