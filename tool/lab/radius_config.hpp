// The files that configure the lab's RADIUS server, and an access point in front of it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "lab/network_file.hpp"
#include "lab/pki.hpp"

namespace espbench::lab {

struct RadiusAccount {
    std::string secret;  // Shared with the access point.
    std::string user;
    std::string password;

    // What the network file leaves out is random, and lasts as long as the PKI.
    static RadiusAccount of(const Pki& pki, const Settings& network);
};

struct RadiusPlan {
    RadiusAccount account;
    std::string listen;   // An IPv4 address.
    std::string address;  // At which an access point reaches it.
    std::uint16_t port = 0;
    Settings network{};                 // For the access point's SSIDs.
    std::filesystem::path libraries{};  // FreeRADIUS's modules, if they are not where it looks.
    std::string sessions{};             // The name of the subfolder that it writes to.
};

// Fills `folder`, for its owner alone, with all that FreeRADIUS reads, and with compose.yaml and
// hostapd.conf.
void write_radius_folder(const std::filesystem::path& folder, const Pki& pki,
                         const RadiusPlan& plan);

}  // namespace espbench::lab
