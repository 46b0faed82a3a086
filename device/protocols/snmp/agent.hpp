// An SNMPv3 agent: a datagram in, a datagram out. It has no socket, clock or storage of its own;
// service.hpp gives it the first two.
#pragma once

#include <cstdint>
#include <optional>

#include "core/result.hpp"
#include "crypto/provider.hpp"
#include "protocols/snmp/counters.hpp"
#include "protocols/snmp/engine.hpp"
#include "protocols/snmp/message.hpp"
#include "protocols/snmp/mib.hpp"
#include "protocols/snmp/usm.hpp"

namespace espbench::snmp {

// One byte more than a message may have, so that a longer one is seen to be so.
using Inbox = std::array<std::uint8_t, kMaxMessageSize + 1>;

// For one task at a time.
class Agent {
public:
    struct Settings {
        const Engine& engine;  // Copied, with this start already counted.
        System system;         // Its texts outlive the agent.
        std::uint64_t first_salt;
    };

    static Result<Owned<Agent>> make(crypto::Provider& provider, const Settings& settings);
    // For make(), which also sets the users up.
    Agent(crypto::Provider& provider, const Settings& settings);

    // On failure the users stay as they were.
    Status set_users(const Users& users);

    // Returns the reply, which is valid until the next call, and is empty where the RFCs ask for
    // silence. It overwrites `datagram`, and never allocates. `uptime_ms` counts from this start.
    // An error is the crypto library's own: no input causes one.
    Result<Bytes> process(MutableBytes datagram, std::uint64_t uptime_ms);

    [[nodiscard]] const Engine& engine() const { return engine_; }
    [[nodiscard]] const Counters& counters() const { return counters_; }

private:
    // As much of a request as has been understood.
    struct Request {
        Message message{};
        const User* user = nullptr;
        std::optional<Pdu> pdu{};
    };

    Result<Fault> open(MutableBytes datagram, const Readings& readings, Request& request);
    [[nodiscard]] bool is_timely(const Message& message, const Readings& readings) const;
    [[nodiscard]] Fault dispatch(const Pdu& pdu) const;
    Result<Bytes> answer(const Request& request, const Readings& readings);
    Result<Bytes> report(Counter fault, const Request& request, const Readings& readings);
    [[nodiscard]] Message reply_to(const Message& request, Level level,
                                   const Readings& readings) const;

    Engine engine_;
    System system_;
    Counters counters_;
    Usm usm_;
    MessageBuffer reply_;
};

}  // namespace espbench::snmp
