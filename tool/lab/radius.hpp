// The lab's RADIUS server: FreeRADIUS, as a child of this process.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "lab/radius_config.hpp"
#include "lab/radius_sessions.hpp"
#include "support/os.hpp"

namespace espbench::lab {

class RadiusServer {
public:
    // Writes the configuration, and returns once the server answers or is known not to. Trouble
    // with FreeRADIUS does not throw, because the rest of the lab can do without it.
    RadiusServer(const Pki& pki, RadiusPlan plan);

    // Why it does not run, and what to try. Empty if it runs.
    [[nodiscard]] const std::string& problem() const { return problem_; }
    [[nodiscard]] const RadiusPlan& plan() const { return plan_; }
    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

private:
    std::string await_start(const std::filesystem::path& log);

    RadiusPlan plan_;
    std::filesystem::path folder_;
    std::optional<SessionFolder> sessions_;  // It outlasts the daemon.
    std::optional<os::Daemon> daemon_;
    std::string problem_;
};

bool is_udp_port_taken(const std::string& address, std::uint16_t port);

}  // namespace espbench::lab
