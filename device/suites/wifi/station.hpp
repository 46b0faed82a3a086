// The state of the device's Wi-Fi connection, and the waiting that the driver leaves to its caller.
#pragma once

#include <cstdint>
#include <optional>

#include "core/probe.hpp"
#include "core/radio.hpp"
#include "suites/wifi/profile.hpp"

namespace espbench::suites::wifi {

// For the main task only.
class Station {
public:
    explicit Station(Radio& radio) : radio_(radio) {}
    Station(const Station&) = delete;
    Station& operator=(const Station&) = delete;
    ~Station() { switch_off(); }

    // The port's radio, which is left off until something needs it.
    static Result<Station*> of_this_device();

    // Joins the usual network unless it is joined, and sets the clock if nothing else has. Once
    // that has failed, it fails at once for the rest of the run.
    Result<Endpoint> join();
    // Fails, with the reason, if the connection has ended since it was made.
    Status check_connection();

    // The steps of joining. load() and restart() leave the driver up, and knowing no cached key.
    Status load(Profile profile);
    Status restart();
    Status associate();
    Status await_address();
    // Leaves the driver up, with what it has cached.
    Status disconnect();
    void switch_off();
    // Leaves any connection, so that the scan does not share the radio with it.
    Status prepare_to_scan();

    Status set_power_saving(bool on);
    // Notes the signal, the channel and power saving.
    Status note_conditions(Probe& probe);

    [[nodiscard]] bool is_on() const { return state_ != State::off; }
    [[nodiscard]] bool is_connected() const { return state_ == State::addressed; }
    [[nodiscard]] bool saves_power() const { return saves_power_; }
    // Of the latest connection.
    [[nodiscard]] WifiMode mode() const { return mode_; }
    [[nodiscard]] const Lease& lease() const { return lease_; }
    Profile& profile() { return profile_; }
    Radio& radio() { return radio_; }

private:
    enum class State : std::uint8_t { off, idle, associated, addressed };

    struct FailedJoin {
        std::uint32_t run_number;
        Error error;
    };

    Status join_anew();
    Result<RadioEvent> await(RadioEvent::Kind kind, const char* step, std::uint32_t timeout_ms);

    Radio& radio_;
    Profile profile_;
    State state_ = State::off;
    WifiMode mode_{};
    Lease lease_;
    bool saves_power_ = false;
    std::optional<FailedJoin> failed_join_;
};

void note_link(Probe& probe, int rssi_dbm, unsigned channel, bool saves_power);

}  // namespace espbench::suites::wifi
