// The tool's part in Wi-Fi and 802.1X: the user's network file, and the lab's RADIUS server.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "lab/addresses.hpp"
#include "lab/radius.hpp"
#include "link/device.hpp"

namespace espbench::cli {

class Access {
public:
    enum class Stay : std::uint8_t { for_this_run, for_good };

    // `network_file` may be empty, for the usual one.
    explicit Access(const std::string& network_file);

    // Gives the device the file's settings. Those that it joins Wi-Fi with are always stored.
    void introduce(link::Device& device, Stay stay) const;
    void store_lab_account(link::Device& device, const lab::Pki& pki) const;

    // For `espbench run`: starts the server unless the user has named one. Returns the port that
    // each device must be told, or nothing if the usual one serves.
    std::string start_for_run(const lab::Pki& pki, const lab::Addresses& addresses,
                              std::uint16_t block);
    // For `espbench lab`: starts the server, and prints what an access point must be told.
    void serve_lab(const lab::Pki& pki, const lab::Addresses& addresses, std::uint16_t block);

private:
    void start(const lab::Pki& pki, const lab::Addresses& addresses, std::uint16_t block);

    lab::Settings network_;
    std::optional<lab::RadiusServer> server_;
};

}  // namespace espbench::cli
