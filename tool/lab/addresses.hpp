// Where the lab listens, and at which address a device is told to find it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/evidence.hpp"
#include "support/os.hpp"

namespace espbench::lab {

inline constexpr const char* kLoopback = "127.0.0.1";
inline constexpr const char* kEveryInterface = "0.0.0.0";

struct Addresses {
    std::string listen;
    std::string told;

    bool operator==(const Addresses&) const = default;
};

struct DeviceSituation {
    std::string address;
    Evidence evidence;
};

bool is_ipv4_address(const std::string& text);

// The address of this PC on the device's network, or else its first. Nothing if it has none.
std::optional<std::string> own_address(const std::vector<os::LocalAddress>& own,
                                       const std::string& device = "");

// Loopback unless a board has to reach the lab. `asked` is the user's --address, or empty.
Addresses choose_addresses(const DeviceSituation& device, const std::string& asked,
                           const std::vector<os::LocalAddress>& own);

}  // namespace espbench::lab
