// The lab's MQTT broker: mosquitto, as a child of this process.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "lab/pki.hpp"
#include "support/os.hpp"

namespace espbench::lab {

class Broker {
public:
    // Returns once it listens or is known not to. Trouble with mosquitto does not throw, because
    // the rest of the lab can do without it.
    Broker(const Pki& pki, const std::string& listen, std::uint16_t port);

    // That of kMqttUser. Only on loopback may a client do without.
    static std::string password(const Pki& pki);

    // Why it does not run, and what to try. Empty if it runs.
    [[nodiscard]] const std::string& problem() const { return problem_; }

private:
    std::optional<os::Daemon> daemon_;
    std::string problem_;
};

}  // namespace espbench::lab
