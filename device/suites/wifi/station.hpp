// The state of the device's Wi-Fi connection, and the waiting and retrying that the driver leaves
// to its caller.
#pragma once

#include <cstdint>
#include <optional>

#include "core/function_ref.hpp"
#include "core/probe.hpp"
#include "core/radio.hpp"
#include "suites/wifi/profile.hpp"
#include "suites/wifi/words.hpp"

namespace espbench::suites::wifi {

// A case gives up when more iterations than this fail one after another.
inline constexpr unsigned kMostDropsInARow = 3;

// For the main task only.
class Station {
public:
    explicit Station(Radio& radio) : radio_(radio) {}
    Station(const Station&) = delete;
    Station& operator=(const Station&) = delete;
    ~Station() { switch_off(); }

    // The port's radio, which is left off until something needs it.
    static Result<Station*> of_this_device();

    // Joins the usual network unless it is joined, and sets the clock if nothing else has. A
    // network that this run has never reached is looked for only now and then, and the error stands
    // between. `keep_alive` is called between attempts, and its error ends them.
    Result<Endpoint> join(FunctionRef<Status()> keep_alive = {});
    // Fails, with the reason, if the connection has ended since it was made.
    Status check_connection();
    // After a peer's silence: leaves the network, unless that has been tried since one last
    // answered. An access point that has restarted cannot tell us so, where management frames are
    // protected.
    bool doubt_connection();
    void trust_connection() { has_doubted_ = false; }

    // The steps of joining. load() and restart() leave the driver up, and knowing no cached key.
    Status load(Profile profile);
    Status restart();
    // Associates and gets an address, with as many attempts as prepare_retry() allows.
    Status connect(FunctionRef<Status()> keep_alive);
    // The two halves of one attempt.
    Status associate();
    Status await_address();
    // After an attempt has ended in `error`: pauses if another may follow, and fails if not.
    Status prepare_retry(const Error& error);
    // Leaves the driver up, with what it has cached.
    Status disconnect();
    // Disconnects first, so that a join can follow.
    void leave();
    void switch_off();
    // Leaves any connection, so that the scan does not share the radio with it.
    Status prepare_to_scan();

    Status set_power_saving(bool on);
    // Notes the signal, the channel, power saving, and any loss of the connection before the case.
    Status note_conditions(Probe& probe);

    [[nodiscard]] bool is_on() const { return state_ != State::off; }
    [[nodiscard]] bool is_connected() const { return state_ == State::addressed; }
    [[nodiscard]] bool saves_power() const { return saves_power_; }
    // Of the latest connection.
    [[nodiscard]] WifiMode mode() const { return mode_; }
    [[nodiscard]] const Lease& lease() const { return lease_; }
    // What ended the latest attempt or connection, if the driver gave a reason.
    [[nodiscard]] std::optional<Setback> setback() const { return setback_; }
    // At the latest join(), where the heap has a size.
    [[nodiscard]] std::optional<std::size_t> free_heap_when_joined() const { return free_heap_; }
    Profile& profile() { return profile_; }
    Radio& radio() { return radio_; }

private:
    enum class State : std::uint8_t { off, idle, associated, addressed };

    // How the usual network has fared in one run.
    struct Record {
        std::uint32_t run_number = 0;
        bool was_reached = false;
        std::optional<Error> latest_failure{};  // Since it was last reached.
        std::uint64_t failed_at_ms = 0;
    };

    Record& record();
    bool is_still_connected();
    Status join_anew(FunctionRef<Status()> keep_alive);
    unsigned attempts_allowed(Setback setback);
    void settle();
    Result<RadioEvent> await(RadioEvent::Kind kind, const char* step, std::uint32_t timeout_ms);
    Error lose_connection(const char* step, std::uint16_t reason);

    Radio& radio_;
    Profile profile_;
    State state_ = State::off;
    WifiMode mode_{};
    Lease lease_;
    bool saves_power_ = false;
    std::optional<std::size_t> free_heap_;

    Record record_;
    bool has_doubted_ = false;
    std::optional<Setback> setback_;
    unsigned failed_attempts_ = 0;  // In a row.
    std::uint64_t retry_deadline_ms_ = 0;
    const char* unreported_loss_ = nullptr;  // Why a connection ended between two cases.
};

void note_link(Probe& probe, int rssi_dbm, unsigned channel, bool saves_power);

}  // namespace espbench::suites::wifi
