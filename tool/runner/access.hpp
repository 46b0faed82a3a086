// The tool's part in Wi-Fi and 802.1X: the user's network file, and the lab's RADIUS server.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "lab/addresses.hpp"
#include "lab/radius.hpp"
#include "link/device.hpp"

namespace espbench::cli {

class Access {
public:
    // `network_file` may be empty, for the usual one.
    explicit Access(const std::string& network_file);

    // Whether the file has credentials of the user's own realm, which refusals can lock.
    [[nodiscard]] bool has_own_account() const;
    // Lends what can add cases, which is no secret.
    void introduce(link::Device& device) const;
    // Lends what `cases`, which use the network, need of the file.
    void lend(link::Device& device, const std::vector<link::CaseEntry>& cases) const;
    // Leaves all of the file on the device.
    void store(link::Device& device) const;
    // Only what the tool has made up for the lab: what the user chose is in the file.
    void store_lab_account(link::Device& device, const lab::Pki& pki) const;

    // For `espbench run`: starts the server unless the user has named one. Returns the port that
    // each device must be told, or nothing if the usual one serves.
    std::string start_for_run(const lab::Pki& pki, const lab::Addresses& addresses,
                              std::uint16_t block);
    // For `espbench lab`: starts the server, and prints what an access point must be told.
    void serve_lab(const lab::Pki& pki, const lab::Addresses& addresses, std::uint16_t block);

private:
    struct Wanted {
        bool own_server;
        bool own_account;
    };

    [[nodiscard]] std::vector<std::string> names(Wanted wanted) const;
    void start(const lab::Pki& pki, const lab::Addresses& addresses, std::uint16_t block);

    lab::Settings network_;
    std::optional<lab::RadiusServer> server_;
};

}  // namespace espbench::cli
