#include "suites/wifi/station.hpp"

#include <ctime>
#include <utility>

#include "core/access_settings.hpp"
#include "core/port.hpp"
#include "core/settings.hpp"
#include "core/wall_time.hpp"

namespace espbench::suites::wifi {
namespace {

using Kind = RadioEvent::Kind;

// Together they stay inside the 90 s for which the tool waits for a chip.
constexpr std::uint32_t kRetryingMs = 25'000;
constexpr std::uint32_t kAssociationTimeoutMs = 30'000;
constexpr std::uint32_t kDhcpTimeoutMs = 20'000;
// lwIP holds its first query back for up to 5 s.
constexpr std::uint32_t kTimeServerTimeoutMs = 10'000;
constexpr std::uint32_t kLeavingTimeoutMs = 5000;

// A second after a station has left, hostapd deauthenticates it, even in the middle of a new join.
constexpr std::uint32_t kSettlingMs = 1200;
// A search takes seconds, and a run has hundreds of rows that need the network.
constexpr std::uint32_t kSearchIntervalMs = 30'000;
constexpr unsigned kFewAttempts = 3;
constexpr unsigned kManyAttempts = 10;

bool knows_the_time() {
    return is_plausible_time(std::time(nullptr));
}

// A row that is for one kind of security is skipped without it. The usual network must be joined.
Error explain_other_security(WifiSecurity security, const Error& error) {
    return failure(error.step,
                   security == WifiSecurity::open
                       ? "the network is not open: set wifi-password"
                       : "the access point does not offer this kind of security: check wifi-mode, "
                         "which is 'open' for a network with no password",
                   error.code);
}

}  // namespace

Result<Station*> Station::of_this_device() {
    Radio* radio = EB_TRY(port::radio());
    static Station station(*radio);
    return &station;
}

Result<Endpoint> Station::join(FunctionRef<Status()> keep_alive) {
    Record& usual = record();
    // A connection must not outlast the settings that an earlier run has lent.
    if (!usual.was_reached && is_connected()) {
        const Result<Profile> wanted = Profile::usual();
        if (!wanted || !wanted->joins_like(profile_)) leave();
    }
    if (!is_still_connected()) {
        if (usual.latest_failure && !usual.was_reached &&
            port::uptime_ms() < usual.failed_at_ms + kSearchIntervalMs)
            return *usual.latest_failure;
        if (const Status joined = join_anew(keep_alive); !joined) {
            switch_off();
            unreported_loss_ = nullptr;
            if (joined.error().kind == Error::Kind::interrupted) return joined.error();
            usual.latest_failure = joined.error();
            usual.failed_at_ms = port::uptime_ms();
            return joined.error();
        }
    }
    usual = {.run_number = usual.run_number, .was_reached = true};
    return Endpoint{.address = lease_.address};
}

bool Station::doubt_connection() {
    if (!is_connected() || std::exchange(has_doubted_, true)) return false;
    leave();
    return true;
}

Station::Record& Station::record() {
    if (record_.run_number != settings::run_number())
        record_ = {.run_number = settings::run_number()};
    return record_;
}

bool Station::is_still_connected() {
    if (!is_connected()) return false;
    const Status checked = check_connection();
    if (checked) {
        profile_.showing().accept();
    } else {
        unreported_loss_ = checked.error().cause;
    }
    return is_connected();
}

Status Station::join_anew(FunctionRef<Status()> keep_alive) {
    EB_TRY(load(EB_TRY(Profile::usual())));
    if (const Status connected = connect(keep_alive); !connected)
        return setback_ == Setback::security_not_offered
                   ? explain_other_security(profile_.network().security, connected.error())
                   : connected;
    settings::begin_contact_round();
    free_heap_ = port::free_heap();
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
        return failure(kStep, lose_connection(kStep, event->reason).cause, event->reason);
    }
    return {};
}

Status Station::load(Profile profile) {
    leave();
    setback_.reset();
    failed_attempts_ = 0;
    profile_ = std::move(profile);
    EB_TRY(profile_.showing().is_allowed());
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

Status Station::connect(FunctionRef<Status()> keep_alive) {
    for (;;) {
        if (keep_alive) EB_TRY(keep_alive());
        Status attempt = associate();
        if (attempt) attempt = await_address();
        if (attempt) return {};
        EB_TRY(prepare_retry(attempt.error()));
    }
}

Status Station::associate() {
    setback_.reset();
    EB_TRY(radio_.connect());
    mode_ = EB_TRY(await(Kind::connected, "associating", kAssociationTimeoutMs)).mode;
    state_ = State::associated;
    return {};
}

Status Station::await_address() {
    profile_.showing().accept();
    lease_ = EB_TRY(await(Kind::got_address, "waiting for DHCP", kDhcpTimeoutMs)).lease;
    state_ = State::addressed;
    failed_attempts_ = 0;
    return {};
}

Status Station::prepare_retry(const Error& error) {
    if (!setback_) return error;
    Setback setback = *setback_;
    if (setback == Setback::maybe_refused && !profile_.shows_credentials())
        setback = Setback::passing;
    if (++failed_attempts_ == 1) retry_deadline_ms_ = port::uptime_ms() + kRetryingMs;
    if (failed_attempts_ < attempts_allowed(setback) && port::uptime_ms() < retry_deadline_ms_) {
        setback_.reset();
        settle();
        return {};
    }
    const bool is_refusal = setback == Setback::refused || setback == Setback::maybe_refused;
    if (is_refusal && profile_.shows_credentials()) profile_.showing().refuse();
    return error;
}

unsigned Station::attempts_allowed(Setback setback) {
    const bool has_worked = profile_.showing().was_accepted();
    switch (setback) {
        // One row waits for an access point that has gone. The later ones only look.
        case Setback::no_access_point:
            if (record().latest_failure) return 1;
            [[fallthrough]];
        case Setback::passing: return has_worked ? kManyAttempts : kFewAttempts;
        case Setback::maybe_refused: return has_worked ? kFewAttempts : 1;
        default: return 1;
    }
}

// The driver has no more to say about a connection that has ended, so an event only cuts this
// short.
void Station::settle() {
    static_cast<void>(radio_.next_event(kSettlingMs));
}

Status Station::disconnect() {
    if (state_ <= State::idle) return {};
    EB_TRY(radio_.disconnect());
    EB_TRY(await(Kind::disconnected, "disconnecting", kLeavingTimeoutMs));
    state_ = State::idle;
    settle();
    return {};
}

void Station::leave() {
    if (is_still_connected()) static_cast<void>(disconnect());
    switch_off();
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
    if (const char* loss = std::exchange(unreported_loss_, nullptr)) {
        std::string_view words = loss;
        probe.note("rejoined_after", take_until(words, ':'));
    }
    return {};
}

Error Station::lose_connection(const char* step, std::uint16_t reason) {
    state_ = State::idle;
    setback_ = setback_of(reason);
    return explain_disconnection(step, reason);
}

Result<RadioEvent> Station::await(Kind kind, const char* step, std::uint32_t timeout_ms) {
    const std::uint64_t deadline = port::uptime_ms() + timeout_ms;
    for (std::uint64_t now = deadline - timeout_ms; now < deadline; now = port::uptime_ms()) {
        const auto event = radio_.next_event(static_cast<std::uint32_t>(deadline - now));
        if (!event) break;
        if (event->kind == kind) return *event;
        if (event->kind == Kind::disconnected) return lose_connection(step, event->reason);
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
