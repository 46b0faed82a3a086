// The lab's SNMP manager: it polls a device's agent as the device orders (core/snmp_order.hpp), and
// tells it how many replies were right. It has no socket and no timer.
#pragma once

#include <list>
#include <optional>
#include <string>
#include <vector>

#include "core/snmp_order.hpp"
#include "lab/snmp_poller.hpp"

namespace espbench::lab::snmp {

class Manager {
public:
    // What to send back to `sender`, which is any text that tells one socket from another.
    std::vector<Data> receive(Bytes datagram, const std::string& sender);

private:
    // One case of one device.
    struct Session {
        std::string sender;
        SnmpOrder order;
        SnmpVerdict verdict{};
        std::optional<Poller> poller{};  // Once the agent has been discovered.

        std::vector<Data> take_order(const SnmpOrder& latest);
        std::vector<Data> take_reply(Bytes reply);
        std::vector<Data> advance();
        [[nodiscard]] bool is_finished() const;
    };

    std::list<Session> sessions_;  // The one last heard from is first.
};

}  // namespace espbench::lab::snmp
