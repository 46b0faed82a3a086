// An agent on a UDP port, in a task of its own.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "core/network.hpp"
#include "core/owned.hpp"
#include "core/result.hpp"
#include "protocols/snmp/agent.hpp"

namespace espbench::snmp {

// Its functions are for the task that owns it. Destroying it stops it.
class Service {
public:
    static constexpr std::size_t kStackSize = 4096;

    Service() = default;
    Service(const Service&) = delete;
    Service& operator=(const Service&) = delete;
    ~Service() { pause(); }

    // For make_set_up(). It takes the port, counts the boot in storage, and serves `users`.
    // The texts of `system` outlive the service.
    Status set_up(crypto::Provider& provider, Engine& engine, const Users& users,
                  const System& system, const Endpoint& local);

    // Takes effect between two requests. The counters and the engine's time run on.
    Status set_users(const Users& users);

    [[nodiscard]] const Endpoint& endpoint() const { return local_; }
    [[nodiscard]] Bytes engine_id() const { return agent_->engine().id; }
    // The error of the socket that has ended the task, if one has.
    [[nodiscard]] Status health() const { return has_failed_ ? Status(failure_) : Status{}; }

private:
    Status resume();
    void pause();
    void serve();
    [[nodiscard]] Endpoint own_address() const;

    Owned<Agent> agent_;
    Owned<DatagramSocket> socket_;
    Owned<Task> task_;
    Endpoint local_;
    std::uint64_t started_ms_ = 0;
    std::atomic<bool> is_pausing_ = false;
    std::atomic<bool> has_failed_ = false;
    Error failure_;  // Written before has_failed_.
    Inbox inbox_{};
};

}  // namespace espbench::snmp
