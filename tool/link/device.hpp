#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "core/catalog.hpp"
#include "link/channel.hpp"
#include "link/exchange.hpp"
#include "results/json.hpp"
#include "results/model.hpp"

namespace espbench::link {

struct CaseEntry {
    std::string id;
    std::string provider;
    std::string variant;
    Effort effort = Effort::light;
    Needs needs = Needs::nothing;
    results::Traits traits{};
};

inline CaseEntry entry_for(const results::Row& row) {
    return {.id = row.id, .provider = row.provider, .variant = row.variant, .traits = row.traits};
}

inline Needs needs_of(const std::vector<CaseEntry>& cases) {
    Needs all = Needs::nothing;
    for (const CaseEntry& entry : cases) all = all | entry.needs;
    return all;
}

// What servers have said to the credentials that several devices show.
struct SharedVerdicts {
    std::mutex turn;
    std::string record;  // As a device keeps it.
};

// A device program at the other end of a channel. Losing it throws RunAborted.
class Device {
public:
    // Waits for the device's greeting, through a reset if opening the port caused one.
    explicit Device(std::unique_ptr<Channel> channel);
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    // Takes back what was lent.
    ~Device();

    [[nodiscard]] const results::Run& description() const { return description_; }
    // Set for a program on this PC: where its network cases run, and where their servers should.
    // Across two processors, the same exchange takes one time or twice that, as the system chooses.
    [[nodiscard]] std::optional<int> lab_processor() const { return lab_processor_; }
    std::vector<CaseEntry> cases();
    enum class Pass : std::uint8_t { with_memory, time_alone };
    // `samples` is 0 for the stopping rule. A device that restarts, hangs or ends in mid-case gives
    // a failed row, and is reset where the line can do that.
    results::Row measure(const CaseEntry& entry, std::uint32_t samples,
                         Pass pass = Pass::with_memory);

    // From now on it logs in only while no other of them does, and knows what they were told.
    void share(SharedVerdicts& verdicts) { shared_ = &verdicts; }

    // A new process has its memory at other addresses, which moves some times for all its life.
    void restart_if_a_program();

    // Greets it anew, as after a restart. It then forgets which peers have been silent.
    void recover();

    // Bytes of heap in use, from an arbitrary zero.
    std::int64_t heap_level();

    struct Network {
        std::string address;  // Empty if the device has none.
        std::string reason;
        std::optional<std::uint64_t> heap_free{};  // Once it has joined.
    };
    Network join_network();

    // Leaves a setting on the device for good. One that is already there is not sent again.
    void store(const std::string& name, const std::string& value);
    // Gives it a setting that lasts for this run alone, and is never written to its flash.
    void lend(const std::string& name, const std::string& value);

private:
    void upload(const char* verb, const std::string& name, const std::string& value);
    results::Run greet();
    void start_afresh(const CaseEntry& entry);
    results::Row measure(const CaseEntry& entry, const std::string& request, bool may_repeat);
    void revive();
    // Its result holds the turn, if `logs_in` and there is one.
    std::unique_lock<std::mutex> await_turn(bool logs_in);
    void share_verdicts(const std::unique_lock<std::mutex>& turn);
    void note_verdicts();
    void take_leave();
    void lend_again();
    // Asks once more if the device has restarted.
    results::Json ask_until_answered(const std::string& request);
    results::Json ask(const std::string& request, std::chrono::seconds patience);

    std::unique_ptr<Channel> channel_;
    Exchange exchange_;
    std::chrono::seconds patience_{};
    bool has_greeted_ = false;
    bool is_writing_ = false;  // Then it needs time to remove its files before we leave.
    bool is_lost_ = false;
    SharedVerdicts* shared_ = nullptr;
    bool restarts_for_each_case_ = false;
    results::Run description_;
    std::optional<int> lab_processor_;
    std::map<std::string, std::string> lent_;  // A restart forgets them.
};

}  // namespace espbench::link
